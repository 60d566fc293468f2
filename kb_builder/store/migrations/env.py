from alembic import context

from kb_builder.store import tables

context.configure(connection=context.config.attributes["connection"], version_table=tables.version.name)
context.run_migrations()
