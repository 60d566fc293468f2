"""Checking and editing a workspace's ontology, and its inbox of unknown titles."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kb_builder.errors import KbError, OntologyError
from kb_builder.files.text import read_bytes
from kb_builder.ontology.schema import Schema
from kb_builder.workspace.growing import Growing

if TYPE_CHECKING:
    from kb_builder.curation.proposals import Preview, Proposal
    from kb_builder.curation.revisions import Revision
    from kb_builder.curation.suggestions import Suggestion
    from kb_builder.ontology.checks import Finding
    from kb_builder.ontology.edits import OntologyEdit

log = logging.getLogger(__name__)


class Editing(Growing):
    def check_ontology(self, reason: bool = True, files: Sequence[Path] = ()) -> "list[Finding]":
        """Check the workspace's ontology or, with no need of a workspace, these files. Nothing is stored."""
        from kb_builder.ontology.checks import check
        from kb_builder.ontology.compiler import compile_schema
        from kb_builder.ontology.load import load_sources

        sources = load_sources(files or self.ontology_files)
        return check(sources, compile_schema(sources), reason)

    def ontology_version(self) -> str:
        """Give it to `edit_ontology`, to be sure that the files are still those that were looked at."""
        from kb_builder.curation.proposals import version_of

        return version_of({path: read_bytes(path) for path in self.ontology_files})

    def check_edits(self, edits: "Sequence[OntologyEdit]") -> "list[Finding]":
        """The findings that the edits would bring. Unlike a preview, it takes no longer on a large base."""
        return self._propose(edits).findings(reason=False)

    def preview_edits(self, edits: "Sequence[OntologyEdit]", reason: bool = False) -> "Preview":
        """What the edits would do. With `reason`, the reasoner checks the result too."""
        return self._propose(edits).preview(self.store, reason)

    def edit_ontology(self, edits: "Sequence[OntologyEdit]", version: str | None = None) -> "Revision":
        """Save the edits as one revision, derive the base again, and read again the pages that they may affect."""
        from kb_builder.curation.revisions import EditConflictError, Revisions

        former = self.schema
        history = Revisions(self.root)
        with history.locked():
            if version not in (None, current := self.ontology_version()):
                raise EditConflictError("The ontology has been changed since you opened it. Look again, then edit.")
            proposal = self._propose(edits)
            if proposal.version != current:
                raise EditConflictError("The ontology was changed while this edit was being made. Make it again.")
            if not proposal.texts:
                raise OntologyError("The ontology already says that, so nothing was changed.")
            for old, new in proposal.renaming.pairs():
                self.store.note_rename(old, new)
            revision = history.save(proposal.edited.summary, proposal.diff, proposal.before, proposal.texts)
            try:
                self.apply_ontology()
            except KbError:
                history.undo(revision.id)
                raise
        self._read_again(former)
        return revision

    def ontology_history(self) -> "list[Revision]":
        """Newest first."""
        from kb_builder.curation.revisions import Revisions

        return Revisions(self.root).revisions()

    def undo_edit(self, id: int | None = None) -> "Revision":
        """Put the files and the base back as they were before an edit: by default, the last."""
        from kb_builder.curation.revisions import Revisions

        history = Revisions(self.root)
        if not history.revisions():
            raise OntologyError("There is no edit to undo.")
        former = None
        with suppress(KbError):  # An edit that was cut short may have left files that do not load.
            former = self.schema
        with history.locked():
            revision = history.undo(id)
            self.apply_ontology(announce=True)
        self._read_again(former)
        return revision

    def suggestions(self, ignored: bool = False) -> "list[Suggestion]":
        """The titles on archived pages that the ontology does not know, commonest first."""
        from kb_builder.curation.suggestions import suggestions

        return suggestions(self.store, ignored)

    def suggestion(self, id: str) -> "Suggestion":
        """Find one, ignored or not, by its id or its title."""
        for ignored in (False, True):
            found = [one for one in self.suggestions(ignored) if id in (one.id, one.title)]
            if len(found) > 1:
                raise OntologyError(f'Several classes show "{id}". Give its id: {", ".join(one.id for one in found)}.')
            if found:
                return found[0]
        raise OntologyError(f'There is no suggestion "{id}". It may have been accepted already.')

    def ignore_suggestion(self, id: str, ignore: bool = True) -> None:
        from kb_builder.curation.suggestions import set_ignored

        set_ignored(self.store, self.suggestion(id).id, ignore)

    def synonyms_for(self, word: str) -> list[str]:
        """From WordNet; none if it is not installed."""
        from kb_builder.ontology.wordnet import synonyms_of

        return synonyms_of(word)

    def draft_ontology(self, page: str | Path, class_name: str, encoding: str | None = None) -> str:
        """Turtle for one class, from the titles of a file or URL. It needs no workspace, and writes nothing."""
        from kb_builder.curation.drafts import draft_ontology
        from kb_builder.workspace.reading import read_document

        return draft_ontology(read_document(page, encoding), class_name)

    def add_drafted_class(self, url: str, class_name: str) -> Path:
        """Draft a class from the page at a URL, and save it as a new file among the workspace's ontologies."""
        from kb_builder.curation.drafts import draft_ontology
        from kb_builder.pages.tree import parse
        from kb_builder.sites.fetching import fetch_page

        if self.ontology_files and class_name in self.schema.classes:
            raise OntologyError(f'The name "{class_name}" is taken.')
        text = draft_ontology(parse(fetch_page(url)), class_name)
        path = self.root / "ontologies" / f"{class_name.lower()}.ttl"
        if path.exists():
            raise OntologyError(f'The name "{class_name}" is taken.', path)
        path.write_text(text, encoding="utf-8")
        try:
            self.apply_ontology()
        except KbError:
            path.unlink()
            raise
        return path

    def _propose(self, edits: "Sequence[OntologyEdit]") -> "Proposal":
        from kb_builder.curation.proposals import Proposal

        return Proposal(self.root, self.ontology_files, self.schema, edits)

    def _read_again(self, former: Schema | None) -> None:
        from kb_builder.curation.proposals import changed_classes

        try:
            self.reextract(classes=changed_classes(former, self.schema) if former else None)
        except KbError as error:
            log.warning("The ontology is saved, but the archived pages could not be read again: %s", error)
