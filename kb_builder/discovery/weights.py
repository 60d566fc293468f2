"""Every weight that discovery gives to evidence. A field's weighted sum is the log-odds that it is right."""

from collections.abc import Mapping

BIAS = "bias"

FIELD = {
    BIAS: -2.5,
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

REGION = {
    BIAS: -2.5,
    "fields": 1.0,
    "key": 1.5,
    "class named": 1.0,
    "nothing particular": -3.0,
    "lone field": -1.0,
    "unknown titles": -2.0,
    "whole page": 0.0,
    "stated fields": 2.0,
    "page title": 2.0,
    "list heading": -2.0,
    "notice": -8.0,
    "declared type": 2.0,
    "rival list": -4.0,
    "records": 1.5,
    "one a page": -3.0,
    "share": 3.0,
    "header": 1.0,
    "run": -0.5,
    "plain names": -0.5,
    "menu": -2.0,
    "aside": -3.0,
    "remarks": -3.0,
    "irregular": -6.0,
    "sameness": -5.0,
    "embedded": -1.0,
}


def total(evidence: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights[name] * strength for name, strength in evidence.items())
