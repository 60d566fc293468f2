"""An edit before it is saved: the files that it changes, and what it would do."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from kb_builder.curation.mentions import Renaming
from kb_builder.curation.revisions import diff_of
from kb_builder.errors import KbError, OntologyError
from kb_builder.files.text import read_bytes, read_text, unicode_text
from kb_builder.ontology.checks import Finding, check
from kb_builder.ontology.editor import Edited, apply_edits
from kb_builder.ontology.edits import OntologyEdit
from kb_builder.ontology.lexicon import HEAD, Lexicon
from kb_builder.ontology.load import load_sources
from kb_builder.ontology.schema import Schema
from kb_builder.sites.load import config_paths, parse_site
from kb_builder.store import tables
from kb_builder.store.base import Store
from kb_builder.store.model import digest_of
from kb_builder.store.runs import Totals
from kb_builder.wrappers.yaml_form import parse_wrapper

_Parser = Callable[[str, Path, Schema], object]


@dataclass(frozen=True, slots=True)
class Preview:
    version: str
    """Of the files that it was made from."""
    summary: str
    diff: str
    findings: Sequence[Finding]
    """Those that the edit brings."""
    entities: Mapping[str, Totals]
    """By class, what would be added, changed and removed before any page is read again."""
    pages: int
    """The archived pages that would be read differently."""


def version_of(files: Mapping[Path, bytes]) -> str:
    return digest_of(b"\0".join(files.values()))


def changed_classes(old: Schema, new: Schema) -> set[str]:
    """Those whose pages may be read differently. A link is read by its target's words and type too."""

    def reading(schema: Schema, name: str) -> object:
        of = schema.classes.get(name)
        links = [held for held in of.properties.values() if held.target] if of else []
        return of, [(schema.classes[held.target or ""].keywords, schema.type_of(held)) for held in links]

    return {name for name in new.classes if reading(old, name) != reading(new, name)}


class Proposal:
    def __init__(self, root: Path, paths: Sequence[Path], schema: Schema, edits: Sequence[OntologyEdit]) -> None:
        self._root, self._paths, self._schema = root, paths, schema
        self.before = {path: read_bytes(path) for path in paths}
        self.version = version_of(self.before)
        self.edited: Edited = apply_edits(paths, edits)
        self.renaming = Renaming(schema, self.edited.renamed)
        # Files are saved as UTF-8, which an XML declaration must then say.
        self.texts = {
            path: re.sub(r"""\A(\s*<\?xml[^>]*encoding=["'])(?i:(?!utf-8))[^"']*""", r"\1UTF-8", text)
            for path, text in self.edited.texts.items()
        }
        self._follow_in_other_files()
        self.diff = "".join(
            diff_of(path.relative_to(root).as_posix(), read_text(path), text) for path, text in self.texts.items()
        )

    def findings(self, reason: bool) -> list[Finding]:
        """Those that the edit brings."""
        edited = self.edited
        known = {finding.message for finding in check(load_sources(self._paths), self._schema, reason=False)}
        return [found for found in check(edited.sources, edited.schema, reason) if found.message not in known]

    def preview(self, store: Store, reason: bool) -> Preview:
        entities = store.preview(self.edited.schema, self.renaming.pairs())
        return Preview(
            self.version, self.edited.summary, self.diff, self.findings(reason), entities, self._pages(store)
        )

    def _follow_in_other_files(self) -> None:
        """Rename in them too, and refuse an edit that would break one that works."""
        for path, parse in self._users():
            body, text = read_bytes(path), _typed(path)
            renamed = self.renaming.in_yaml(text) if parse else self.renaming.in_sparql(text)
            try:
                if parse:
                    parse(renamed, path, self.edited.schema)
            except KbError as error:
                raise OntologyError(f"{error} Change this file first: it still uses what the edit removes.") from error
            if renamed != text:
                self.before[path], self.texts[path] = body, renamed

    def _users(self) -> Iterator[tuple[Path, _Parser | None]]:
        for path in config_paths(self._root / "site_configs").values():
            try:
                site = parse_site(_typed(path), path, self._schema)
                wrappers = sorted({self._root / query.wrapper for query in site.queries.values() if query.wrapper})
                for wrapper in wrappers:
                    parse_wrapper(_typed(wrapper), wrapper, self._schema)
            except KbError:
                continue  # it is wrong already, and whatever uses it says so
            yield path, parse_site
            yield from ((wrapper, parse_wrapper) for wrapper in wrappers if wrapper.is_relative_to(self._root))
        yield from ((path, None) for path in sorted((self._root / "queries").glob("*.rq")))

    def _pages(self, store: Store) -> int:
        """Those with a title that gains, loses or changes its property."""
        old, new = _meanings(self._schema, self.renaming.iris), _meanings(self.edited.schema, {})
        classes = {name: self.renaming.iris.get(of.iri, of.iri) for name, of in self._schema.classes.items()}

        def differs(class_name: str, title: str) -> bool:
            return class_name in classes and old(classes[class_name], title) != new(classes[class_name], title)

        unknown = store.archive.unknown_titles()
        gaining = {id for title in unknown if differs(title.class_name, title.text) for id in title.page_ids}
        changing = [
            stored.id
            for stored in store.wrappers.history()
            if any(
                differs(rule.class_name, way.column or way.label or way.name)
                for rule in parse_wrapper(stored.text).all_rules()
                for way in rule.fields
            )
        ]
        pages = tables.pages.c
        with store.database.reading() as connection:
            return len(
                gaining.union(connection.scalars(select(pages.id).where(pages.current, pages.wrapper.in_(changing))))
            )


def _typed(path: Path) -> str:
    return unicode_text(read_bytes(path), path)


def _meanings(schema: Schema, renamed: Mapping[str, str]) -> Callable[[str, str], set[str]]:
    """The IRIs of the properties that a title best names in a class."""
    lexicons = {renamed.get(of.iri, of.iri): Lexicon(of.properties.values()) for of in schema.classes.values()}

    def meaning(class_iri: str, title: str) -> set[str]:
        matches = lexicons[class_iri].match(title) if class_iri in lexicons else ()
        best = [match.property.iri for match in matches if match.score == matches[0].score >= HEAD]
        return {renamed.get(iri, iri) for iri in best}

    return meaning
