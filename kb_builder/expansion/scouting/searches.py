"""A page's search forms, and what each might be searching for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from typing import Any

from kb_builder.discovery.senses import Known
from kb_builder.model import Page
from kb_builder.ontology.lexicon import SURE, Lexicon
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.words import fold
from kb_builder.pages.text import text_of
from kb_builder.sites.forms import Control, Form, forms_of
from kb_builder.sites.urls import escape_value, origin_of

GUESSES = 4
VALUES = 6

_PERSONAL_KINDS = {"password", "email", "file", "textarea", "tel"}
_PERSONAL = re.compile(r"mail|subscri|newsletter|comment|log-?in|sign-?(in|up)|register|订阅|留言|评论|登录|注册", re.I)
_SEARCHING = re.compile(r"search|find|quer|look|result|filter|show|list|\b(q|kw|go)\b|keyword|搜|查|检索|檢索", re.I)
_CHANGING = re.compile(r"token|csrf|nonce|session|^__", re.I)


@dataclass(frozen=True)
class Guess:
    """That a query gives records when it is asked about entities of a class."""

    query: dict[str, Any]
    class_name: str
    rows: Sequence[dict[str, str]]
    """Known values for its placeholders, to try it with."""


def path_of(url: str) -> str:
    return url.removeprefix(origin_of(url)) or "/"


def search_forms(page: Page) -> list[Form]:
    """Leave out every form that could post a message, an order or a sign-up."""
    forms = {}
    for form in forms_of(page):
        kinds = {control.kind for control in form.controls}
        shown = [control for control in form.controls if control.kind != "hidden"]
        words = " ".join([path_of(form.action), *map(_wording, shown)])
        is_harmless = not form.is_post or (_SEARCHING.search(words) and not _PERSONAL.search(words))
        if is_harmless and not kinds & _PERSONAL_KINDS and kinds & {"text", "search", "select"}:
            forms[form.action, frozenset(form.names)] = form
    return list(forms.values())


def form_guesses(form: Form, page: Page, encoding: str, schema: Schema, known: Known) -> Iterator[list[Guess]]:
    """Yield the likeliest guesses for each field alone, and then for the first two as a pair."""

    def guess(roles: dict[str, str], held: tuple[str, str], values: list[str]) -> Guess:
        texts = [role + ".".join(held) for role in roles.values()]
        rows = [dict(zip(texts, row, strict=True)) for row in islice(permutations(values, len(texts)), VALUES)]
        fields = {name: f"{{{text}}}" for name, text in zip(roles, texts, strict=True)}
        return Guess(_query(form, fields, page.source, encoding), held[0], rows)

    fields = [one for one in form.controls if one.name and one.kind in ("text", "search", "select")]
    options = {one.name: likely for one in fields if (likely := _likely(one, page, schema, known))}
    for name in list(options)[:3]:
        yield [guess({name: ""}, held, values) for held, values in options[name]]
    if len(options) > 1:
        first, second, *_ = options
        yield [
            guess({first: "from:", second: "to:"}, held, values[:4]) for held, values in options[first] if values[1:]
        ]


def _query(form: Form, fields: dict[str, str], page_url: str, encoding: str) -> dict[str, Any]:
    buttons = [one for one in form.controls if one.kind in ("submit", "image")]
    pressed = max(buttons, key=_says_search).pressed if buttons else {}
    untouched = form.untouched(fields)
    needs_page = form.is_post or any(_CHANGING.search(name) or len(value) > 20 for name, value in untouched)
    source = {"form_page": path_of(page_url)} if needs_page else {}
    if form.is_post:
        return {"url": path_of(form.action), **source, "form": fields | pressed}
    fixed = [
        (name, escape_value(value, encoding)) for name, value in (*(() if needs_page else untouched), *pressed.items())
    ]
    query = "&".join(f"{escape_value(name, encoding)}={value}" for name, value in (*fields.items(), *fixed))
    return {"url": f"{path_of(form.action).partition('?')[0]}?{query}", **source}


def _likely(field: Control, page: Page, schema: Schema, known: Known) -> list[tuple[tuple[str, str], list[str]]]:
    """Return the keys, and the properties that the field's label names, with known values that it can take."""
    titles, text = _titles(field), page.text
    choices = {option.get("value", text_of(option)) for option in field.element.iter("option")}
    ranked = []
    for (class_name, name), values in known.items():
        of = schema.classes[class_name]
        held = of.properties[name]
        is_named = any(match.score >= SURE for title in titles for match in Lexicon([held]).match(title))
        usable = [value for value in values if field.kind != "select" or value in choices]
        if usable and not held.target and (of.key == (name,) or is_named):
            class_is_named = any(fold(word) in fold(title) for word in of.keywords for title in titles)
            # A value that the page itself shows is likeliest to have an answer.
            tried = sorted(sorted(usable)[:1000], key=lambda value: value not in text)[:VALUES]
            ranked.append(((is_named + class_is_named, of.key_declared, len(usable)), (class_name, name), tried))
    return [(held, tried) for _, held, tried in sorted(ranked, reverse=True)[:GUESSES]]


def _titles(field: Control) -> list[str]:
    element = field.element
    before, parent = element.getprevious(), element.getparent()
    loose = (parent.text if parent is not None else "") if before is None else f"{text_of(before)} {before.tail or ''}"
    labels = [text_of(one) for one in element.getroottree().iter("label") if one.get("for", "") == element.get("id")]
    marks = [element.get(name) for name in ("placeholder", "aria-label", "title", "name")]
    return [title.strip()[-60:] for title in (*labels, loose, *marks) if title and title.strip()]


def _wording(control: Control) -> str:
    own = [control.kind * (control.kind == "search"), control.element.get("value", ""), control.element.get("alt", "")]
    return " ".join([*own, *_titles(control), text_of(control.element) * control.is_button])


def _says_search(button: Control) -> bool:
    return bool(_SEARCHING.search(f"{button.name} {button.element.get('value', '')} {text_of(button.element)}"))
