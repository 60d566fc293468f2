"""A copy of the base at one moment, taken while others write."""

from sqlalchemy import func, select

from kb_builder.store import tables
from kb_builder.store.base import Store
from kb_builder.store.database import insert_rows, last_id
from kb_builder.store.reshaping import rebuild_tables
from kb_builder.store.typed import TypedTables


def copy_base(source: Store, target: Store) -> None:
    """Fill an empty store, on either kind of database."""
    with source.snapshot() as view, target.database.writing() as connection:
        for table in tables.metadata.tables.values():
            if table not in (tables.version, tables.leases):
                with view.connection.execute(select(table), execution_options={"yield_per": 500}) as rows:
                    for some in rows.partitions():
                        insert_rows(connection, table, [tuple(row) for row in some])
        if not target.database.is_sqlite:
            for table in (tables.runs, tables.wrappers, tables.edits):
                counter = func.pg_get_serial_sequence(table.name, "id")
                connection.execute(select(func.setval(counter, last_id(connection, table) + 1, False)))
        rebuild_tables(connection, TypedTables(view.schema), target.notes)
