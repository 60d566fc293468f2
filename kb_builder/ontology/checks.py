"""What is doubtful or wrong in an ontology that does compile."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from kb_builder.errors import OntologyError
from kb_builder.ontology.reasoner import NotRunError, contradictions
from kb_builder.ontology.schema import Class, Schema, Term
from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.triples import Triples
from kb_builder.ontology.vocabulary import OWL, local_name
from kb_builder.ontology.words import fold
from kb_builder.values import Context, Kind, read_column
from kb_builder.values.units import unit_named

Level = Literal["error", "warning", "note"]
_Remark = tuple[Level, str, str, str | None]
"""A level, a message, the IRI of the term that it is about, and a word to point at."""


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    message: str
    place: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.place, self.level, self.message)))


def check(sources: Sequence[OntologyFile], schema: Schema, reason: bool) -> list[Finding]:
    """With `reason`, HermiT looks for contradictions too, which takes a second or two."""
    triples = Triples(sources)
    remarks = [*_clashes(schema), *_keys(schema), *_properties(schema, triples), *_individuals(schema)]
    findings = [Finding("warning", *reversed(warning.split(": ", 1))) for warning in schema.warnings]
    findings += [_placed(remark, triples) for remark in dict.fromkeys(remarks)]
    if not schema.classes:
        findings.append(Finding("warning", "The ontology declares no class."))
    return findings + (_logic(sources, triples) if reason else [])


def _placed(remark: _Remark, triples: Triples) -> Finding:
    level, message, iri, word = remark
    return Finding(level, message, str(OntologyError("", *triples.place(iri, word))).removesuffix(": "))


def _logic(sources: Sequence[OntologyFile], triples: Triples) -> list[Finding]:
    try:
        consistent, empty = contradictions(sources)
    except NotRunError as error:
        return [Finding("note", f"The check for inconsistency was not run: {error}")]
    if not consistent:
        message = "The ontology is inconsistent: its axioms and individuals contradict each other."
        return [Finding("error", message, ", ".join(str(source.path) for source in sources))]
    message = "{} is inconsistent: nothing can meet all of its axioms."
    return [_placed(("error", message.format(local_name(iri)), iri, None), triples) for iri in empty]


def _clashes(schema: Schema) -> Iterator[_Remark]:
    groups: list[Iterable[Term]] = [schema.classes.values()]
    for found in schema.classes.values():
        groups += [found.properties.values(), [one for one in schema.individuals if one.class_name == found.name]]
    for group in groups:
        by_keyword: dict[str, dict[str, tuple[str, Term]]] = {}
        for term in group:
            for keyword in term.keywords:
                by_keyword.setdefault(fold(keyword), {}).setdefault(term.name, (keyword, term))
        for terms in by_keyword.values():
            if len(terms) > 1:
                keyword, last = list(terms.values())[-1]
                message = f'The synonym "{keyword}" clashes: it names {" and ".join(terms)}, so context must decide.'
                yield "warning", message, last.iri, keyword


def _keys(schema: Schema) -> Iterator[_Remark]:
    for found in schema.classes.values():
        if not found.key_declared and not found.is_bare and not _is_abstract(found, schema):
            fallback = found.key[0] if found.key else "all their values together"
            message = f"{found.name} has no key (owl:hasKey), so its entities are told apart by {fallback}."
            yield "warning", message, found.iri, None
        for part in found.key if found.key_declared and found.key_owner == found.name else ():
            if not found.properties[part].functional:
                message = f"{part} is in the key of {found.name} but may have many values. Make it functional."
                yield "warning", message, found.properties[part].iri, None


def _is_abstract(found: Class, schema: Schema) -> bool:
    return any(found.name in other.ancestors and other.name not in found.ancestors for other in schema.classes.values())


def _properties(schema: Schema, triples: Triples) -> Iterator[_Remark]:
    held = {found.iri: found for of in schema.classes.values() for found in of.properties.values()}
    general = {iri for found in held.values() for iri in found.ancestors}
    for found in schema.properties.values():
        if found.iri not in held and found.iri not in general:
            yield "warning", f"{found.name} belongs to no class, so it is never read.", found.iri, None
    for iri, found in held.items():
        if triples.has_type(iri, OWL + "ObjectProperty") and not found.target:
            yield "warning", f"{found.name} has no one class as its range, so it is read as text.", iri, None
        if found.target and not schema.classes[found.target].key:
            message = f"{found.name} links to {found.target}, which has no key or name, so no text can name one."
            yield "warning", f"{message} Only nested records are linked.", iri, None
        unit = unit_named(found.type.unit or "")
        if found.type.kind in (Kind.INTEGER, Kind.DECIMAL) and unit.name and not (unit.dimension or unit.scale):
            yield (
                "note",
                f'The unit "{unit.name}" of {found.name} is not known, so nothing is converted.',
                iri,
                unit.name,
            )
        for value in read_column(found.examples, schema.type_of(found), Context(None, datetime.now(UTC), "en-US")):
            if value.problem:
                yield "warning", f"An example of {found.name} does not fit it: {value.problem}", iri, value.raw


def _individuals(schema: Schema) -> Iterator[_Remark]:
    for one in schema.individuals:
        found = schema.classes[one.class_name]
        if missing := [part for part in found.key if part not in one.values]:
            yield "warning", f"{one.name} lacks its key ({', '.join(missing)}), so it is no seed.", one.iri, None
        for name, texts in one.values.items():
            for value in read_column(texts, schema.type_of(found.properties[name])):
                if value.problem:
                    yield "warning", f"The {name} of {one.name} is left out: {value.problem}", one.iri, value.raw
