"""Reading a slot as several values of one property."""

import re
from dataclasses import replace

from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Slot
from kb_builder.discovery.vocabulary import LIST_SEPARATORS
from kb_builder.ontology.words import HAN
from kb_builder.wrappers.cuts import split
from kb_builder.wrappers.enumerations import names_in

_IN_NAMES = (",", "and", "、", "，")


def as_many(slot: Slot, sense: Sense) -> Slot:
    """Read the slot for a many-valued property, splitting each text where it lists several values."""
    many = slot.itemised
    if (many.field.pattern and not many.is_jointed) or many.field.find or many.field.link:
        return many
    # The pages studied may each show one value. Where later ones show several, Chinese parts them with 、.
    usual = "、" if any(map(HAN.search, many.texts)) else None
    separator = next(
        (one for one in _list_separators(many.texts, sense) if _lists_values(many.texts, one, sense)), usual
    )
    if sense.is_people and (separator is None or _parts_names(many.texts, separator)):
        return replace(many, field=many.field._replace(names=True))
    return replace(many, field=many.field._replace(each=separator)) if separator else many


def _parts_names(texts: list[str], separator: str) -> bool:
    """A plain separator serves better for names of another kind, such as those of users."""
    return separator.strip() in _IN_NAMES and all(names_in(text)[1:] for text in texts if separator in text)


def _list_separators(texts: list[str], sense: Sense) -> tuple[str, ...]:
    """A comma or a slash also stands inside single values, so it counts only where a list is to be expected."""
    parts = [part for text in texts for part in re.split("[,/， ]", text)] if sense.examples.texts else []
    lists = (re.split(" *[,/，] *", text) for text in map(str.casefold, texts) if text not in sense.known)
    known = bool(sense.known) and any(len(items) > 1 and all(item in sense.known for item in items) for items in lists)
    if sense.shape != "person" and not known and not any(part.casefold() in sense.examples.texts for part in parts):
        return (*LIST_SEPARATORS[:2], ", ", "，") if _are_listed_by_commas(texts) else LIST_SEPARATORS[:2]
    chinese = all(HAN.match(word) for text in texts for word in text.split())
    return (*LIST_SEPARATORS, " ") if chinese else LIST_SEPARATORS


def _are_listed_by_commas(texts: list[str]) -> bool:
    """Items stand now before a comma and now after one, as a town and its state never do; or are codes of one form."""
    lists = [re.split(", |，", text) for text in set(texts)]
    before, after = ({item for items in lists for item in items[part]} for part in (slice(-1), slice(1, None)))
    inner = {item for items in lists for item in items[1:-1]}
    forms = [{re.sub(r"\d+", "0", item) for item in items} for items in lists if items[1:]]
    are_codes = bool(forms) and all(len(own) == 1 and "0" in min(own) for own in forms)
    return are_codes or len(before & after - inner) > 1


def _lists_values(texts: list[str], separator: str, sense: Sense) -> bool:
    lists = [split(text, separator) for text in texts if separator in text]
    by_comma = separator.strip() == "," and sense.shape == "person"
    surname_first = by_comma and any(" " not in parts[0] and parts[0].isascii() for parts in lists)
    return bool(lists) and not surname_first and all(len(part) < 50 for parts in lists for part in parts)
