"""The ids of entities, and the names of the sources that are not websites."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from unicodedata import normalize

import orjson

from kb_builder.ontology.schema import Class
from kb_builder.store.model import Facts

ENTITY_PREFIX = "urn:kb:entity:"
EXPERT, FILE, ONTOLOGY, SEED = "@expert", "@file", "@ontology", "@seed"

_SHARED_DIGITS = 6


def entity_iri(entity_id: str) -> str:
    return ENTITY_PREFIX + entity_id


def key_text(text: str) -> str:
    return normalize("NFKC", text).strip()


def entity_id(of: Class, key: Facts) -> str:
    """Hash the key. An entity whose key holds a link shares that entity's first digits, so the two are stored close."""
    own = _hash(of.key_owner, tuple([(name, *key[name]) for name in sorted(key)]))
    for name in sorted(of.key):
        if of.properties[name].target:
            return key[name][0][:_SHARED_DIGITS] + own[_SHARED_DIGITS:]
    return own


@lru_cache(maxsize=2**14)
def _hash(owner: str, parts: Sequence[Sequence[str]]) -> str:
    folded = [[name, *sorted(map(key_text, values))] for name, *values in parts]
    return blake2b(orjson.dumps([owner, folded]), digest_size=10).hexdigest()


def as_json(value: object) -> str:
    """Equal values give equal text."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
