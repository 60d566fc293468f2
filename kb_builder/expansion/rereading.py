"""Reading archived pages again, with today's wrapper and ontology."""

import asyncio
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from functools import partial
from itertools import islice

from kb_builder.errors import StoreError
from kb_builder.expansion.crawl import Crawl, crawling, for_each
from kb_builder.expansion.memos import PageMemo, RequestMemo, total
from kb_builder.expansion.paging import describe, pages_of
from kb_builder.expansion.reader import QueryReader
from kb_builder.expansion.reading import Job, Look
from kb_builder.expansion.run import Run
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import Answered, Asked, Sighting
from kb_builder.wrappers.language import Wrapper

AT_ONCE = 320
ROUNDS = 3
"""Reading again can extend the wrapper, and then the pages before that one are read once more."""


async def reextract(run: Run, class_names: Collection[str] | None) -> None:
    async with crawling(run) as crawl:
        counts = await asyncio.to_thread(run.store.queue.counts)
        run.report.due = sum(count.requests for count in counts if count.site in run.sites)
        for reader in await crawl.readers(every=True):
            if class_names is None or any(name in class_names for name in reader.query.extract):
                reader.learner.history.rereads = "all"
            await reread(crawl, reader, is_counted=True)


async def adopt(run: Run, site: str, query: str, wrapper: Wrapper, reason: str) -> None:
    async with crawling(run) as crawl:
        reader = await crawl.reader(site, query)
        if not reader.query.wrapper:
            await asyncio.to_thread(reader.learner.teach, wrapper, reason)
        run.report.due = sum(n.requests for n in run.store.queue.counts() if (n.site, n.query) == (site, query))
        await reread(crawl, reader, is_counted=True)


async def reread(crawl: Crawl, reader: QueryReader, is_counted: bool = False) -> None:
    """Read again the pages that the query's history says are waiting."""
    learner, history = reader.learner, reader.learner.history
    if not history.rereads:
        return
    for _ in range(ROUNDS):
        version = learner.recipe.version
        if history.rereads == "all":
            history.start_counting_again()
        await for_each(_waiting(crawl, reader, is_counted), partial(_reread, crawl, reader), AT_ONCE)
        if crawl.run.report.stopped:
            return
        await crawl.ledger.flush()
        await reader.study()
        history.rereads, is_counted = "some", False
        if learner.recipe.version == version:
            break
    history.rereads = ""
    await asyncio.to_thread(learner.save)


async def _waiting(crawl: Crawl, reader: QueryReader, is_counted: bool) -> AsyncIterator[tuple[Asked, list[Sighting]]]:
    history, version, report = replace(reader.learner.history), reader.learner.recipe.version, crawl.run.report

    def waits(page: Sighting, memo: PageMemo) -> bool:
        is_behind = (page.wrapper or 0) < history.superseded or (memo.is_lacking and page.wrapper != version)
        return not memo.is_refused and (history.rereads == "all" or is_behind)

    requests = crawl.run.store.queue.requests(
        reader.site.name, reader.query.name, None if history.rereads == "all" else version
    )
    while await crawl.goes_on() and (some := await asyncio.to_thread(list, islice(requests, AT_ONCE))):
        for asked in some:
            pages = [page for page in asked.pages if waits(page, PageMemo(**page.memo))]
            if pages:
                yield asked, pages
            if is_counted:
                report.pages, report.due = report.pages + len(pages), report.due - 1
        crawl.pool.expect(report.due)


async def _reread(crawl: Crawl, reader: QueryReader, waiting: tuple[Asked, list[Sighting]]) -> None:
    asked, pages = waiting
    looks = {page.id: look for page in pages if (look := await _look(crawl, reader, asked, page))}
    if not looks:
        return
    chain = [page for _, page in sorted(pages_of(asked).items())]
    memos = [looks[page.id].memo if page.id in looks else PageMemo(**page.memo) for page in chain]
    memo = RequestMemo(**asked.memo)
    # A chain that ended for want of new records goes on, if its last page turns out to have some.
    has_more = memos[-1].next and memos[-1].items != PageMemo(**chain[-1].memo).items and memos[-1].items
    answer = Answered(
        asked.request,
        [look.prepared for look in looks.values()],
        done=not has_more,
        memo=None if memo.doubted_in or asked.error else memo._replace(counts=total(memos)).dump(),
    )
    await crawl.ledger.submit(answer, [link for look in looks.values() for link in look.links])


async def _look(crawl: Crawl, reader: QueryReader, asked: Asked, stored: Sighting) -> Look | None:
    """Return None if the page's records are better left as they are."""
    request, memo, report = asked.request, PageMemo(**stored.memo), crawl.run.report
    try:
        sent = PageRequest(request.site, request.query, request.url)
        if not (stored.position or reader.asker.is_outdated(request)):
            sent = reader.asker.to_send(request)
        page = crawl.run.store.archive.page(stored.id)
        look = await reader.read(Job(request, page, stored.position, sent, memo, [stored.id], stored.id), {})
    except StoreError:
        raise
    except Exception as error:
        report.fail(f"{reader.name}: {describe(error)}")
        return None
    lost = [name for name in reader.query.extract if memo.counts.get(name) and not look.memo.counts.get(name)]
    if look.memo.is_refused or (lost and reader.query.wrapper):
        report.note(f"{reader.name}: its wrapper cannot read some archived pages, so their records are kept.")
        return None
    history, counts = reader.learner.history, look.memo.counts
    has_less = counts != memo.counts and all(n <= memo.counts.get(key, 0) for key, n in counts.items())
    # A rule that is added after a redesign may take a page from a better one.
    return None if has_less and history.redesigned and history.rereads != "all" else look
