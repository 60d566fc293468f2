"""Every weight that discovery gives to evidence. A field's weighted sum is the log-odds that it is right."""

FIELD_BIAS = -2.5
FIELD = {
    "title": 7.0,
    "neighbouring title": 1.5,
    "other title": -3.0,
    "declared role": 6.0,
    "markup": 3.7,
    "other markup": -2.0,
    "value type": 4.0,
    "misfit": -7.0,
    "shape": 4.0,
    "examples": 5.0,
    "known values": 6.0,
    "sameness": -6.0,
    "gaps": -1.2,
    "mixture": -3.0,
    "leftover": -1.5,
    "rivals": -1.5,
    "fragility": -0.8,
    "prominence": 2.6,
    "page title": 3.0,
    "distance": -2.0,
    "aside": -2.5,
}

REGION_BIAS = -2.5
REGION = {
    "fields": 1.0,
    "key": 1.5,
    "class named": 1.0,
    "nothing particular": -4.0,
    "records": 1.5,
    "share": 3.0,
    "aside": -3.0,
    "sameness": -5.0,
    "outnumbered": -8.0,
    "irregular": -6.0,
    "embedded": -1.0,
    "one subject": 3.0,
}
