"""The tables that every base has. A change here needs a revision in `migrations/versions`. Times are epoch seconds."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "1"

Id = Text().with_variant(Text(collation="C"), "postgresql")
Serial = BigInteger().with_variant(Integer(), "sqlite")

metadata = MetaData()


def _key(name: str, type: Any = Id) -> Column[Any]:
    return Column(name, type, primary_key=True, autoincrement=False)


def _required(name: str, type: Any = Text) -> Column[Any]:
    return Column(name, type, nullable=False)


version = Table("kb_version", metadata, _key("version_num", Text))

notes = Table("kb_notes", metadata, _key("name"), _required("value"))

leases = Table(
    "kb_leases",
    metadata,
    _key("name"),
    Column("owner", Text),
    _required("expires", Double),
    _required("not_before", Double),
)

runs = Table(
    "kb_runs",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("kind"),
    _required("status"),
    _required("process"),
    _required("started", Double),
    Column("finished", Double),
    _required("report"),
    _required("stop_asked", Boolean),
    Column("totals", Text, doc="Its changes, counted once it has finished."),
)

wrappers = Table(
    "kb_wrappers",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("site"),
    _required("query"),
    _required("text"),
    _required("reason"),
    _required("created", Double),
    _required("current", Boolean),
)

requests = Table(
    "kb_requests",
    metadata,
    _key("id"),
    _required("site"),
    _required("query"),
    _required("host"),
    _required("url"),
    _required("form"),
    _required("subjects"),
    _required("fills"),
    _required("depth", Integer),
    Column("turn", BigInteger, doc="Due requests are asked in this order. Null when not due."),
    _required("memo"),
    Column("answered", Double),
    Column("error", Text),
    Column("failed_in", BigInteger, doc="The run that gave up on it."),
)
Index(
    "kb_requests_due",
    requests.c.host,
    requests.c.turn,
    sqlite_where=requests.c.turn.is_not(None),
)

subjects = Table("kb_subjects", metadata, _key("entity"), _key("request"), sqlite_with_rowid=False)

pages = Table(
    "kb_pages",
    metadata,
    _key("id", Serial),
    Column("request", Id, index=True),
    _required("site"),
    _required("query"),
    _required("url"),
    _required("position", Integer),
    _required("digest"),
    _required("charset"),
    Column("wrapper", BigInteger),
    _required("first_seen", Double),
    _required("last_seen", Double),
    _required("round", BigInteger),
    _required("current", Boolean),
    _required("setting"),
    Column("titles", Text),
    _required("memo"),
)

bodies = Table("kb_bodies", metadata, _key("page", Serial), _required("zstd", LargeBinary))

observations = Table(
    "kb_observations",
    metadata,
    _key("page", BigInteger),
    _key("position", BigInteger),
    _required("class_name"),
    Column("entity", Id, index=True),
    Column("alias", Id),
    _required("rank", Integer),
    Column("raw", Text),
    Column("facts", Text),
    Column("retracted", Text),
    sqlite_with_rowid=False,
)

problems = Table(
    "kb_problems",
    metadata,
    Column("run", BigInteger, nullable=False, index=True),
    _required("page", BigInteger),
    _required("position", BigInteger),
    _required("class_name"),
    Column("property", Text),
    _required("reason"),
    _required("raw"),
)

entities = Table(
    "kb_entities",
    metadata,
    _key("id"),
    _required("classes"),
    _required("facts"),
    Column("disputed", Boolean, doc="True if its sources disagree, else null."),
    _required("run", BigInteger),
    _required("change", BigInteger),
    sqlite_with_rowid=False,
)
Index(
    "kb_entities_disputed",
    entities.c.disputed,
    sqlite_where=entities.c.disputed.is_not(None),
)

# One row for each entity that a run touched. `before` and `after` hold its classes, a line break, and its facts.
changes = Table(
    "kb_changes",
    metadata,
    _key("id", Serial),
    _required("run", BigInteger),
    _required("class_name"),
    _required("kind"),
    _required("entity", Id),
    Column("before", Text),
    Column("after", Text),
    Index("kb_changes_by_run", "run", "class_name", "kind"),
)

# One row for each transaction, so that an index can follow the base.
log = Table("kb_log", metadata, _key("id", Serial), _required("nonce"), _required("delta"))

edits = Table(
    "kb_edits",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("entity", Id),
    Column("merged_into", Id),
    Column("page", BigInteger, doc="Holds its records, unless it is a merge."),
    _required("summary"),
    _required("made", Double),
    Column("undone", Double),
    sqlite_autoincrement=True,
)
