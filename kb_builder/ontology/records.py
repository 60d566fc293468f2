"""A page's records, read as typed values."""

from collections.abc import Mapping, Sequence

from kb_builder.model import Record, Value
from kb_builder.ontology.schema import Schema
from kb_builder.values import Context, read_column


def read_records(records: Sequence[Record], schema: Schema, context: Context) -> list[Mapping[str, tuple[Value, ...]]]:
    """For each record, one value for each raw text. A property's texts on the page are read as one column.

    A link is read as the type of its target's key. A property that the schema lacks is left out.
    """
    columns: dict[tuple[str, str, str | None], list[str]] = {}
    for record in records:
        class_name, units = record.class_name, record.units
        for name, texts in record.raw.items():
            columns.setdefault((class_name, name, units.get(name)), []).extend(texts)
    values = {
        (class_name, name, unit): iter(read_column(texts, schema.type_of(held), context, unit))
        for (class_name, name, unit), texts in columns.items()
        if class_name in schema.classes and (held := schema.classes[class_name].properties.get(name))
    }
    typed: list[Mapping[str, tuple[Value, ...]]] = []
    for record in records:
        class_name, units, row = record.class_name, record.units, {}
        for name, texts in record.raw.items():
            if column := values.get((class_name, name, units.get(name))):
                row[name] = (next(column),) if len(texts) == 1 else tuple(next(column) for _ in texts)
        typed.append(row)
    return typed
