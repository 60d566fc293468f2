"""Log lines for a monitor: one line for each event, as `key=value` pairs."""

import json
import logging
import re
from datetime import UTC, datetime

from kb_builder.expansion.report import Report

log = logging.getLogger("kb_builder.events")

_COUNTS = ("run", "pages", "unchanged", "added", "changed", "removed", "set_aside", "failed", "due")


def log_event(event: str, level: int = logging.INFO, **facts: object) -> None:
    stamp = {"time": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", "level": logging.getLevelName(level).lower()}
    log.log(
        level, " ".join(f"{key}={_quoted(str(value))}" for key, value in {**stamp, "event": event, **facts}.items())
    )


def _quoted(text: str) -> str:
    """A message can hold a page's text, which must not be able to forge a line."""
    return text if re.fullmatch(r"[\w.,:+/@-]+", text) else json.dumps(text, ensure_ascii=not text.isprintable())


def log_report(event: str, report: Report, **facts: object) -> None:
    for message in report.failures:
        log_event("failure", logging.WARNING, **facts, run=report.run, message=message)
    for message in report.notes:
        log_event("note", logging.INFO, **facts, run=report.run, message=message)
    status = "failed" if not report.ok else "stopped" if report.stopped else "ok"
    counts = {name: getattr(report, name) for name in _COUNTS}
    level = logging.INFO if report.ok else logging.ERROR
    log_event(event, level, **facts, status=status, **counts, seconds=f"{report.seconds:.1f}")
