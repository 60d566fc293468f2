"""All that the ontology and the base say about what a property's values and markup look like."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from propcache.api import cached_property

from kb_builder.discovery import vocabulary
from kb_builder.discovery.examples import Examples
from kb_builder.discovery.measures import dimension_of, measure_pattern
from kb_builder.discovery.roles import ROLES, SAME_ROLE, Role
from kb_builder.discovery.shapes import SHAPES
from kb_builder.discovery.spelt_roles import with_spelt_roles
from kb_builder.discovery.vocabulary import STOP_WORDS
from kb_builder.ontology.lexicon import Lexicon
from kb_builder.ontology.schema import Class, Property, Schema
from kb_builder.ontology.vocabulary import XSD_OF
from kb_builder.ontology.words import fold, kin_of, simplified, split_words, words_of
from kb_builder.regexes import on_use
from kb_builder.values.types import Kind, ValueType

Known = Mapping[tuple[str, str], Collection[str]]
"""Values that the base holds, by class and property."""

_HEAD_WORD, _STUB = 0.5, 0.8
_GLUED = 4
_PRICE = on_use(r"\bprice$|(?<!评)价格?$")
_NAMES_OF_KINDS = {
    Kind.URL: on_use(r"\b(?:url|link|href|permalink|website|homepage)$|网址$|链接$"),
    Kind.DATE: on_use(r"\bdate$|^date (?:of |\w+ed$)|日期$"),
    Kind.YEAR: on_use(r"^(?:year|年份)$"),
    Kind.DECIMAL: _PRICE,
    Kind.INTEGER: on_use(
        r"\b(?:count|views|rank)$|^number of |(?:排名|数量|[次人]数|(?:评论|回复|浏览|阅读|点击)[数量])$"
    ),
}
_ONE_OF_EACH = ("name", "money", "wage", "rating", "address", "place", "region")
_KIND_HINTS = {Kind.DATE: "date", Kind.DATETIME: "date time", Kind.TIME: "time", Kind.YEAR: "year", Kind.URL: "url"}


@dataclass(eq=False)
class Sense:
    property: Property
    type: ValueType
    shape: str
    roles: frozenset[str]
    hints: tuple[tuple[re.Pattern[str], float], ...]
    against: re.Pattern[str] | None
    patterns: tuple[str, ...]
    examples: Examples
    known: Collection[str]
    is_key: bool
    common: bool
    shares_key: bool
    """Whether it is one of several parts of the key, so that different entities may have the same value."""
    is_former: bool
    """Whether it holds what a value was before, as a list price does."""
    dimension: str | None
    """What its values measure, such as "area"."""
    is_people: bool
    """Whether its values are people's names."""
    is_guessed: bool
    """Whether only its name says what type its values are of, so that a title may give it any text."""
    is_many: bool

    @cached_property
    def identifies(self) -> bool:
        """Whether it is a name, and by itself the key."""
        return self.shape == "name" and self.is_key and not self.shares_key

    @cached_property
    def is_own_link(self) -> bool:
        """Whether it is the address of the entity's own page, which a list gives as the link on its name."""
        return self.type.kind is Kind.URL and any(
            fold(word) in vocabulary.LINK_WORDS for word in self.property.keywords
        )

    @cached_property
    def has_form(self) -> bool:
        """Whether its examples show the form of its values, with whatever marks and words are within them."""
        return self.examples.all_numbered and self.shape not in ("address", "place")

    def hinted(self, markup: str) -> float:
        """Say, from -1 to about 1, how far the words of some markup point to the property."""
        strength = 0.0
        # The faintest hints take in all the others, and most markup has none.
        if self.hints[-1][0].search(markup):
            strength = next(worth for words, worth in self.hints if words.search(markup))
        return -1 if self.against and strength <= 1 and self.against.search(markup) else strength


@dataclass(eq=False)
class Subject:
    """A class to look for."""

    of: Class
    senses: tuple[Sense, ...]
    lexicon: Lexicon
    words: re.Pattern[str]
    """Finds the class's own keywords."""

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Those of its properties, folded."""
        return frozenset(fold(keyword) for sense in self.senses for keyword in sense.property.keywords)

    @cached_property
    def is_general(self) -> bool:
        """Whether it has only what things of most classes have, as an article has a name, an author and a date."""
        return all(sense.common or sense.shape == "count" for sense in self.senses)

    @cached_property
    def has_former(self) -> bool:
        return any(sense.is_former for sense in self.senses)

    @cached_property
    def is_remark(self) -> bool:
        """Whether its entities are what readers say of something, and so stand on that thing's page."""
        return any(vocabulary.REMARKS.fullmatch("".join(words_of(keyword)[-1:])) for keyword in self.of.keywords)

    def has_rival(self, sense: Sense) -> bool:
        """Say whether another property has values of the same kind and dimension, so that these do not tell it."""
        return any(
            other is not sense and (other.dimension or other.type.kind) == (sense.dimension or sense.type.kind)
            for other in self.senses
        )

    @cached_property
    def name_sense(self) -> Sense | None:
        return next((sense for sense in self.senses if sense.shape == "name"), None)


def subject_for(class_name: str, schema: Schema, known: Known) -> Subject:
    of = with_spelt_roles(schema.class_named(class_name), schema)
    senses = tuple(_sense(prop, of, schema, known) for prop in of.properties.values())
    return Subject(of, senses, lexicon_for(class_name, schema), any_of([*of.keywords, *of.roles]))


def lexicon_for(class_name: str, schema: Schema) -> Lexicon:
    """Let the class's own keywords, as in a column headed "Flight", stand for the property that names its entities."""
    of, naming = schema.classes[class_name], schema.naming_property(class_name)
    taken = {fold(keyword) for prop in of.properties.values() for keyword in prop.keywords}
    spare = tuple(keyword for keyword in of.keywords if fold(keyword) not in taken)
    return Lexicon(of.properties.values(), dict.fromkeys(spare, naming) if naming and not naming.target else {})


def _sense(prop: Property, owner: Class, schema: Schema, known: Known) -> Sense:
    stored_type = schema.type_of(prop)
    value_type = stored_type if prop.target else _as_named(prop)
    examples, values = list(prop.examples), set(known.get((owner.name, prop.name), ()))
    if prop.target and (naming := schema.naming_property(prop.target)):
        examples += naming.examples
        values.update(known.get((prop.target, naming.name), ()))
    values.update(word for one in schema.individuals if one.class_name == prop.target for word in one.keywords)
    keywords = [words for keyword in prop.keywords if (words := words_of(keyword)) and not set(words) <= STOP_WORDS]
    roles = _roles(prop, keywords)
    own = [role for role in roles if set(prop.roles) & set(role.names.split()) or not _is_qualified(keywords, role)]
    sure = [" ".join(words) for words in keywords] + [word for role in own for word in role.hints.split()]
    sure += [name for name in prop.roles if not roles or (own and not name.islower())]
    is_former = any(words[0] in vocabulary.FORMER.split() for words in keywords) and bool(roles) and not own
    if is_former:
        sure += [word for word in vocabulary.FORMER.split() if word != "list"]
    vague = [words[-1] for words in keywords if words[-1] not in STOP_WORDS] + _KIND_HINTS.get(
        value_type.kind, ""
    ).split()
    # Markup cuts words short, as in "disp" and "cate".
    stubs = [
        word[:size] for word, *more in keywords if not more and word.isascii() for size in (4, 5) if word[size + 2 :]
    ]
    vague += [kin for keyword in prop.keywords for kin in kin_of(keyword)]
    phrases = [phrase for phrase in sure if " " in phrase and phrase.split()[-1] not in STOP_WORDS]
    spoken = {word for words in (*keywords, *map(words_of, owner.keywords)) for word in words}
    against = [word for role in own for word in role.against.split() if word not in spoken]
    against += [word for word in vocabulary.CURRENT.split() if word not in spoken] if is_former else []
    against += [word for word in vocabulary.OF_POSTING.split() if word not in spoken and value_type.kind is Kind.TIME]
    cut_short = _either(stubs, glued=99)
    faintest = f"{_either([*vague, *sure], glued=3)}|{cut_short}"
    hints = ((_either(phrases), 1.1), (_either(sure), 1.0), (cut_short, _STUB), (faintest, _HEAD_WORD))
    # A link is to the domain's own kind of thing, unless the ontology itself gives it a role that any class has.
    is_own = prop.target and not schema.classes[owner.name].properties[prop.name].roles
    likeness = Examples(examples, prop.keywords)
    stated = dimension_of(value_type.unit, ()) or next((role.dimension for role in own if role.dimension), None)
    dimension = "time" if value_type.kind is Kind.DURATION else stated or dimension_of(None, examples)
    return Sense(
        prop,
        value_type,
        roles[0].shape if roles and roles[0].shape != "any" else _shape_of(examples, value_type),
        frozenset(SAME_ROLE.get(name, name) for name in prop.roles),
        tuple((on_use(pattern), worth) for pattern, worth in hints),
        re.compile(_either(against, glued=99)) if against else None,
        (
            *(role.pattern for role in roles if role.pattern),
            *likeness.patterns,
            *([measure_pattern(stated)] if stated else ()),
        ),
        likeness,
        {value.casefold() for value in values},
        prop.name in owner.key,
        all(role.common for role in roles)
        if roles and not is_own
        else value_type.kind in (Kind.URL, Kind.DATE, Kind.DATETIME, Kind.INTEGER),
        prop.name in owner.key and len(owner.key) > 1,
        is_former,
        dimension,
        _are_people(prop, roles, schema),
        value_type.kind is not stored_type.kind,
        not prop.functional and not _is_one(prop, owner, roles, value_type.kind),
    )


def _as_named(prop: Property) -> ValueType:
    """Many ontologies leave a date, price or link as text, and a year as a number. The name says what to look for."""
    if prop.type.pattern or prop.type.kind not in (Kind.TEXT, Kind.INTEGER):
        return prop.type
    name = (*prop.implied, *prop.keywords, "")[0].casefold()
    for kind, ending in _NAMES_OF_KINDS.items():
        if ending.search(name) and (prop.type.kind is Kind.TEXT or kind is Kind.YEAR):
            return ValueType(kind, XSD_OF[kind])
    return prop.type


def _is_one(prop: Property, owner: Class, roles: list[Role], kind: Kind) -> bool:
    """Where the ontology calls nothing of a class functional, a thing still has one name, price and date of birth."""
    if any(other.functional for other in owner.properties.values()) and owner.key != (prop.name,):
        return False
    return any(role.shape in _ONE_OF_EACH or kind in vocabulary.DAYS for role in roles)


def _are_people(prop: Property, roles: list[Role], schema: Schema) -> bool:
    target = schema.classes.get(prop.target or "")
    words = {fold(word) for word in (*prop.keywords, *(target.keywords + target.roles if target else ()))}
    return any(role.shape == "person" for role in roles) or not words.isdisjoint(vocabulary.PEOPLE.split())


def _shape_of(examples: list[str], value_type: ValueType) -> str:
    """Return the shape that all the examples plainly have."""
    shapes = (
        ("region", "estate", "address", "organisation", "phone") if examples and value_type.kind is Kind.TEXT else ()
    )
    return next((shape for shape in shapes if all(SHAPES[shape](example) > 0.7 for example in examples)), "any")


def _roles(prop: Property, keywords: list[tuple[str, ...]]) -> list[Role]:
    """Return the roles that it has or, failing that, the one that it is a kind of, as a list price is of a price."""
    if prop.roles or prop.target or prop.type.kind not in (Kind.TEXT, Kind.INTEGER, Kind.DECIMAL):
        return [role for name in prop.roles for role in ROLES if name in role.names.split()]
    heads = {"price" if _PRICE.search(words[-1]) else words[-1] for words in keywords}
    general = (role for role in ROLES if role.shape in ("money", "phone"))
    return [role for role in general if heads & {*role.names.casefold().split(), role.hints.split()[0]}][:1]


def _is_qualified(keywords: list[tuple[str, ...]], role: Role) -> bool:
    """Say whether the property is a special kind of the role's, as a list price is of a price."""
    return not any("".join(words) in f"{role.names.casefold()} {role.hints}".split() for words in keywords)


def any_of(phrases: Iterable[str], glued: int = _GLUED) -> re.Pattern[str]:
    """Match any phrase in lower-case words. A word longer than `glued` also counts as the end or start of another."""
    return re.compile(_either(map(simplified, phrases), glued))


def _either(phrases: Iterable[str], glued: int = _GLUED) -> str:
    """The phrases are in simplified characters already, so an English ontology need not wait for opencc."""
    bodies = [" ?".join(map(re.escape, words)) for words in dict.fromkeys(map(split_words, phrases)) if words]
    starting = "|".join(body if len(body) > glued else rf"{body}\b" for body in bodies if body.isascii())
    anywhere = [rf"{body}\b" if body.isascii() else body for body in bodies if len(body) > glued or not body.isascii()]
    # An option that starts with a letter is passed over at a glance, so those that start a word share one "\b".
    return "|".join([rf"\b(?:{starting})", *anywhere] if starting else anywhere) or r"(?!)"
