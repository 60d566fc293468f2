"""Discovery over the pages of one site: a rule for each class and template, extended as pages show more."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple

from kb_builder.discovery.classes import nested_rules, share_out
from kb_builder.discovery.headings import with_headings
from kb_builder.discovery.ranking import Surveys, ranked
from kb_builder.discovery.readings import Reading
from kb_builder.discovery.regions import Sheet, spread
from kb_builder.discovery.senses import Known, lexicon_for, subject_for
from kb_builder.discovery.steadying import steadied
from kb_builder.garbage import without_collection
from kb_builder.ontology.lexicon import HEAD, Lexicon
from kb_builder.ontology.schema import Schema
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import Extraction, apply_wrapper
from kb_builder.wrappers.language import PAGE, Field, Rule, Wrapper

PAGES = 5
"""Pages of one template that are studied together."""
SAME_TEMPLATE = 0.4
"""The share of their kinds of element that two pages of one template have in common."""
MAX_TEMPLATES = 12

_ADDITIONS: dict[str, Any] = {"each": None, "adjoining": False, "full": False}
"""What a further page may show a field to need, and what the field has without it."""
_LAYOUT = attrgetter("class_name", "records", "starts", "deep", "across", "abreast", "joined")


class Discovery(NamedTuple):
    wrapper: Wrapper
    chosen: tuple[Reading, ...] = ()
    passed_over: tuple[Reading, ...] = ()


@without_collection()
def discover(
    documents: Sequence[Document],
    schema: Schema,
    class_names: Sequence[str] | None = None,
    known: Known = MappingProxyType({}),
    base: Wrapper | None = None,
) -> Discovery:
    """Find a wrapper for pages of one site. It has no rules if they show nothing of the classes.

    Without `class_names`, look for every class. With `base`, extend that wrapper, keeping all that it reads.
    """
    subjects = [subject_for(name, schema, known) for name in class_names or schema.listed_classes()]
    wrapper = base or Wrapper()
    chosen: list[Reading] = []
    passed_over: list[Reading] = []
    for number, group in enumerate(_templates(documents)[:MAX_TEMPLATES]):
        if number and not any(
            _needs_more(wrapper, apply_wrapper(wrapper, page), schema) for page in spread(group, PAGES)
        ):
            continue
        sheets = [Sheet(document) for document in spread(group, PAGES)]
        surveys = Surveys(sheets)
        rankings = [ranked(subject, surveys) for subject in subjects if subject.senses]
        readings = share_out(rankings, asked=bool(class_names))
        rules = nested_rules([steadied(with_headings(reading)) for reading in readings])
        wrapper = _with_ignored(Wrapper(_merged(wrapper.rules, rules)), [sheet.document for sheet in sheets], schema)
        chosen += readings
        surveyed = {reading.survey.region for reading in readings}
        passed_over += [reading for ranking in rankings for reading in ranking if reading.survey.region not in surveyed]
    return Discovery(wrapper, tuple(chosen), tuple(passed_over))


def outgrown(wrapper: Wrapper, extraction: Extraction, schema: Schema) -> bool:
    """Say whether a page shows a known title that the wrapper neither reads nor ignores."""
    return bool(_known_titles(wrapper, extraction, schema))


def _needs_more(wrapper: Wrapper, extraction: Extraction, schema: Schema) -> bool:
    read = {(record.class_name, name) for record in extraction.records for name in record.raw}
    expected = {(rule.class_name, way.name) for rule in wrapper.all_rules() for way in rule.fields}
    return len(read) <= 0.6 * len(expected) or outgrown(wrapper, extraction, schema)


def _templates(documents: Sequence[Document]) -> list[list[Document]]:
    """Group the pages by their kinds of element, the largest group first."""
    if len(documents) == 1:
        return [list(documents)]
    groups: list[tuple[set[object], list[Document]]] = []
    for document in documents:
        kinds: set[object] = {(element.tag, element.get("class")) for element in document.root.iter()}
        for first, members in groups:
            if len(kinds & first) >= SAME_TEMPLATE * len(kinds | first):
                members.append(document)
                break
        else:
            groups.append((kinds, [document]))
    return sorted((members for _, members in groups), key=len, reverse=True)


def _merged(old: tuple[Rule, ...], new: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Add new fields to the rule for the same records, and other rules as further templates."""
    rules = list(old)
    for rule in new:
        place = next((place for place, other in enumerate(rules) if _same_records(rule, other)), None)
        if place is None:
            rules.append(rule)
        else:
            other = rules[place]
            rules[place] = replace(
                other, fields=_joined(other.fields, rule.fields), rules=_merged(other.rules, rule.rules)
            )
    return tuple(rules)


def _joined(old: tuple[Field, ...], new: tuple[Field, ...]) -> tuple[Field, ...]:
    """Add the ways to read further properties, titles and dates, and the separators that were not seen before."""
    read = {way.name for way in old}
    ways = {_plain(way): way for way in old}
    for way in new:
        plain = _plain(way)
        if known := ways.get(plain):
            ways[plain] = known._replace(**{key: getattr(known, key) or getattr(way, key) for key in _ADDITIONS})
        elif way.name not in read or way.column or way.label or way.above or way.find:
            ways[plain] = way
    return tuple(ways.values())


def _plain(way: Field) -> Field:
    return way._replace(confidence=None, **_ADDITIONS)


def _same_records(rule: Rule, other: Rule) -> bool:
    if _LAYOUT(rule) != _LAYOUT(other):
        return False
    places = [
        {(way.name, way.column, way.path, way.label) for way in one.fields if way.name in other.required}
        for one in (rule, other)
    ]
    return not other.required or bool(places[0] & places[1])


def _known_titles(wrapper: Wrapper, extraction: Extraction, schema: Schema) -> list[tuple[str, str]]:
    if not extraction.unmapped:
        return []
    ignored = {(rule.class_name, fold(title)) for rule in wrapper.all_rules() for title in rule.ignore}
    return [
        (title.class_name, title.text)
        for title in extraction.unmapped
        if (title.class_name, fold(title.text)) not in ignored
        and title.class_name in schema.classes
        and any(match.score >= HEAD for match in _lexicon(schema, title.class_name).match(title.text))
    ]


_lexicons: dict[str, tuple[object, Lexicon]] = {}


def _lexicon(schema: Schema, class_name: str) -> Lexicon:
    of = schema.classes[class_name]
    if _lexicons.get(class_name, (None,))[0] is not of:
        _lexicons[class_name] = of, lexicon_for(class_name, schema)
    return _lexicons[class_name][1]


def _with_ignored(wrapper: Wrapper, documents: list[Document], schema: Schema) -> Wrapper:
    """Note the known titles that discovery saw and passed over, so that they do not call for it again."""
    has_titles = any(way.column is not None or way.label is not None for way in wrapper.fields)
    if not has_titles and all(rule.records != PAGE for rule in wrapper.all_rules()):
        return wrapper
    titles = dict.fromkeys(
        title for page in documents for title in _known_titles(wrapper, apply_wrapper(wrapper, page), schema)
    )

    def noted(rule: Rule) -> Rule:
        own = [text for class_name, text in titles if class_name == rule.class_name]
        return replace(rule, ignore=(*rule.ignore, *own), rules=tuple(map(noted, rule.rules)))

    return Wrapper(tuple(map(noted, wrapper.rules)))
