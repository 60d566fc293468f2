"""The first layout, from which later revisions start."""

revision = "1"
down_revision = None


def upgrade() -> None:
    """No earlier layout exists."""
