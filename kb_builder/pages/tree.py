"""A page of any kind as one kind of tree."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from json import JSONDecodeError
from urllib.parse import urljoin

from lxml import etree

from kb_builder.errors import PageError
from kb_builder.model import Page
from kb_builder.pages import markup
from kb_builder.pages.data import DECODER, ITEM, add_json, from_xml
from kb_builder.pages.data_tables import give_titles
from kb_builder.pages.embedded import embedded_data
from kb_builder.pages.islands import sole_fragment
from kb_builder.pages.scripts import data_in
from kb_builder.pages.separated import as_table
from kb_builder.pages.text import Element
from kb_builder.regexes import on_use
from kb_builder.values.types import Context

_JSON = on_use(r'\s*+(?:(?:```|//|#).*+\s*+){0,20}(?:[\w$.]{1,80}\()?(?=\{\s*["}]|\[\s*(?:[\[{"]|\]\s*$))')
"""What may stand before a JSON value: comment lines, a code fence, a JSONP call."""
_SCRIPT = on_use(r"\s*+(?:var |let |const |window\.)[\w$.]{1,80} ?= ?[\[{]")
_HTML_TAGS = "html|head|body|title|meta|link|script|style|table|tr|td|div|span|p|a|br|ul|ol|li|dl|h[1-6]|pre|b|i|font"
_FIRST_TAG = on_use(r"\s*(<\?xml)?(?:[^<]*+<[?!](?:--.*?--|[^>]*+)>)*+[\s\]>]*<([^\W\d][\w:.-]*)(?=[\s/>])", re.S)
_HTML_START = on_use(rf"{_HTML_TAGS}|form|center|section|article|main|header|nav|img|tbody|thead|strong", re.I)
_ANY_HTML = on_use(rf"<(?:{_HTML_TAGS})[\s/>]", re.I)
_BASE = etree.XPath("head/base[@href]")

LIFTED = "kb-lifted"
"""The attribute of a table row that names the rows lifted from after it."""
LiftedRows = Sequence[Sequence[str]]
"""The text of each cell, in rows that have the markup of the row before them and were left out of the tree."""


@dataclass(frozen=True)
class Document:
    page: Page
    root: Element
    is_data: bool = False
    """Whether the page is JSON or XML, whose tags are labels."""
    lifted: Mapping[str, LiftedRows] = field(default_factory=dict, compare=False)

    @cached_property
    def data(self) -> Element:
        return etree.Element("data") if self.is_data else embedded_data(self.page.text, self.page.source)

    @cached_property
    def base_url(self) -> str | None:
        """What relative links start from. A saved file has none, unless it has a `<base>`."""
        own = self.page.source if self.page.source.startswith(("http://", "https://")) else None
        base = next(iter(_BASE(self.root)), None)
        try:
            return own if base is None else urljoin(own or "", base.get("href", "").strip())
        except ValueError:
            return own

    def context(self, locale: str | None = None) -> Context:
        return Context(self.base_url, self.page.fetched_at, locale or self._own_locale())

    def _sample(self) -> str:
        """Data has no title, and much of any data is codes."""
        if not self.is_data:
            return (self.root.findtext("head/title") or "")[:200]
        return "".join(text for text in map(str, islice(self.root.itertext(), 100)) if not text.isascii())[:200]

    def _own_locale(self) -> str | None:
        """Many Chinese pages declare no language, or keep their template's "en"."""
        declared = self.root.get("lang")
        title = "" if declared not in (None, "", "en") else self._sample()
        chinese = "".join(character for character in title if "\u3400" <= character <= "\u9fff")
        # GB 2312 has only the simplified characters. Hong Kong, which writes the others, puts the day first.
        is_mainland = 3 * len(chinese) > len(title) and b"?" not in chinese.encode("gb2312", "replace")
        return "zh-CN" if is_mainland else declared


def parse(page: Page, part: bytes | None = None, lifted: Mapping[str, LiftedRows] = {}) -> Document:
    """Read HTML, XML, JSON, CSV or plain text, whichever the page is. With `part`, its tree is made of only that."""
    text = page.text if part is None else page.decoded(part)
    if "\0" in text[:2000] and (text.count("\0", 0, 2000) > 10 or not _ANY_HTML.search(text, 0, 2000)):
        raise PageError("The page is not text. Only HTML, XML, JSON, CSV and plain text can be read.", page.source)
    if opening := _JSON.match(text):
        values = list(_json_values(text, opening.end(), page.source))
        if fragment := sole_fragment(values):
            return Document(page, markup.simplified(fragment, page.source), lifted=lifted)
        return Document(page, _from_json(values, page.source), is_data=True, lifted=lifted)
    if _SCRIPT.match(text) and (values := [value for _, value in data_in(text)]):
        return Document(page, _from_json(values, page.source), is_data=True, lifted=lifted)
    first = _FIRST_TAG.match(text)
    if first and first[2].lower() != "html" and (first[1] or not _HTML_START.fullmatch(first[2])):
        try:
            return Document(page, from_xml(text, page.source), is_data=True, lifted=lifted)
        except PageError:
            if not _ANY_HTML.search(text):
                raise
    if first and first[2].lower() in ("tr", "tbody"):
        text = f"<table>{text}"
    elif not first:
        text = as_table(text, page.source) or text
    read = markup.simplified if first or _ANY_HTML.search(text) else markup.plain
    return Document(page, read(text, page.source), lifted=lifted)


def original(page: Page) -> Element:
    """Return the HTML tree with nothing dropped, as forms need it."""
    return markup.repaired(page.text, page.source)


_BETWEEN_VALUES = on_use(r"[\s);`]*")


def _from_json(values: Sequence[object], source: str) -> Element:
    root = etree.Element("json")
    for value in values:
        add_json(root, ITEM, value, source)
    give_titles(root)
    return root


def _json_values(text: str, position: int, source: str) -> Iterator[object]:
    """Read one value, or one on each line."""
    while position < len(text):
        try:
            value, position = DECODER.raw_decode(text, position)
        except JSONDecodeError as error:
            raise PageError(f"The page is not valid JSON: {error.msg}.", source, error.lineno) from error
        except RecursionError as error:
            raise markup.too_deep(source) from error
        yield value
        position += len(next(_BETWEEN_VALUES.finditer(text, position))[0])
