"""Templates, and how classes, values, times and addresses are written in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kb_builder.curation.marking import Snippet
from kb_builder.ontology.schema import Class, Property, Schema, Term
from kb_builder.ontology.vocabulary import as_words
from kb_builder.pages.text import INLINE
from kb_builder.values import Kind
from kb_builder.values.output import duration_parts
from kb_builder.web.words import LANGUAGES, Words

TEMPLATES = Path(__file__).with_name("templates")
URL_ENCODINGS = ("utf-8", "gbk")
"""What the words in an address may be escaped as."""


@cache
def words_in(language: str) -> Words:
    return Words(language)


@cache
def templates_in(language: str) -> Environment:
    _ = words_in(language)
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(_=_, language=language, languages=LANGUAGES, link=link, now=lambda: datetime.now(UTC))
    templates.filters.update(
        label=lambda term: term.label(language),
        said=_.said,
        count="{:,}".format,
        when=_when,
        short_address=_short_address,
        synonyms=_synonyms,
        span=lambda seconds: _span(_, seconds),
        spelt=lambda text, held: _spelt(_, text, held),
    )
    templates.tests.update(
        web_address=lambda text: re.match("https?://", text, re.IGNORECASE) is not None,
        snippet=lambda part: isinstance(part, Snippet),
        inline=INLINE.__contains__,
    )
    return templates


def link(*steps: object, **query: object) -> str:
    """An address in the app. Each step and value stays one, whatever it holds; empty values are left out."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")}, doseq=True)
    return "/" + "/".join(quote(str(step), safe="") for step in steps) + (given and f"?{given}")


def class_tree(schema: Schema) -> list[tuple[int, Class]]:
    """Each class once, under its nearest superclass, with its depth."""
    below: dict[str | None, list[Class]] = {}
    for of in schema.classes.values():
        # Equivalent classes are each other's ancestors, and neither stands under the other.
        above = (name for name in of.ancestors if not schema.classes[name].is_a(of.name))
        below.setdefault(next(above, None), []).append(of)

    def walk(parent: str | None, depth: int) -> Iterator[tuple[int, Class]]:
        for of in below.get(parent, ()):
            yield depth, of
            yield from walk(of.name, depth + 1)

    return list(walk(None, 0))


def _short_address(url: str) -> str:
    """The path and query, with escaped words spelt out."""
    path = re.sub("^https?://[^/]*(?=/.)", "", url)
    for encoding in URL_ENCODINGS:
        with suppress(UnicodeDecodeError):
            return unquote(path, encoding, "strict")
    return path


def _synonyms(term: Term) -> list[str]:
    """Those that the ontology states, apart from its labels."""
    implied = (as_words(term.name), *(term.implied if isinstance(term, Property) else ()))
    return [word for word in term.keywords if word not in (*term.labels.values(), *implied)]


def _when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def _span(_: Words, seconds: float) -> str:
    whole = round(seconds)
    parts = [
        whole >= 3600 and _("{n} h", n=whole // 3600),
        whole % 3600 >= 60 and _("{n} min", n=whole % 3600 // 60),
        (whole % 60 or not whole) and _("{n} s", n=whole % 60),
    ]
    return " ".join(part for part in parts if isinstance(part, str))


def _spelt(_: Words, lexical: str, held: Property | None) -> str:
    """A stored value as people write it."""
    match held.type.kind if held else Kind.TEXT:
        case Kind.BOOLEAN if lexical in ("true", "false"):
            return _("yes") if lexical == "true" else _("no")
        case Kind.TIME:
            return re.sub(r"^(\d\d:\d\d):00$", r"\1", lexical)
        case Kind.DATETIME:
            return re.sub(r"(?<=\d)T(?=\d)", " ", lexical)
        case Kind.DURATION if re.fullmatch(r"PT(\d+H)?(\d+M)?(\d+S)?", lexical):
            return _span(_, float(duration_parts(lexical)[1]))
    return f"{lexical} {held.type.unit}" if held and held.type.unit else lexical
