"""The layouts that the sample sites are made of. Titles and cells are HTML, so callers escape them with `cell`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import TypeVar
from urllib.parse import urlencode

T = TypeVar("T")
Row = Sequence[str]
Layout = Callable[[Row, Iterable[Row]], str]
"""Shows rows of cells under their titles."""


def cell(value: object, form: str = "{}", blank: str = "--") -> str:
    return blank if value is None else escape(form.format(value))


def link(href: str, text: str) -> str:
    return f'<a href="{escape(href)}">{escape(text)}</a>'


def header_table(titles: Row, rows: Iterable[Row]) -> str:
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>\n" for row in rows)
    return f'<table class="grid">\n<tr class="head"><th>{"</th><th>".join(titles)}</th></tr>\n{body}</table>\n'


def vertical_tables(titles: Row, rows: Iterable[Row]) -> str:
    return _labelled('<table class="facts">{}</table>', '<tr><td class="k">{}</td><td>{}</td></tr>', titles, rows)


def cards(titles: Row, rows: Iterable[Row]) -> str:
    return _labelled('<div class="card"><dl>{}</dl></div>', "<dt>{}</dt><dd>{}</dd>", titles, rows)


def text_lines(titles: Row, rows: Iterable[Row]) -> str:
    return _labelled('<p class="line">{}</p>', "{}：{}&nbsp;&nbsp; ", titles, rows)


def _labelled(block: str, pair: str, titles: Row, rows: Iterable[Row]) -> str:
    """An empty cell is left out, with its title."""
    return "".join(
        block.format("".join(pair.format(title, text) for title, text in zip(titles, row, strict=True) if text)) + "\n"
        for row in rows
    )


def paged(
    items: Sequence[T], size: int, query: Mapping[str, str], words: tuple[str, str], encoding: str = "utf-8"
) -> tuple[Sequence[T], str]:
    """Return the items of the page that the query asks for, and a pager whose ends are labelled with `words`."""
    asked = query.get("page", "1")
    page = max(int(asked), 1) if asked.isdecimal() else 1
    last = -(-len(items) // size)
    targets = [(page - 1, words[0]), *((near, str(near)) for near in range(page - 3, page + 4)), (page + 1, words[1])]
    links = " ".join(
        link("?" + urlencode({**query, "page": to}, encoding=encoding), text) if to != page else f"<b>{text}</b>"
        for to, text in targets
        if 1 <= to <= last
    )
    return items[(page - 1) * size : page * size], f'<div class="pager">{links}</div>\n'


def menu(heading: str, entries: Iterable[tuple[str, str]]) -> str:
    items = "".join(f'<li class="item">{link(href, text)}</li>\n' for href, text in entries)
    return f'<div class="menu"><h3>{heading}</h3><ul>\n{items}</ul></div>\n'
