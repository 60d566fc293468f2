"""Synonyms from the WordNets that the user has installed for the `wn` library, in any language."""

from importlib.util import find_spec

SENSES = 4
"""A word's rarer senses give synonyms that mislead."""


def synonyms_of(word: str) -> list[str]:
    """The commonest sense's first. There are none without the library or its data."""
    if find_spec("wn") is None:
        return []
    import wn

    wn.config.allow_multithreading = True  # the web app asks from many threads, and only reads  # type: ignore[attr-defined]
    senses = wn.synsets(word.strip().lower(), pos="n")[:SENSES] if wn.lexicons() else []
    lemmas = (str(lemma).replace("_", " ") for sense in senses for lemma in sense.lemmas())
    return [lemma for lemma in dict.fromkeys(lemmas) if lemma.casefold() != word.strip().casefold()]
