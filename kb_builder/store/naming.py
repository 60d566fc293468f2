"""The ids of entities, and the names of the sources that are not websites."""

from hashlib import blake2b
from unicodedata import normalize

import orjson

from kb_builder.ontology.schema import Class
from kb_builder.store.model import Facts

ENTITY_PREFIX = "urn:kb:entity:"
EXPERT, FILE, ONTOLOGY, SEED = "@expert", "@file", "@ontology", "@seed"

_SHARED_DIGITS = 6


def key_text(text: str) -> str:
    return normalize("NFKC", text).strip()


def entity_id(of: Class, key: Facts) -> str:
    """Hash the key. An entity whose key holds a link shares that entity's first digits, so the two are stored close."""
    shared, parts = "", [of.key_owner]
    for name in sorted(key):
        values = key[name]
        parts += name, key_text(values[0]) if len(values) == 1 else "\x1e".join(sorted(map(key_text, values)))
        if not shared and of.properties[name].target:
            shared = values[0][:_SHARED_DIGITS]
    return shared + blake2b(orjson.dumps(parts), digest_size=10).hexdigest()[len(shared) :]


def as_json(value: object) -> str:
    """Equal values give equal text."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
