"""Seeds and facts from a file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kb_builder.curation.editing import Outcome, add_records
from kb_builder.curation.rdf_records import rdf_records
from kb_builder.curation.sheet_records import sheet_records
from kb_builder.errors import KbError
from kb_builder.files.sheets import is_sheet
from kb_builder.files.text import read_bytes
from kb_builder.garbage import without_collection
from kb_builder.ontology.vocabulary import SUFFIXES
from kb_builder.store.base import Store
from kb_builder.store.observing import NAME

MAX_RECORDS = 2**20
"""As many as a worksheet has rows, which cannot be counted quickly. A file is one transaction, held in memory."""


class Imported(NamedTuple):
    outcome: Outcome
    records: int
    ignored: Sequence[str]
    """The columns or predicates that name no property."""
    left_out: Sequence[str]
    """A message, with file and line, for each row or value that could not be taken."""


@without_collection()
def import_file(
    store: Store,
    path: Path,
    class_name: str | None,
    columns: Mapping[str, str],
    sheet: str | None,
    locale: str | None,
    encoding: str | None,
) -> Imported:
    if is_sheet(path):
        _check_size(read_bytes(path).count(b"\n") - 1, "lines", path)
        found = sheet_records(path, store.rules.schema, class_name, columns, sheet, encoding)
    elif path.suffix.lower() in (*SUFFIXES, ".jsonld", ".json"):
        found = rdf_records(path, store.rules, encoding)
    else:
        raise KbError("Import takes .csv, .tsv, .txt, .xlsx, .ttl, .nt, .rdf, .owl and .jsonld files.", path)
    _check_size(len(found.records), "records", path)
    outcome = add_records(store, found.records, str(path.absolute()), locale or found.locale)
    left_out = []
    for position, of, held, reason in sorted(outcome.problems, key=lambda problem: problem.position):
        line = found.lines[position]
        what = held or f"This {of} is set aside"
        subject = "" if line else found.records[position].raw[NAME][0].strip() + " "
        left_out.append(str(KbError(f"{subject}{what}: {reason}", path, line)))
    return Imported(outcome, len(found.records), found.ignored, left_out)


def _check_size(count: int, things: str, path: Path) -> None:
    if count > MAX_RECORDS:
        raise KbError(f"The file has more than the limit of {MAX_RECORDS:,} {things}. Import it in parts.", path)
