"""YAML text as a pydantic model, with every mistake traced to its line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kb_builder.errors import KbError, did_you_mean

MAX_CHARACTERS = 1_000_000
MAX_VALUES = 100_000
MAX_DEPTH = 100

Model = TypeVar("Model", bound=BaseModel)
Path = tuple[str | int, ...]

_NULLS = ("", "~", "null", "Null", "NULL")
_EXPECTED = {
    "dict": '"key: value" lines',
    "model": '"key: value" lines',
    "list": "a list, such as [a, b]",
    "tuple": "a list, such as [a, b]",
    "string": 'text. Put quotes around text that starts with "{" or "["',
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}
_LOOK_ALIKE = re.compile(r"^ *(?:\w+(?:：|:[\xa0\u3000])|[\xa0\u3000]+\w+:)", re.M)
_HINTS = {
    "'\\t'": " Indent with spaces, not tabs.",
    "mapping values are not allowed": ' Check the indentation, and put quotes around text that holds ": ".',
    "expected <block end>": ' Check the indentation, and put quotes around text that starts with "{" or "[".',
    "expected ',' or": ' Close the bracket, and put quotes around text in it that holds "{", "[" or "?".',
}


@dataclass(frozen=True)
class Parsed(Generic[Model]):
    value: Model
    lines: Mapping[Path, int]

    def line(self, *path: str | int) -> int:
        """Return the line of a key or list item, or of the nearest one around it that the text has."""
        return self.lines[_written(path, self.lines)]


class _Mistake(Exception):
    def __init__(self, message: str, mark: Any) -> None:
        self.message, self.line = message, mark.line + 1


def parse_yaml(text: str, file: object, model: type[Model], error: type[KbError] = KbError) -> Parsed[Model]:
    """Every scalar reaches the model as text, so its field picks the type, and `007`, `no` or `12:30` can stay text."""
    if len(text) > MAX_CHARACTERS:
        raise error(f"The file is longer than the limit of {MAX_CHARACTERS:,} characters.", file)
    lines: dict[Path, int] = {(): 1}
    try:
        _check_size(text)
        root = yaml.compose(text, yaml.BaseLoader)
        data = None if root is None else _plain(root, (), lines, iter(range(MAX_VALUES)))
    except _Mistake as mistake:
        raise error(mistake.message, file, mistake.line) from None
    except yaml.MarkedYAMLError as cause:
        unclosed = "flow" in (cause.context or "") or "scanning" in (cause.context or "")
        mark = (cause.context_mark if unclosed else None) or cause.problem_mark
        hint = next((hint for sign, hint in _HINTS.items() if sign in str(cause.problem)), "")
        if mark and (odd := _LOOK_ALIKE.search("\n".join(text.split("\n")[max(mark.line - 2, 0) : mark.line + 1]))):
            hint = f' On this line or just above, type "{odd[0].strip()}" again with a plain colon and plain spaces.'
        raise error(f"This is not valid YAML: {cause.problem}.{hint}", file, mark.line + 1 if mark else None) from None
    except yaml.reader.ReaderError as cause:
        line = text.count("\n", 0, cause.position) + 1
        raise error(f"Remove the control character U+{cause.character:04X}.", file, line) from None
    except (ValueError, OverflowError):
        raise error("A \\U escape names no character.", file) from None
    if data is None:
        raise error("The file is empty.", file, 1)
    try:
        return Parsed(model.model_validate(data), lines)
    except ValidationError as cause:
        # A misspelt key is also a missing one; the misspelling is the better message.
        first = min(cause.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
        path = _written(first["loc"], lines)
        raise error(_explain(first, path, model), file, lines[path]) from None


def _check_size(text: str) -> None:
    """Stop at the first excess, before the whole text is composed. Each value may have a key, which is a node too."""
    depth = nodes = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _too_deep(event.start_mark)
        if (nodes := nodes + isinstance(event, yaml.NodeEvent)) > 2 * MAX_VALUES:
            raise _too_many(event.start_mark)


def _too_many(mark: Any) -> _Mistake:
    return _Mistake(f"With its aliases, the file is past the limit of {MAX_VALUES:,} values.", mark)


def _too_deep(mark: Any) -> _Mistake:
    return _Mistake(f"The file nests deeper than the limit of {MAX_DEPTH} levels.", mark)


def _plain(node: yaml.Node, path: Path, lines: dict[Path, int], allowance: Iterator[int]) -> Any:
    if len(path) > MAX_DEPTH:
        raise _too_deep(node.start_mark)
    if next(allowance, None) is None:
        raise _too_many(node.start_mark)
    if isinstance(node, yaml.ScalarNode):
        return None if node.style is None and node.value in _NULLS else _text(node)
    if isinstance(node, yaml.SequenceNode):
        lines.update({(*path, index): item.start_mark.line + 1 for index, item in enumerate(node.value)})
        return [_plain(item, (*path, index), lines, allowance) for index, item in enumerate(node.value)]
    own: dict[str, Any] = {}
    for key_node, value in node.value:
        if not isinstance(key_node, yaml.ScalarNode):
            raise _Mistake('A key must be text. Put quotes around text that starts with "{".', key_node.start_mark)
        key = _text(key_node)
        if key in own:
            raise _Mistake(f'"{key}" is already given on line {lines[*path, key]}.', key_node.start_mark)
        lines[*path, key] = key_node.start_mark.line + 1
        own[key] = _plain(value, (*path, key), lines, allowance)
    return {**own.pop("<<"), **own} if isinstance(own.get("<<"), dict) else own


def _text(node: yaml.ScalarNode) -> str:
    try:
        # JSON, which is YAML too, escapes rare characters as surrogate pairs.
        return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise _Mistake("A \\u escape names no character.", node.start_mark) from None


def _written(location: Path, lines: Mapping[Path, int]) -> Path:
    """Skip the steps that the text lacks, such as those that pydantic adds for the members of a union."""
    path: Path = ()
    for step in location:
        if (*path, step) in lines:
            path = (*path, step)
    return path


def _explain(detail: ErrorDetails, path: Path, model: type[BaseModel]) -> str:
    kind = detail["type"]
    key = next((step for step in reversed(path) if isinstance(step, str)), None)
    subject = f'"{key}"' if key else "The file"
    if kind == "extra_forbidden":
        name = str(detail["loc"][-1])
        known = _keys(model, detail["loc"][:-1])
        hint = did_you_mean(name, known) or f" The keys are: {', '.join(known)}."
        return f'There is no key "{name}" here.{hint}'
    if kind == "missing":
        return f'{subject} needs "{detail["loc"][-1]}".'
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    if detail["input"] is None:
        return f"{subject} has no value."
    if expected := _EXPECTED.get(kind.partition("_")[0]) if kind.endswith(("_type", "_parsing")) else None:
        return f"{subject} should be {expected}."
    return re.sub(r"^\w+ (?=should)", lambda _: f"{subject} ", detail["msg"]) + "."


def _keys(model: type[BaseModel], location: Path) -> list[str]:
    """Return the keys of the model that a location leads to."""
    models = [model]
    for step in location:
        fields = [field for one in models for name, field in one.model_fields.items() if step == (field.alias or name)]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [field.alias or name for one in models for name, field in one.model_fields.items()]


def _models_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for argument in get_args(annotation) for model in _models_in(argument)]
