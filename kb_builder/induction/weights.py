"""Every weight by which the learner prefers one rule to another. Agreeing with the examples outweighs the rest."""

WAY = {
    "agreement": 100.0,
    "wrong": -12.0,
    "unasked": -2.0,
    "others alike": 14.0,
    "discovered": 2.0,
    "evidence": 0.3,
    "fragility": -3.0,
    "cuts": -0.6,
    "anchored": 2.0,
    "rivals": -1.5,
    "taken": -6.0,
}

RULE = {
    "agreement": 100.0,
    "records": 4.0,
    "strangers": -6.0,
    "elsewhere": -2.0,
    "likeness": 6.0,
    "skipped": -3.0,
    "nests": 6.0,
    "discovered": 1.5,
    "columns": 1.5,
    "cuts": -0.5,
    "fragility": -1.0,
}


def total(evidence: dict[str, float], weights: dict[str, float]) -> float:
    return sum(weights[name] * strength for name, strength in evidence.items())
