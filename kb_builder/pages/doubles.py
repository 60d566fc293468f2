"""A second value beside the one that counts: struck out, said again for screen readers, a sort key or a badge."""

from itertools import takewhile

from kb_builder.pages.text import Element, Piece, join_lines, tidy
from kb_builder.regexes import on_use

MAX_TEXT = 80

_STRUCK = ("del", "s", "strike")
_SET_APART = on_use(r"(?i)line-through|\b(?:sr-only|visually-?hidden|screen-reader|offscreen|sort-?key|badge)\b")
_NUMBER, _WORDS = on_use(r"\d(?:[\d,.]*\d)?"), on_use(r"[^\W\d]+(?: [^\W\d]+)*")


def without_double(pieces: list[Piece]) -> str | None:
    """Return the rest of the text, if what is set apart in it has the same form: "$40.00" beside "$8.99"."""
    shown = [piece for piece in pieces if piece.text.strip()]
    if len(shown) < 2:
        return None
    common = set.intersection(*({piece.element, *piece.element.iterancestors()} for piece in shown))
    apart = [_is_apart(piece.element, common) for piece in pieces]
    if not any(apart):
        return None
    other, own = (
        tidy(" ".join(join_lines([piece for piece, is_apart in zip(pieces, apart, strict=True) if is_apart is wanted])))
        for wanted in (True, False)
    )
    is_struck = any(one.tag in _STRUCK for piece in shown for one in _own(piece.element, common))
    return own if _form(own) == _form(other) and (is_struck or _NUMBER.search(own)) else None


def _own(element: Element, common: set[Element]) -> list[Element]:
    return list(takewhile(lambda one: one not in common, (element, *element.iterancestors())))


def _is_apart(element: Element, common: set[Element]) -> bool:
    marks = ((one.tag, f"{one.get('class')} {one.get('style')}") for one in _own(element, common))
    return any(tag in _STRUCK or _SET_APART.search(names) for tag, names in marks)


def _form(text: str) -> str:
    return _WORDS.sub("a", _NUMBER.sub("9", text)).replace(" ", "")
