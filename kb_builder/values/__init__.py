"""Text as pages show it, read as typed values."""

from kb_builder.values.columns import find, read_alone, read_column
from kb_builder.values.output import datatype_of, to_json, to_python
from kb_builder.values.reading import is_blank
from kb_builder.values.types import Context, Kind, ValueType

__all__ = [
    "Context",
    "Kind",
    "ValueType",
    "datatype_of",
    "find",
    "is_blank",
    "read_alone",
    "read_column",
    "to_json",
    "to_python",
]
