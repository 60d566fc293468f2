"""Alembic revisions of the fixed tables. A new base is made at the latest one, without Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from kb_builder.errors import StoreError


def upgrade(connection: Connection, revision: str, database: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    if all(known.revision != revision for known in ScriptDirectory.from_config(config).walk_revisions()):
        raise StoreError("A later version of kb-builder wrote this database. Upgrade kb-builder to open it.", database)
    command.upgrade(config, "head")
