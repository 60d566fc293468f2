"""The addresses and links that simple scripts put together from texts and numbers. Nothing is run."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import islice
from typing import NamedTuple

from kb_builder.pages.scripts import STRING, unquoted
from kb_builder.regexes import on_use

MAX_STATEMENTS = 200
"""Of each kind in a page."""
MAX_TEXT = 2000
MAX_FUNCTION = 1500

_STRING = on_use(STRING)
_SUM = rf"""(?:{STRING}|[\w \t+-]|\((?:{STRING}|[\w \t+-]){{0,100}}+\)){{1,200}}+"""
_ASSIGNMENT = on_use(rf"(?<![\w.$])([A-Za-z_]\w{{0,40}}+) ?= ?({_SUM})(?=[;,\r\n/])")
_LOCATION = on_use(
    rf"location(?:\.href)?\s*=\s*({_SUM})(?=[;}}\r\n]|$)|(?:location\.(?:assign|replace)|window\.open)\(({_SUM})[,)]"
)
_WRITING = on_use(rf"document\.write(?:ln)?\(({_SUM})\)")
_CALL = on_use(rf"(?<![\w$])(?!void|if)([A-Za-z_$][\w$]{{0,40}}+)\s*\(((?:{STRING}|[^()'\"]){{1,200}}+)\)")
_ARGUMENT = on_use(rf"(?:{STRING}|[^,'\"])++")
_COUNT = r"""\s*['"]?([0-9]{1,6})['"]?\s*,"""
_FILES = on_use(
    rf"""[Pp]age\w{{0,20}}\((?:\s*(?:{STRING})\s*,)??{_COUNT}{_COUNT}\s*({STRING})\s*,\s*['"](\w{{3,5}})['"]"""
)
"""A call with the number of pages, this page's number, and the name and extension of their files."""

Values = Mapping[str, str | int]


class Function(NamedTuple):
    parameters: Sequence[str] = ()
    body: str = ""


def call_in(handler: str) -> tuple[str, list[str]] | None:
    """Return the name and the arguments of the function that a control calls."""
    call = _CALL.search(handler[:MAX_TEXT])
    return (call[1], [unquoted(one.strip() or " ") for one in _ARGUMENT.findall(call[2])]) if call else None


def address_in(script: str, values: Mapping[str, str | int] = {}) -> str | None:
    """Return the first address that a script goes to."""
    script = script[:MAX_TEXT]
    values = _assigned(script, values)
    addresses = (_value(match[1] or match[2], values) for match in _LOCATION.finditer(script))
    return next((address for address in addresses if isinstance(address, str)), None)


def function_in(source: str, name: str) -> Function:
    """Return an empty one if the page does not define it."""
    defined = re.search(rf"function\s+{re.escape(name)}\s*\(([\w\s,]{{0,200}})\)", source)
    if not defined:
        return Function()
    body = source[defined.end() : defined.end() + MAX_FUNCTION].partition("function ")[0].partition("</script")[0]
    return Function(re.findall(r"\w+", defined[1]), body)


def address_by_call(function: Function, arguments: Sequence[str]) -> str | None:
    body, values = function.body, dict(zip(function.parameters, map(_typed, arguments), strict=False))
    for statement in _LOCATION.finditer(body):
        # One that does not depend on the arguments is a way out, as to a login page.
        address = address_in(statement[0], _assigned(body[: statement.start()], values))
        if address and any(argument in address for argument in arguments):
            return address
    return None


def written_html(source: str) -> Iterator[str]:
    """Yield the links that a page's scripts write into it, whatever the conditions on that."""
    for count, current, name, extension in _FILES.findall(source)[:1]:
        if int(current) < int(count):
            yield f'<a href="{escape(unquoted(name))}_{int(current) + 1}.{extension}">Next</a>'
    sums = [one for one in _WRITING.findall(source)[:MAX_STATEMENTS] if "href" in one]
    values = _assigned(source, {}) if sums else {}
    yield from (html for one in sums if isinstance(html := _value(one, values), str))


def _typed(argument: str) -> str | int:
    return int(argument) if re.fullmatch(r"[1-9][0-9]{0,8}|0", argument) else argument


def _assigned(script: str, given: Values) -> Values:
    """A name keeps its first value: a later one is nearly always under a condition, or in a loop."""
    values = dict(given)
    for assignment in islice(_ASSIGNMENT.finditer(script), 10 * MAX_STATEMENTS):
        if assignment[1] not in values and (value := _value(assignment[2], values)) is not None:
            values[assignment[1]] = value
    return values


def _value(source: str, values: Values) -> str | int | None:
    """Sums are written alike in JavaScript and Python."""
    texts: list[str] = []

    def named(literal: re.Match[str]) -> str:
        texts.append(unquoted(literal[0]))
        return f"texts[{len(texts) - 1}]"

    def of(node: ast.expr) -> str | int | None:
        match node:
            case ast.Constant(int(number)) if number < 10**9:
                return number
            case ast.Subscript(slice=ast.Constant(int(place))):
                return texts[place]
            case ast.Name(name):
                return values.get(name)
            case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
                return _joined(of(left), isinstance(operator, ast.Add), of(right))
        return None

    written = _STRING.sub(named, source).strip()
    if re.search(r"(?<!\w)[0-9]++[^\W0-9]", written):  # Python would warn of it.
        return None
    try:
        return of(ast.parse(written, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _joined(left: str | int | None, is_added: bool, right: str | int | None) -> str | int | None:
    if isinstance(left, int) and isinstance(right, int):
        return number if abs(number := left + right if is_added else left - right) < 10**9 else None
    return None if left is None or right is None or not is_added else f"{left}{right}"[:MAX_TEXT]
