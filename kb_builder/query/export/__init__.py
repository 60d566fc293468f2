"""Exports, streamed from one consistent read of the database."""

from typing import IO

from kb_builder.query.export import nested, rdf, records, sheets, workbooks
from kb_builder.query.export.selection import Selection
from kb_builder.query.formats import EXPORT_FORMATS, RDF_FORMATS, check_format


def write_export(selection: Selection, out: IO[bytes], format_name: str) -> None:
    check_format(format_name, EXPORT_FORMATS)
    if selection.class_name is not None:
        selection.view.schema.class_named(selection.class_name)
    if format_name in RDF_FORMATS:
        rdf.write_rdf(selection, out, format_name)
        return
    writers = {
        "jsonl": records.write_json_lines,
        "xml": nested.write_xml,
        "csv": sheets.write_csv,
        "xlsx": workbooks.write_workbook,
    }
    writers[format_name](selection, out)
