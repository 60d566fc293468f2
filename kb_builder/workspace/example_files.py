"""Examples as users write them: JSON Lines, or a sheet with a column for each property."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from kb_builder.errors import KbError, WrapperError, did_you_mean
from kb_builder.files.sheets import is_sheet, read_sheet
from kb_builder.files.text import read_text
from kb_builder.induction.examples import Example
from kb_builder.ontology.lexicon import SURE, Lexicon
from kb_builder.ontology.schema import Class, Schema
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document
from kb_builder.workspace.reading import read_document

SOURCE = "@source"
_PAGE_TITLES = {fold(title) for title in (SOURCE, "page", "file", "页面", "来源", "文件")}
_BETWEEN_RECORDS = re.compile(r"(?:[\s\ufeff,\[\]]|(?:#|//|```).*)*+")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)

Written = tuple[int, Mapping[str, object]]
"""A record, after the number of its line."""


def read_examples(
    path: Path,
    schema: Schema,
    class_name: str | None,
    pages: Sequence[str],
    encoding: str | None,
    tell: Callable[[str], object],
) -> list[Example]:
    """A record that names no page is on the one page in `pages`. `tell` hears of columns that are left out."""
    of = schema.class_named(class_name) if class_name else None
    documents: dict[str, Document] = {}
    by_id: dict[object, Example] = {}
    examples = []
    for line, record in _sheet_records(path, schema, of, tell) if is_sheet(path) else _json_records(path):
        own = _class_of(record, schema, of, path, line)
        source = _source_of(record, pages, path, line)
        if source not in documents:
            try:
                documents[source] = read_document(source, encoding)
            except KbError as error:
                raise WrapperError(str(error), path, line) from error
        values = {
            own.property_named(key, path, line).name: texts
            for key, value in record.items()
            if not key.startswith("@") and (texts := _texts(key, value, path, line))
        }
        parent = str(record.get("@parent") or "")
        if parent and parent not in by_id:
            raise WrapperError(f'No earlier example has the "@id" "{parent}".', path, line)
        examples.append(Example(documents[source], own.name, values, by_id.get(parent), f"{path}:{line}"))
        if record.get("@id"):
            by_id[str(record["@id"])] = examples[-1]
    if not any(example.values for example in examples):
        raise WrapperError("The file has no examples.", path)
    return examples


def _class_of(record: Mapping[str, object], schema: Schema, given: Class | None, path: Path, line: int) -> Class:
    if record.get("@type"):
        return schema.class_named(str(record["@type"]), path, line)
    if given is None and len(schema.classes) != 1:
        raise WrapperError('Say which class the example is of, with --class or "@type".', path, line)
    return given or next(iter(schema.classes.values()))


def _source_of(record: Mapping[str, object], pages: Sequence[str], path: Path, line: int) -> str:
    source = str(record.get(SOURCE) or "").strip()
    if source:
        return source if re.match("https?://", source, re.I) else str(path.parent / source.replace("\\", "/"))
    if len(pages) != 1:
        raise WrapperError(
            f'Say which page the example is on, with "{SOURCE}", or give the command one page.', path, line
        )
    return pages[0]


def _texts(key: str, value: object, path: Path, line: int) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if any(isinstance(one, dict | list) for one in values):
        raise WrapperError(
            f'"{key}" must be a text or a list of texts. Nest records with "@id" and "@parent".', path, line
        )
    texts = (json.dumps(one) if isinstance(one, bool) else str(one) for one in values if one is not None)
    return tuple(text.strip() for text in texts if text.strip())


def _json_records(path: Path) -> Iterator[Written]:
    """Records may also be spread over several lines, or stand in one array, between comments or in a Markdown fence."""
    text = read_text(path)
    position = counted = 0
    line = 1
    while (position := next(_BETWEEN_RECORDS.finditer(text, position)).end()) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            record, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise WrapperError(f"This is not valid JSON: {error.msg}.", path, error.lineno) from error
        except RecursionError as error:
            raise WrapperError("The record nests too deeply.", path, line) from error
        if not isinstance(record, dict):
            raise WrapperError(
                'Each example must be an object, such as {"@source": "a.html", "name": "…"}.', path, line
            )
        yield line, {key.strip(): value for key, value in record.items()}


def _sheet_records(path: Path, schema: Schema, of: Class | None, tell: Callable[[str], object]) -> Iterator[Written]:
    properties = {
        name: held for one in ([of] if of else schema.classes.values()) for name, held in one.properties.items()
    }
    lexicon = Lexicon(properties.values())

    def key_for(title: str) -> str | None:
        if title in properties or title.startswith("@"):
            return title.lower() if title.startswith("@") else title
        sure = [match.property.name for match in lexicon.match(title) if match.score >= SURE]
        return sure[0] if len(sure) == 1 else SOURCE if not sure and fold(title) in _PAGE_TITLES else None

    sheet = read_sheet(path, lambda title: key_for(title) is not None)
    keys = [key_for(title) for title in sheet.titles]
    for title, key in zip(sheet.titles, keys, strict=True):
        if title and key is None:
            hint = did_you_mean(title, properties)
            tell(f'{path}:{sheet.header_line}: The column "{title}" names no one property, and was left out.{hint}')
    if not properties.keys() & set(keys):
        raise WrapperError(f"No column is titled with a property: {', '.join(properties)}.", path, sheet.header_line)
    for line, cells, _ in sheet.rows:
        record: dict[str, list[str]] = {}
        for key, cell in zip(keys, cells, strict=True):
            if key and cell:
                many = key in properties and not properties[key].functional
                record.setdefault(key, []).extend(cell.splitlines() if many else [cell])
        yield line, {key: texts[0] if key.startswith("@") else texts for key, texts in record.items()}
