"""All of the work of storing a page that needs no database, so that it can run in any process."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from types import MappingProxyType
from typing import Any

import zstandard

from kb_builder.model import Page, Record
from kb_builder.store.model import Memo, PreparedPage, Problem, Request, digest_of
from kb_builder.store.naming import as_json
from kb_builder.store.observing import WHOLE, Observer, Setting
from kb_builder.store.rules import Rules
from kb_builder.values.types import Context

_NOTHING: Mapping[str, Any] = MappingProxyType({})


_threads = threading.local()


def _compress(body: bytes) -> bytes:
    """A compressor is costly to make, and may not be shared between threads."""
    if not hasattr(_threads, "compressor"):
        _threads.compressor = zstandard.ZstdCompressor(level=1)
    compressed: bytes = _threads.compressor.compress(body)
    return compressed


def prepare(
    rules: Rules,
    request: Request,
    page: Page,
    records: Sequence[Record],
    context: Context,
    *,
    position: int = 0,
    wrapper: int | None = None,
    titles: Iterable[tuple[str, str, Sequence[str]]] = (),
    memo: Memo = _NOTHING,
    rejected: Mapping[str, str] = _NOTHING,
    replaces: int | None = None,
) -> PreparedPage:
    """Type and identify a page's records. Those of a `rejected` class are set aside, with the reason given for it."""
    fetched_at = page.fetched_at or datetime.now(UTC)
    setting = Setting(context.base_url, context.locale, request.subjects, request.fills)
    refusals = [
        Problem(index, record.class_name, None, rejected[record.class_name])
        for index, record in enumerate(records)
        if record.class_name in rejected
    ]
    observer = Observer(rules, records, setting, fetched_at, {refusal.position: [WHOLE] for refusal in refusals})
    unknown = [(text, class_name, list(samples)) for text, class_name, samples in titles]
    return PreparedPage(
        url=page.source,
        position=position,
        fetched_at=fetched_at,
        charset=page.charset,
        digest=digest_of(page.body),
        body=_compress(page.body) if replaces is None else None,
        setting=setting.dump(),
        titles=as_json(unknown) if unknown else None,
        wrapper=wrapper,
        memo=dict(memo),
        replaces=replaces,
        rules=rules.version,
        observations=observer.observations(),
        tallies=observer.tallies(),
        problems=refusals + [problem for problem in observer.problems if problem.class_name not in rejected],
    )
