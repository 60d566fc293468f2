"""A yes or a no that a cell only draws: as an icon, a picture, or a box that cannot be changed."""

from typing import cast

from lxml import etree

from kb_builder.pages.text import Element
from kb_builder.regexes import on_use

_MAY_DRAW = ("check", "tick", "times", "cross", "xmark", 'alt="Yes"', 'alt="No"', 'alt="是"', 'alt="否"')
_DRAWINGS = etree.XPath("(//td | //dd)[count(*) = 1]/*[self::i or self::span or self::img or self::input][not(*)]")
_YES = on_use(r"(?i)(?<![a-z])(?:check(?:mark)?|tick)(?![a-z]|[_-](?:box|in|out|all|item))|^(?:yes|是)$")
_NO = on_use(r"(?i)(?<![a-z])(?:cross|xmark)(?![a-z])|(?:fa|icon)-times(?![a-z])|^(?:no|否)$")


def show_ticks(root: Element, html: str) -> None:
    for drawing in cast(list[Element], _DRAWINGS(root)) if any(word in html for word in _MAY_DRAW) else ():
        cell = drawing.getparent()
        if cell is not None and not "".join(map(str, cell.itertext())).strip():
            drawing.tail = _mark_of(drawing)


def _mark_of(drawing: Element) -> str | None:
    if drawing.tag == "input":
        is_shown = drawing.get("type") == "checkbox" and not {"disabled", "readonly"}.isdisjoint(drawing.keys())
        return None if not is_shown else "✗" if drawing.get("checked") is None else "✓"
    name = drawing.get("alt" if drawing.tag == "img" else "class", "")[:200]
    is_word = drawing.tag != "img" or " " not in name
    return "✓" if is_word and _YES.search(name) else "✗" if is_word and _NO.search(name) else None
