"""What a run has done so far."""

from dataclasses import asdict, dataclass, field
from typing import Any

LISTED = 100
"""Failures and notes that a report spells out. The store keeps the error of every failed request."""


@dataclass
class Report:
    run: int
    pages: int = 0
    """Pages that were fetched or, by `reextract`, read again."""
    unchanged: int = 0
    empty: int = 0
    """Requests for which the site has nothing."""
    added: int = 0
    changed: int = 0
    removed: int = 0
    classes: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """The entities added, changed and removed, by class, once the run has ended."""
    set_aside: int = 0
    unreadable: int = 0
    """Values that were left out of records that were kept."""
    due: int = 0
    """Requests that are still to be asked, apart from those that failed in this run."""
    failed: int = 0
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: bool = False
    seconds: float = 0

    @property
    def ok(self) -> bool:
        return not self.failed

    def fail(self, message: str) -> None:
        self.failed += 1
        if len(self.failures) < LISTED:
            self.failures.append(message)

    def note(self, message: str) -> None:
        if len(self.notes) < LISTED and message not in self.notes:
            self.notes.append(message)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
