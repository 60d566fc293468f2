"""An ontology file's text, cut into passages that can each be parsed alone: statements, elements or axioms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kb_builder.ontology.syntax import OPAQUE, Syntax

_GAP = r"(?:\s++|#[^\r\n]*+)*+"
_SPARQL_DIRECTIVE = rf"(?i:prefix\s+\S*:|base){_GAP}<[^>]*>"
_XML_TOKEN = (
    r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<!DOCTYPE(?:[^\[>]|\[.*?\]\s*(?=>))*+>"
    r"""|(?P<tag><(?:[^>"']++|"[^"]*+"|'[^']*+')*+>)"""
)


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    end: int
    alone: str
    """With the declarations and the closing that make it a file."""


def cut(text: str, syntax: Syntax) -> tuple[list[Passage], int]:
    """The passages of a text that is known to parse, and the position at which more can be added."""
    if syntax is Syntax.TURTLE:
        return list(_statements(text)), len(text.rstrip())
    spans, opening, closing = _axioms(text) if syntax is Syntax.FUNCTIONAL else _elements(text)
    head, tail = text[:opening], text[closing:]
    passages = []
    for start, end in spans:
        if syntax is Syntax.OWL_XML and re.match(r"<(?:\w+:)?Prefix\b", text[start:end]):
            head += text[start:end]
        else:
            passages.append(Passage(start, end, f"{head}\n{text[start:end]}\n{tail}"))
    return passages, len(text[:closing].rstrip())


def comments_in(passage: str, syntax: Syntax) -> list[str]:
    if syntax in (Syntax.TURTLE, Syntax.FUNCTIONAL):
        return [token for token in re.findall(OPAQUE, passage, re.DOTALL) if token.startswith("#")]
    return [token[0] for token in re.finditer(_XML_TOKEN, passage, re.DOTALL) if token[0].startswith("<!--")]


def _statements(text: str) -> Iterator[Passage]:
    # A dot inside a name or a number is followed by more of it.
    statement = re.compile(
        rf"{_GAP}(?:(?P<directive>{_SPARQL_DIRECTIVE})|(?P<body>(?:{OPAQUE}|(?<=[\w:-])\.++[\w:%-]|\.\d|[^.])++\.))",
        re.DOTALL,
    )
    head, position = "", 0
    while found := statement.match(text, position):
        position = found.end()
        if found["directive"] or found["body"].startswith("@"):
            head += f"{found['directive'] or found['body']}\n"
        else:
            yield Passage(*found.span("body"), head + found["body"])


def _axioms(text: str) -> tuple[list[tuple[int, int]], int, int]:
    spans: list[tuple[int, int]] = []
    depth = start = closing = 0
    for token in re.finditer(rf"{OPAQUE}|(?P<open>(?:\b\w++\s*+)?\()|(?P<close>\))", text, re.DOTALL):
        if token["open"]:
            depth += 1
            start = token.start() if depth == 2 else start
        elif token["close"]:
            depth -= 1
            closing = token.start()
            spans += [(start, token.end())] if depth == 1 else []
    return spans, spans[0][0] if spans else closing, closing


def _elements(text: str) -> tuple[list[tuple[int, int]], int, int]:
    spans: list[tuple[int, int]] = []
    depth = start = opening = closing = 0
    for token in re.finditer(_XML_TOKEN, text, re.DOTALL):
        if not (tag := token["tag"]):
            continue
        if not tag.startswith("</"):
            depth += 1
            opening = token.end() if depth == 1 else opening
            start = token.start() if depth == 2 else start
        if tag.startswith("</") or tag.endswith("/>"):
            depth -= 1
            closing = token.start()
            spans += [(start, token.end())] if depth == 1 else []
    return spans, opening, closing
