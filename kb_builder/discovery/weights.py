"""Every weight that discovery gives to evidence. A field's weighted sum is the log-odds that it is right."""

from collections.abc import Mapping

BIAS = "bias"

FIELD = {
    BIAS: -2.6,
    "title": 7.1,
    "neighbouring title": 1.0,
    "other title": -3.0,
    "whole cell": 3.0,
    "declared role": 6.3,
    "markup": 4.3,
    "other markup": -2.0,
    "value type": 4.9,
    "misfit": -7.3,
    "shape": 5.3,
    "examples": 5.6,
    "known values": 6.0,
    "sameness": -6.0,
    "gaps": -3.3,
    "mixture": -4.3,
    "leftover": -2.2,
    "rivals": -1.8,
    "fragility": -1.7,
    "prominence": 3.7,
    "page title": 3.5,
    "distance": -2.6,
    "aside": -2.5,
}

REGION = {
    BIAS: -3.3,
    "fields": 0.9,
    "key": 1.2,
    "class named": 1.7,
    "nothing particular": -3.5,
    "lone field": -1.0,
    "unknown titles": -2.0,
    "whole page": -0.5,
    "stated fields": 2.1,
    "page title": 1.8,
    "list heading": -1.8,
    "notice": -8.0,
    "declared type": 2.0,
    "rival list": -4.0,
    "records": 1.6,
    "one a page": -3.0,
    "crowded": -4.0,
    "share": 2.8,
    "header": 1.1,
    "run": -0.7,
    "plain names": -0.9,
    "menu": -2.1,
    "aside": -3.1,
    "remarks": -3.1,
    "irregular": -6.0,
    "sameness": -5.0,
    "embedded": -1.3,
}


def total(evidence: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights[name] * strength for name, strength in evidence.items())
