"""The values between a text's joints, as slots; and the doubt about a slot that takes in several of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from kb_builder.discovery import joints
from kb_builder.discovery.joints import FIGURES, POINTING, SPACE, Joint, Token, joints_in
from kb_builder.discovery.placement import is_prominent
from kb_builder.discovery.senses import Sense, Subject
from kb_builder.discovery.slots import BESIDE, Slot, Title, innermost
from kb_builder.ontology.lexicon import SURE
from kb_builder.values import Kind

_ARTICLE = r"\s*(?:(?:the|an?) )?"
_SET_APART = (joints.DASH, joints.QUOTE, "@", "，")
_LOOSE = (joints.COMMA, joints.STOP, joints.POSSESSIVE)
"""No value starts or ends with one of these."""


def between_joints(slot: Slot, subject: Subject) -> Iterator[Slot]:
    found = joints_in(tuple(slot.texts), subject) if _is_one_text(slot) else ()
    for place, (before, after) in enumerate(pairwise(found)):
        if is_prominent(slot) and (Token(SPACE),) in (before, after):
            continue
        gap = _ARTICLE if before and before[-1].word.islower() else r"\s*"
        end = _pattern(tuple(token for token in after if token.pattern != SPACE)[:1] or after) or "$"
        if after and (not place or not any(found[place + 2 :])):
            end = f"(?:{end}|$)"
        way = slot.field._replace(pattern=rf"^{_lead(found[: place + 1])}{gap}(.+?)\s*{end}")
        cut = replace(slot, field=way, title=_title(before, after, subject), source=slot, is_jointed=True)
        if len(set(cut.texts)) > 1:
            yield cut


def _is_one_text(slot: Slot) -> bool:
    """An element's children are slots already, and so are the texts between them."""
    way = slot.field
    if way.split or way.pattern or slot.holder is None:
        return False
    if not way.line and 2 * sum(len(places[0]) > 1 for places in slot.lines if places) >= slot.filled:
        return False
    return bool(way.line or way.label) or "text()" in (way.path or "") or not len(innermost(slot.holder))


def _lead(earlier: Sequence[Joint]) -> str:
    """Return a pattern up to the end of the last joint. Mostly its last token or two are enough to tell that."""
    tokens = [token for joint in earlier for token in joint if token.pattern != SPACE]
    last = tuple(token for token in earlier[-1] if token.pattern != SPACE)
    telling = (last[-size:] for size in range(1, len(last) + 1) if tokens.count(last[-size]) == 1)
    needed = [shortest] if (shortest := next(telling, None)) else filter(None, earlier)
    return "".join(f"(?>.*?{_pattern(joint)})" for joint in needed)


def _pattern(joint: Joint) -> str:
    return r"\W*?".join(token.pattern for token in joint if token.pattern != SPACE) or SPACE * bool(joint)


def _title(before: Joint, after: Joint, subject: Subject) -> Title | None:
    """A keyword stands before its value or, in Chinese, just after it."""
    leading = list(takewhile(bool, (word for pattern, word in reversed(before) if pattern != joints.COLON)))[::-1]
    titles = [" ".join(leading[start:]) for start in range(len(leading))]
    titles += [word for _, word in after[:1] if not word.isascii()]
    known = (title for title in titles if any(match.score >= SURE for match in subject.lexicon.match(title)))
    return next((Title(title, BESIDE) for title in known), None)


def runs_on(slot: Slot, sense: Sense, subject: Subject) -> float:
    """From 0 to 1: how surely each text is more than one value. A name is, only if another property takes a part."""
    if sense.type.kind is not Kind.TEXT or sense.shape in ("name", "prose") or sense.has_form or slot.field.link:
        return 0
    found = joints_in(tuple(slot.texts), subject)
    tokens = [token for joint in found for token in joint]
    inner = [token for joint in found[1:-1] for token in joint]
    is_parted = any(token.pattern in _SET_APART for token in inner)
    has_figure = found[1:] and sense.shape not in ("phone", "code", "money", "wage")
    if any(token.word in POINTING or (has_figure and token.pattern in FIGURES) for token in tokens):
        return 0.6
    edges = [joint[0] for joint in (*found[:1], *found[-1:]) if joint]
    return 0.25 * (is_parted or any(token.pattern in _LOOSE for token in edges))
