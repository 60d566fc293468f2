"""Every weight that discovery gives to evidence. A field's weighted sum is the log-odds that it is right."""

from collections.abc import Mapping

BIAS = "bias"

FIELD = {
    BIAS: -2.5,
    "title": 7.1,
    "neighbouring title": 0.8,
    "other title": -2.9,
    "whole cell": 3.0,
    "declared role": 6.3,
    "markup": 4.6,
    "other markup": -2.2,
    "value type": 5.5,
    "misfit": -7.5,
    "shape": 6.0,
    "examples": 6.3,
    "known values": 6.0,
    "sameness": -6.0,
    "gaps": -4.0,
    "mixture": -5.1,
    "leftover": -2.5,
    "rivals": -2.0,
    "fragility": -1.8,
    "prominence": 4.2,
    "page title": 3.9,
    "centre": 2.3,
    "distance": -3.0,
    "aside": -2.7,
}

REGION = {
    BIAS: -3.3,
    "fields": 1.2,
    "key": 0.7,
    "class named": 1.9,
    "nothing particular": -3.9,
    "lone field": -1.4,
    "unknown titles": -1.8,
    "whole page": -0.7,
    "stated fields": 2.2,
    "page title": 2.1,
    "own subject": 2.4,
    "list heading": -1.9,
    "notice": -8.0,
    "declared type": 2.0,
    "rival list": -4.1,
    "records": 1.8,
    "one a page": -3.0,
    "beside a subject": -2.9,
    "minor": -2.2,
    "crowded": -4.1,
    "share": 2.7,
    "header": 1.1,
    "run": -0.8,
    "plain names": -1.1,
    "menu": -2.2,
    "aside": -3.2,
    "remarks": -3.1,
    "irregular": -6.0,
    "sameness": -5.0,
    "embedded": -1.4,
}


def total(evidence: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights[name] * strength for name, strength in evidence.items())
