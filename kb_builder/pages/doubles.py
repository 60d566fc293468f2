"""What a value's element holds beside the value: an earlier one that is struck out, a sort key, a badge, a button."""

from itertools import takewhile
from typing import Literal

from kb_builder.pages.text import Element, Piece, join_lines, tidy
from kb_builder.regexes import on_use

MAX_TEXT = 80

Kind = Literal["struck", "badge", "flag", "unseen"]

_UNSEEN = on_use(
    r"(?i)\b(?:sr-only|visually-?hidden|screen-reader|offscreen|sort-?key|tooltip-?text)\b"
    r"|(?<!\S)(?:d-none|hidden|hide|d-(?:sm|md|lg)-none|visible-xs)(?!\S)"
)
_ON_WIDE_SCREENS = on_use(r"\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:inline|block|flex)")
_FLAG = on_use(
    r"(?i)\s*(?P<open>[\[(【（])?(?:new|hot|top|sale|on sale|best ?seller|featured|sponsored|ad|updated|pinned"
    r"|sticky|verified|follow|置[顶頂]|[热熱][门門]?|最?新|推?[荐薦]|精[华華]?|[独獨]家|[广廣]告|急聘?|[关關]注)!?[\])】）]?\s*"
)
_FLAGGING = on_use(r"(?i)(?<![a-z])(?:badge|label|tag|flag|ribbon|icon?|btn|new|hot|top|sticky)(?![a-z])")
_NUMBER, _WORDS = on_use(r"\d(?:[\d,.]*\d)?"), on_use(r"[^\W\d]+(?: [^\W\d]+)*")


def without_double(pieces: list[Piece]) -> str | None:
    """Return the text without what is set apart in it, unless that may be the value itself."""
    shown = [piece for piece in pieces if piece.text.strip()]
    if len(shown) < 2:
        return None
    common = set.intersection(*({piece.element, *piece.element.iterancestors()} for piece in shown))
    kinds = [_kind_around(piece.element, common) for piece in pieces]
    if not any(kinds):
        return None
    other, own = (
        tidy(" ".join(join_lines([piece for piece, kind in zip(pieces, kinds, strict=True) if bool(kind) is apart])))
        for apart in (True, False)
    )
    has_number = _NUMBER.search(own) is not None
    if "unseen" in kinds:
        return own if has_number or (_WORDS.search(own) and not _NUMBER.search(other)) else None
    if set(kinds) == {None, "flag"}:
        # In "New with tags" it begins the value.
        return own if any(map(str.isalnum, own)) and not own[0].islower() else None
    # Only its like replaces a value: "$8.99" does "$40.00", and "20% off" does not.
    return own if _form(own) == _form(other) and (has_number or "struck" in kinds) else None


def _kind_around(element: Element, common: set[Element]) -> Kind | None:
    own = takewhile(lambda one: one not in common, (element, *element.iterancestors()))
    return next(filter(None, map(_kind_of, own)), None)


def _kind_of(element: Element) -> Kind | None:
    classes = element.get("class", "")
    if element.tag in ("del", "s", "strike") or "line-through" in classes + element.get("style", ""):
        return "struck"
    if element.tag == "button" or (classes and _UNSEEN.search(classes) and not _ON_WIDE_SCREENS.search(classes)):
        return "unseen"
    # A search marks its words too, as in "<b>New</b> York".
    flag = None if len(element) else _FLAG.fullmatch(element.text or "")
    if flag and (flag["open"] or element.tag == "sup" or _FLAGGING.search(classes)):
        return "flag"
    return "badge" if "badge" in classes.split() else None


def _form(text: str) -> str:
    return _WORDS.sub("a", _NUMBER.sub("9", text)).replace(" ", "")
