"""Raised figures, which must not run into the number before them: cents, a footnote's mark, a power, a fraction."""

import re

from kb_builder.pages.text import Element

_RAISED = str.maketrans("0123456789-−,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻˒")


def mark_cents(raised: Element) -> None:
    """Put the point into a price that shows its cents only by raising them, or by their style."""
    parent = raised.getparent()
    if parent is not None and raised.text and re.fullmatch(r"\d\d", raised.text):
        price = "".join("".join(map(str, parent.itertext())).split())
        if re.search(rf"[$£€¥￥][\d,]+{raised.text}(?![\d.,])|(?<![\d.,])\d+{raised.text}[€元]", price):
            raised.text = f".{raised.text}"
            if raised is parent[0]:
                parent.text = (parent.text or "").rstrip()


def show_raised(sup: Element) -> None:
    """After a figure, write its own as raised characters. A link to a note on the same page is dropped."""
    mark_cents(sup)
    holder = sup[0] if len(sup) == 1 and not sup.text else sup
    if len(holder) or not re.fullmatch(r"[-−]?\d{1,3}(?:, ?\d{1,3})*", holder.text or ""):
        return
    if re.match(r"#.*(?:note|fn|ftn|cite|ref|\d)", holder.get("href", ""), re.I):
        holder.text = None
    elif _character_before(sup).isdecimal():
        is_fraction = (sup.tail or "").startswith(("/", "⁄"))
        holder.text = f" {holder.text}" if is_fraction else (holder.text or "").replace(" ", "").translate(_RAISED)


def _character_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return (previous.tail or "".join(map(str, previous.itertext())))[-1:]
    return "" if parent is None else (parent.text or "")[-1:]
