"""A page's records, read as typed values."""

from collections.abc import Collection, Mapping, Sequence

from kb_builder.model import Record, Value
from kb_builder.ontology.schema import Schema
from kb_builder.values import Context, read_column


class Columns:
    """A property's texts on a page are read as one column, when the first of them is asked for."""

    def __init__(self, records: Collection[Record], schema: Schema, context: Context) -> None:
        self._records, self._schema, self._context = records, schema, context
        self._columns: dict[tuple[str, str, str | None], dict[str, Value]] = {}

    def values(self, record: Record, name: str) -> tuple[Value, ...]:
        """One for each raw text. A link is read as the type of its target's key."""
        key = record.class_name, name, record.units.get(name)
        if key not in self._columns:
            self._columns[key] = self._read(*key)
        return tuple(map(self._columns[key].__getitem__, record.raw.get(name, ())))

    def _read(self, class_name: str, name: str, unit: str | None) -> dict[str, Value]:
        texts = [
            text
            for record in self._records
            if record.class_name == class_name and record.units.get(name) == unit
            for text in record.raw.get(name, ())
        ]
        type = self._schema.type_of(self._schema.classes[class_name].properties[name])
        return dict(zip(texts, read_column(texts, type, self._context, unit), strict=True))


def read_records(records: Sequence[Record], schema: Schema, context: Context) -> list[Mapping[str, tuple[Value, ...]]]:
    """For each record, one value for each raw text. A property that the schema lacks is left out."""
    columns = Columns(records, schema, context)
    known = {name: of.properties for name, of in schema.classes.items()}
    return [
        {name: columns.values(record, name) for name in record.raw if name in known.get(record.class_name, ())}
        for record in records
    ]
