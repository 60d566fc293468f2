"""Exports, streamed from one consistent read of the database."""

from typing import IO

from kb_builder.query.export import nested, rdf, records, sheets
from kb_builder.query.formats import EXPORT_FORMATS, RDF_FORMATS, check_format
from kb_builder.store.view import View


def write_export(view: View, out: IO[bytes], format_name: str, class_name: str | None) -> None:
    check_format(format_name, EXPORT_FORMATS)
    if class_name is not None:
        view.schema.class_named(class_name)
    if format_name in RDF_FORMATS:
        rdf.write_rdf(view, class_name, out, format_name)
        return
    writers = {
        "jsonl": records.write_json_lines,
        "xml": nested.write_xml,
        "csv": sheets.write_csv,
        "xlsx": sheets.write_workbook,
    }
    writers[format_name](view, class_name, out)
