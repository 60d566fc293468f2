"""Text with placeholders: `{Station.name}`, `{from:City.name}`, `{?variable}`, `{page}` and `${SECRET}`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

PAGE = "{page}"
SECRET = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")

# A brace before a quote or a bracket, as in JSON, is plain text.
_BRACES = re.compile(r"(\$?\{\s*[\w?$}][^{}]*\}?)")
_PROPERTY = re.compile(r"\{\s*(?:([\w-]+):)?([\w-]+)\.([\w.-]+)\s*\}")
_VARIABLE = re.compile(r"\{\s*\?(\w+)\s*\}")


@dataclass(frozen=True, slots=True)
class Placeholder:
    text: str
    """As written, without its braces. Bindings go by this."""
    entity: str | None
    """Placeholders with the same `entity` stand for one entity. A SPARQL variable has none."""
    class_name: str | None
    name: str
    """The property, or the variable."""


@dataclass(frozen=True, slots=True)
class Deferred:
    """`{page}` or a secret, which stays as written until the request is sent."""

    text: str


Part = str | Placeholder | Deferred


@lru_cache(maxsize=4096)
def parts_of(template: str) -> tuple[Part, ...]:
    """Raise ValueError, with a message for the user, if a placeholder is malformed."""
    pieces = _BRACES.split(template)
    return tuple(_read(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece)


def _read(braces: str) -> Placeholder | Deferred:
    if braces == PAGE or SECRET.fullmatch(braces):
        return Deferred(braces)
    if match := _PROPERTY.fullmatch(braces):
        return Placeholder(braces[1:-1].strip(), match[1] or match[2], match[2], match[3])
    if match := _VARIABLE.fullmatch(braces):
        return Placeholder(f"?{match[1]}", None, None, match[1])
    raise ValueError(
        f'"{braces[:60]}" is not a placeholder. '
        "Write {Class.property}, {role:Class.property}, {?variable}, {page} or ${SECRET}."
    )


def placeholders_of(template: str) -> list[Placeholder]:
    return [part for part in parts_of(template) if isinstance(part, Placeholder)]


def is_one_placeholder(template: str) -> bool:
    parts = parts_of(template)
    return len(parts) == 1 and isinstance(parts[0], Placeholder)


def fill(template: str, bindings: Mapping[str, str]) -> str:
    """Put the values in as they are, with no escaping."""
    return "".join(
        part if isinstance(part, str) else bindings[part.text] if isinstance(part, Placeholder) else part.text
        for part in parts_of(template)
    )
