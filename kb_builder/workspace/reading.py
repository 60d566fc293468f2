"""Extraction from files and URLs. It needs no workspace, and stores nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kb_builder.errors import KbError, WrapperError
from kb_builder.ontology.load import load_schema
from kb_builder.ontology.records import read_records
from kb_builder.ontology.schema import Schema
from kb_builder.pages.load import from_file
from kb_builder.pages.shells import whereabouts
from kb_builder.pages.tree import Document, parse
from kb_builder.values import to_json
from kb_builder.workspace.folder import Folder
from kb_builder.wrappers.apply import Extraction, apply_wrapper, as_shown
from kb_builder.wrappers.fields import Reader
from kb_builder.wrappers.language import Wrapper

if TYPE_CHECKING:
    from kb_builder.discovery import Discovery
    from kb_builder.discovery.senses import Known

Row = dict[str, Any]
"""A record in the form of a JSON line."""


@dataclass(frozen=True)
class PageResult:
    document: Document
    extraction: Extraction
    schema: Schema
    class_names: Sequence[str] | None
    source: str
    locale: str | None

    def rows(self, raw: bool = False, confidence: bool = False) -> Iterator[Row]:
        """Yield the records in page order. A text that is no value of its type is under "@unread", with the reason."""
        records = self.extraction.records
        parents = {record.parent for record in records}
        reader = Reader(self.document)
        typed = [] if raw else read_records(records, self.schema, self.document.context(self.locale))
        for number, record in enumerate(records):
            if not self._is_wanted(record.class_name):
                continue
            row: Row = {"@type": record.class_name, "@source": self.source}
            if number in parents:
                row["@id"] = f"{self.source}#{number + 1}"
            if record.parent is not None and self._is_wanted(records[record.parent].class_name):
                row["@parent"] = f"{self.source}#{record.parent + 1}"
            unread: Row = {}
            for name, texts in record.raw.items():
                prop = self.schema.classes[record.class_name].properties[name]
                values: Sequence[object]
                if raw:
                    values = as_shown(name, texts, *self.extraction.origins[number], reader)
                else:
                    read = typed[number][name]
                    values = [
                        to_json(value.lexical, self.schema.type_of(prop)) for value in read if value.lexical is not None
                    ]
                    if wrong := next((value for value in read if value.problem), None):
                        unread[name] = {"text": wrong.raw, "problem": wrong.problem}
                if values:
                    row[name] = values[0] if prop.functional else list(values)
            if unread:
                row["@unread"] = unread
            if confidence:
                ways = reversed(self.extraction.origins[number][0].fields)
                row["@confidence"] = {way.name: way.confidence for way in ways if way.name in row and way.confidence}
            yield row

    @property
    def hint(self) -> str | None:
        """Where a page without records seems to keep its content."""
        return None if self.extraction.records else whereabouts(self.document)

    def _is_wanted(self, class_name: str) -> bool:
        return not self.class_names or any(map(self.schema.classes[class_name].is_a, self.class_names))


class Extractor:
    """Reads pages of one site, with the wrapper given or else with one that it discovers."""

    def __init__(
        self,
        schema: Schema,
        class_names: Sequence[str] | None = None,
        wrapper: Path | None = None,
        known: "Known | None" = None,
    ) -> None:
        self.schema = schema
        self.class_names = [schema.class_named(name).name for name in class_names or ()]
        self.discoveries: list[Discovery] = []
        self._file = wrapper
        self._known = known or {}

    @classmethod
    def within(cls, folder: Folder, class_names: Sequence[str] | None = None, wrapper: Path | None = None) -> Self:
        """Use a workspace's ontology, and the values that its base already holds."""
        names = [folder.schema.class_named(name).name for name in class_names or folder.schema.classes]
        with folder.store.snapshot() as view:
            return cls(folder.schema, class_names, wrapper, view.known_values(names))

    @cached_property
    def _given(self) -> Wrapper | None:
        if self._file is None:
            return None
        from kb_builder.wrappers.yaml_form import load_wrapper

        return load_wrapper(self._file, self.schema)

    @property
    def wrapper(self) -> Wrapper:
        return self._given or (self.discoveries[-1].wrapper if self.discoveries else Wrapper())

    def read(
        self,
        pages: Iterable[str | Path],
        encoding: str | None = None,
        locale: str | None = None,
        on_error: Callable[[KbError], object] | None = None,
    ) -> Iterator[PageResult]:
        """Yield each page's result in order. With `on_error`, a page that cannot be read is passed over."""
        sources: dict[int, str] = {}

        def documents() -> Iterator[Document]:
            for page in pages:
                try:
                    document = read_document(page, encoding)
                except KbError as error:
                    if on_error is None:
                        raise
                    on_error(error)
                else:
                    sources[id(document)] = str(page)
                    yield document

        if given := self._given:
            results: Iterable[tuple[Document, Extraction]] = (
                (page, apply_wrapper(given, page)) for page in documents()
            )
        else:
            from kb_builder.discovery.pages import read_pages

            results = read_pages(documents(), self.schema, self.class_names, self.discoveries.append, self._known)
        for document, extraction in results:
            yield PageResult(document, extraction, self.schema, self.class_names, sources.pop(id(document)), locale)

    def explanation(self) -> Iterator[str]:
        """Say, line by line, which patterns were found in the pages read so far, and why each field was chosen."""
        from kb_builder.discovery.explanation import explanation

        for discovery in self.discoveries:
            yield from explanation(discovery)

    def save_wrapper(self, path: Path) -> None:
        if not self.wrapper.rules:
            raise WrapperError("No records were found, so there is no wrapper to save.", path)
        save_wrapper(self.wrapper, path)


def save_wrapper(wrapper: Wrapper, path: Path) -> None:
    from kb_builder.files.saving import replace_file
    from kb_builder.wrappers.yaml_form import dump_wrapper

    with suppress(OSError):  # Writing says what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, dump_wrapper(wrapper).encode())


def read_document(page: str | Path, encoding: str | None = None) -> Document:
    """Read a file, or fetch a URL."""
    if isinstance(page, str) and page.lower().startswith(("http://", "https://")):
        from kb_builder.sites.fetching import fetch_page

        return parse(fetch_page(page, encoding))
    return parse(from_file(page, encoding))


def extract(
    pages: Iterable[str | Path] | str | Path,
    ontology: str | Path,
    class_name: str | None = None,
    *,
    wrapper: str | Path | None = None,
    raw: bool = False,
) -> Iterator[Row]:
    """Yield the records of files or URLs, taken as pages of one site."""
    extractor = Extractor(
        load_schema([Path(ontology)]), [class_name] if class_name else None, Path(wrapper) if wrapper else None
    )
    for result in extractor.read([pages] if isinstance(pages, str | Path) else pages):
        yield from result.rows(raw)
