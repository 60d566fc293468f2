"""A copy of the base at one moment, taken while others write."""

from sqlalchemy import func, select

from kb_builder.errors import StoreError
from kb_builder.store import tables
from kb_builder.store.base import Store
from kb_builder.store.database import insert_rows, last_id
from kb_builder.store.reshaping import create_tables, drop_tables
from kb_builder.store.typed import TypedTables


def copy_base(source: Store, target: Store) -> None:
    """Fill a store that holds no more than an ontology, on either kind of database."""
    with source.snapshot() as view, target.database.writing() as connection:
        if any(connection.scalar(select(table.c.id).limit(1)) for table in (tables.requests, tables.edits)):
            raise StoreError("This database is not empty, and restoring overwrites nothing.", target.database.name)
        drop_tables(connection, target.notes)
        for table in tables.metadata.tables.values():
            if table not in (tables.version, tables.leases):
                connection.execute(table.delete())
                with view.connection.execute(select(table), execution_options={"yield_per": 500}) as rows:
                    for some in rows.partitions():
                        insert_rows(connection, table, [tuple(row) for row in some])
        if not target.database.is_sqlite:
            for table in (tables.runs, tables.wrappers, tables.edits):
                counter = func.pg_get_serial_sequence(table.name, "id")
                connection.execute(select(func.setval(counter, last_id(connection, table) + 1, False)))
        create_tables(connection, TypedTables(view.schema), target.notes)
