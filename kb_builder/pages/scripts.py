"""The data that a script holds as literals. Nothing is run."""

import re
from collections.abc import Iterator

from kb_builder.pages.data import DECODER
from kb_builder.pages.data_tables import LEAST_ROWS
from kb_builder.regexes import on_use

STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""

_OPENING = on_use(
    r"""(?:^\s*|[=(:,]\s*)(?=\{\s*"|\[\s*(?:\{\s*["']?\w+["']?\s*:|\{\s*"|\[\s*["'\d]|"(?:[^",]{0,40},){3}))"""
)
_NAME_BEFORE = on_use(r"([A-Za-z_$][\w$]*)\W*$")
_MAX_FALSE_STARTS = 40
_PUSHED = on_use(rf"\.push\(\s*(\{{\s*(?:\w|')(?:{STRING}|[^{{}}'\"])*+\}})")
"""An object that is no JSON, added to an array."""
_PARSED = on_use(rf"JSON\.parse\(\s*({STRING})")
_LITERAL = rf"{STRING}|-?\d[\d.]*+"
_ARGUMENTS = on_use(rf"\(\s*+((?:{_LITERAL})(?:\s*+,\s*+(?:{_LITERAL})){{1,30}}+)\s*\)")
_ASSIGNED = on_use(rf"\[\w{{1,9}}\]\s*=\s*({STRING})")


def data_in(script: str) -> Iterator[tuple[str, object]]:
    """Yield each value with the name that it is given to, if any."""
    yield from _values(script)
    for quoted in _PARSED.findall(script) if "JSON.parse" in script else ():
        yield from _values(unquoted(quoted))
    for name, objects in _by_name(_PUSHED, script).items():
        yield name, [*map(_literal, objects)]
    for name, calls in _by_name(_ARGUMENTS, script).items():
        yield name, [{f"a{n}": unquoted(one) for n, one in enumerate(re.findall(_LITERAL, call), 1)} for call in calls]
    if columns := _by_name(_ASSIGNED, script):
        size = max(map(len, columns.values()))
        yield "arrays", {name: [*map(unquoted, column)] for name, column in columns.items() if len(column) == size}


def unquoted(literal: str) -> str:
    if literal[0] not in "\"'":
        return literal
    try:
        return str(DECODER.decode('"' + re.sub(r"""\\.|\"""", _as_json, literal[1:-1]) + '"'))
    except ValueError:
        return literal[1:-1]


def _as_json(special: re.Match[str]) -> str:
    return {'"': '\\"', "\\'": "'"}.get(special[0], special[0])


def _by_name(pattern: re.Pattern[str], script: str) -> dict[str, list[str]]:
    """Return what is passed to one function, or put into one array, often enough to be the records of a list."""
    found: dict[str, list[str]] = {}
    for match in pattern.finditer(script):
        found.setdefault(_name_before(script, match.start()), []).append(match[1])
    return {name: texts for name, texts in found.items() if name and len(texts) >= LEAST_ROWS}


def _name_before(script: str, place: int) -> str:
    name = _NAME_BEFORE.search(script[max(0, place - 60) : place])
    return name[1] if name else ""


def _values(script: str) -> Iterator[tuple[str, object]]:
    position = false_starts = 0
    while false_starts < _MAX_FALSE_STARTS and (opening := _OPENING.search(script, position)):
        try:
            value, position = DECODER.raw_decode(script, opening.end())
        except (ValueError, RecursionError):
            position = opening.end() + 1
            value = _literal(script[opening.end() :]) if script[opening.end()] == "[" else None
            false_starts += 1
        if value:
            yield _name_before(script, opening.start()), value


def _literal(source: str) -> object:
    """Read an array or an object written as JavaScript, with bare keys or single quotes."""
    from chompjs import parse_js_object

    try:
        return parse_js_object(source, loader_kwargs={"parse_float": str, "strict": False})
    except (ValueError, RecursionError):
        return None
