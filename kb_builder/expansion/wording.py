"""Keeping a discovered wrapper true to the words of the ontology and of its query's `labels`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from kb_builder.ontology.lexicon import Lexicon
from kb_builder.ontology.schema import Class, Schema
from kb_builder.ontology.words import fold
from kb_builder.pages.tree import Document
from kb_builder.sites.config import Query
from kb_builder.store.rules import Rules
from kb_builder.wrappers.language import Field, Rule, Wrapper

Keywords = dict[str, dict[str, list[str]]]
"""By class and property."""


def keywords_of(query: Query, schema: Schema) -> Keywords:
    """A title in `labels` is a keyword of the property given there, and of no other."""
    taken = set(map(fold, query.labels))
    return {
        class_name: {
            name: [title for title, meaning in query.labels.items() if meaning == name]
            + [word for word in held.keywords if fold(word) not in taken]
            for name, held in schema.classes[class_name].properties.items()
        }
        for class_name in query.extract
    }


def discover_for(
    query: Query,
    documents: Sequence[Document],
    schema: Schema,
    known: Mapping[tuple[str, str], Collection[str]],
    base: Wrapper | None = None,
) -> Wrapper:
    from kb_builder.discovery import discover  # Slow to import, and most runs never need it.

    if query.labels:
        own = {name: _reworded(schema.classes[name], words) for name, words in keywords_of(query, schema).items()}
        schema = replace(schema, classes={**schema.classes, **own})
    found = discover(documents, schema, query.extract, known, base).wrapper
    return Wrapper(tuple(_obeying(rule, query) for rule in found.rules))


def refitted(wrapper: Wrapper, query: Query, rules: Rules, former: Keywords) -> Wrapper:
    """Follow renames, and forget the fields whose property has gone or whose title now means something else."""
    keywords = keywords_of(query, rules.schema)

    def refit(rule: Rule) -> Iterator[Rule]:
        nested = tuple(fitted for inner in rule.rules for fitted in refit(inner))
        class_name = rules.name_among(rule.class_name, query.extract)
        if class_name is None:
            yield from nested
            return
        of = rules.schema.classes[class_name]
        names = {way.name: new for way in rule.fields if (new := rules.name_among(way.name, of.properties))}
        words = {
            rules.name_among(name, of.properties) or "": old for name, old in former.get(rule.class_name, {}).items()
        }
        then, now = (Lexicon(_reworded(of, some).properties.values()) for some in (words, keywords[class_name]))
        renamed = [way._replace(name=names[way.name]) for way in rule.fields if way.name in names]
        fields = [way for way in renamed if _meaning(way, now) in (way.name, _meaning(way, then))]
        required = tuple(names[name] for name in rule.required if name in names)
        fitted = _keeping(replace(rule, class_name=class_name, required=required, ignore=(), rules=nested), fields)
        yield from (_obeying(fitted, query),) if fields else nested

    return Wrapper(tuple(fitted for rule in wrapper.rules for fitted in refit(rule)))


def gainsaid(wrapper: Wrapper, query: Query, schema: Schema) -> set[str]:
    """Return each "Class.property" that is read under a title which means another, or which `labels` rules out."""
    keywords = keywords_of(query, schema)
    lexicons = {
        name: Lexicon(_reworded(schema.classes[name], own).properties.values()) for name, own in keywords.items()
    }
    return {
        f"{rule.class_name}.{way.name}"
        for rule in wrapper.all_rules()
        for way in rule.fields
        if _meaning(way, lexicons[rule.class_name]) not in (way.name, None) or way not in _obeying(rule, query).fields
    }


def read_by(wrapper: Wrapper) -> set[str]:
    return {f"{rule.class_name}.{way.name}" for rule in wrapper.all_rules() for way in rule.fields}


def without(wrapper: Wrapper, unwanted: Collection[str]) -> Wrapper:
    def cleared(rule: Rule) -> Rule:
        fields = [way for way in rule.fields if f"{rule.class_name}.{way.name}" not in unwanted]
        ignore = dict.fromkeys(
            (*rule.ignore, *(_title(way) for way in rule.fields if way not in fields and _title(way)))
        )
        return _keeping(replace(rule, ignore=tuple(ignore), rules=tuple(map(cleared, rule.rules))), fields)

    return Wrapper(tuple(map(cleared, wrapper.rules))) if unwanted else wrapper


def _reworded(of: Class, keywords: Mapping[str, Sequence[str]]) -> Class:
    kept = {name: held for name, held in of.properties.items() if name in keywords}
    return replace(of, properties={name: replace(held, keywords=tuple(keywords[name])) for name, held in kept.items()})


def _title(way: Field) -> str:
    return way.column or way.label or ""


def _meaning(way: Field, lexicon: Lexicon) -> str | None:
    return next((match.property.name for match in lexicon.match(_title(way))), None) if _title(way) else way.name


def _obeying(rule: Rule, query: Query) -> Rule:
    """Discovery also goes by near words and by values, so it may read a title against `labels`."""
    meanings = {fold(title): meaning for title, meaning in query.labels.items()}
    fields = [way for way in rule.fields if meanings.get(fold(_title(way)), way.name) == way.name]
    ignore = dict.fromkeys((*rule.ignore, *(title for title, meaning in query.labels.items() if meaning is None)))
    nested = tuple(_obeying(inner, query) for inner in rule.rules)
    return _keeping(replace(rule, ignore=tuple(ignore), rules=nested), fields)


def _keeping(rule: Rule, fields: Sequence[Field]) -> Rule:
    names = {way.name for way in fields}
    required = tuple(name for name in rule.required if name in names)
    return replace(rule, fields=tuple(fields), required=required, least=max(1, min(rule.least, len(names))))
