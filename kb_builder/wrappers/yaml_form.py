"""A wrapper as the YAML that people read and edit."""

from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic
import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from kb_builder.errors import WrapperError
from kb_builder.files.text import read_bytes, unicode_text
from kb_builder.files.yaml_files import Parsed, parse_yaml
from kb_builder.ontology.schema import Schema
from kb_builder.wrappers.language import PAGE, SOURCE, Field, Rule, Wrapper
from kb_builder.wrappers.paths import compiled
from kb_builder.wrappers.patterns import compiled_pattern
from kb_builder.wrappers.phrases import parse_phrase

FORMAT = 1


def _checked_by(check: Callable[[str], object]) -> AfterValidator:
    def validate(text: str) -> str:
        try:
            check(text)
        except WrapperError as error:
            raise ValueError(str(error)) from error
        return text

    return AfterValidator(validate)


def _as_ways(written: object) -> list[object]:
    """A field is a path, a mapping, or a list of alternatives."""
    return [
        {"path": way} if isinstance(way, str) else way for way in (written if isinstance(written, list) else [written])
    ]


def _as_list(written: object) -> object:
    return [written] if isinstance(written, str) else written


_Path = Annotated[str, _checked_by(compiled)]
_Phrase = Annotated[str, _checked_by(parse_phrase)]


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


_KEYS = {part: signature(part).parameters.values() for part in (Field, Rule)}


def _form_of(part: type[Field | Rule], *unwritten: str, **checked: object) -> Any:
    """Return a form with the keys and defaults of a part of the language. `checked` gives some stricter types."""
    keys: dict[str, Any] = {
        key.name: (checked.get(key.name, key.annotation), ... if key.default is key.empty else key.default)
        for key in _KEYS[part]
        if key.name not in unwritten
    }
    return pydantic.create_model(part.__name__, __base__=_Form, **keys)


_FieldKeys = _form_of(
    Field,
    "name",
    above=_Path | None,
    path=_Path | None,
    match=_Phrase | None,
    pattern=Annotated[str, _checked_by(compiled_pattern)] | None,
    confidence=Annotated[float, pydantic.Field(ge=0, le=1)] | None,
)
_RuleKeys = _form_of(
    Rule,
    "fields",
    "rules",
    class_name=Annotated[str, pydantic.Field(alias="class")],
    records=_Path,
    starts=_Path | None,
    least=Annotated[int, pydantic.Field(ge=1)],
    match=Annotated[tuple[_Phrase, ...], BeforeValidator(_as_list)],
)


class _FieldForm(_FieldKeys):  # type: ignore[misc, valid-type]
    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.part is not None and not self.split:
            raise ValueError('"part" needs "split", the separator between the parts.')
        if self.nth is not None and self.column is None and self.label is None:
            raise ValueError('"nth" needs a "column" or a "label". In a path, write [2].')
        if self.lines is not None and (self.lines < 1 or (self.line or 0) < 1):
            raise ValueError('"lines" is how many to join, and needs the "line" to start at, counted from 1.')
        if 0 in (self.nth, self.line, self.part):
            raise ValueError("Places count from 1, or from -1 at the end.")
        return self


class _RuleForm(_RuleKeys):  # type: ignore[misc, valid-type]
    fields: dict[str, Annotated[list[_FieldForm], BeforeValidator(_as_ways)]]
    rules: list["_RuleForm"] = pydantic.Field([])

    @model_validator(mode="after")
    def _delimiters_fit(self) -> Self:
        delimited = any(way.left or way.right for ways in self.fields.values() for way in ways)
        if self.records != SOURCE and (delimited or self.head or self.tail or self.open or self.close):
            raise ValueError(f'Delimiters work in the page\'s source. Write "records: {SOURCE}".')
        if self.records == SOURCE and not self.open and (self.close or not delimited):
            raise ValueError('Say what starts a record, with "open".')
        if self.records not in (SOURCE, PAGE) and any(nested.records == SOURCE for nested in self.rules):
            raise ValueError(f"A rule for {SOURCE} can be nested only in another, or in a rule for the whole page.")
        return self

    @model_validator(mode="after")
    def _columns_have_rows(self) -> Self:
        if self.records == PAGE and any(way.column for ways in self.fields.values() for way in ways):
            raise ValueError('A "column" needs "records", the path to the rows, such as //tr.')
        return self

    @model_validator(mode="after")
    def _parts_are_fields(self) -> Self:
        for name, _, _ in (slot for phrase in self.match for slot in parse_phrase(phrase).slots):
            if name not in self.fields:
                raise ValueError("Each [ ] in a rule's phrase starts with one of its fields, as in [name: <word> ].")
        return self

    @model_validator(mode="after")
    def _required_are_fields(self) -> Self:
        for name in self.required:
            if name not in self.fields:
                raise ValueError(f'"{name}" is required, but is not among the rule\'s fields.')
        return self

    def rule(self) -> Rule:
        ways = tuple(Field(name, **dict(way)) for name, forms in self.fields.items() for way in forms)
        return Rule(**{**dict(self), "fields": ways, "rules": tuple(nested.rule() for nested in self.rules)})


class _WrapperForm(_Form):
    format: int = FORMAT
    rules: list[_RuleForm]

    @pydantic.field_validator("format")
    @classmethod
    def _is_known(cls, number: int) -> int:
        if number > FORMAT:
            raise ValueError("This wrapper was written by a newer version of kb-builder. Upgrade to open it.")
        return number


def parse_wrapper(text: str, file: object = "wrapper", schema: Schema | None = None) -> Wrapper:
    """With a schema, also check that it has the classes and properties that the wrapper names."""
    parsed = parse_yaml(text, file, _WrapperForm, WrapperError)
    if schema:
        _check_names(parsed.value.rules, (), parsed, schema, file)
    return Wrapper(tuple(form.rule() for form in parsed.value.rules))


def load_wrapper(path: Path, schema: Schema | None = None) -> Wrapper:
    return parse_wrapper(unicode_text(read_bytes(path), path, WrapperError), path, schema)


def _check_names(
    forms: list[_RuleForm], within: tuple[str | int, ...], parsed: Parsed[_WrapperForm], schema: Schema, file: object
) -> None:
    for number, form in enumerate(forms):
        place = (*within, "rules", number)
        owner = schema.class_named(form.class_name, file, parsed.line(*place, "class"))
        for name in form.fields:
            owner.property_named(name, file, parsed.line(*place, "fields", name))
        _check_names(form.rules, place, parsed, schema, file)


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Show line breaks and tabs as escapes, which an editor leaves alone; and never double a quote."""
        return self.represent_scalar(
            "tag:yaml.org,2002:str", text, None if text.isprintable() and "'" not in text else '"'
        )


_Dumper.add_representer(str, _Dumper.represent_text)


def dump_wrapper(wrapper: Wrapper) -> str:
    written = {"format": FORMAT, "rules": [_rule_data(rule) for rule in wrapper.rules]}
    return yaml.dump(
        written, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10_000
    )


def _rule_data(rule: Rule) -> dict[str, object]:
    ways: dict[str, list[dict[str, object]]] = {}
    for way in rule.fields:
        ways.setdefault(way.name, []).append(_given(way, "name"))
    nested = {"rules": [_rule_data(inner) for inner in rule.rules]} if rule.rules else {}
    return {
        "class": rule.class_name,
        **_given(rule, "class_name", "fields", "rules"),
        "fields": {name: listed if len(listed) > 1 else listed[0] for name, listed in ways.items()},
        **nested,
    }


def _given(part: Rule | Field, *skipped: str) -> dict[str, object]:
    """Return the settings that differ from their defaults, as plain data."""
    values = {key.name: getattr(part, key.name) for key in _KEYS[type(part)] if getattr(part, key.name) != key.default}
    return {
        key: list(value) if isinstance(value, tuple) else str(value) if isinstance(value, str) else value
        for key, value in values.items()
        if key not in skipped
    }
