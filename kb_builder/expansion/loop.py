"""The loop: entities make requests, pages make records, and records make entities."""

import asyncio
from functools import partial

from kb_builder.expansion.crawl import Crawl, crawling, for_each
from kb_builder.expansion.hosts import Host
from kb_builder.expansion.paging import follow
from kb_builder.expansion.rereading import reread
from kb_builder.expansion.run import Run
from kb_builder.sites.fetching import Fetcher
from kb_builder.store.model import Asked

TICK = 0.5


async def expand(run: Run) -> None:
    """Work on every host at once, until nothing is due, a budget is spent or a stop is asked for."""
    rate = sum(site.rate for site in run.sites.values())
    async with Fetcher(run.sites.values()) as fetcher, crawling(run, rate) as crawl:
        working: dict[str, asyncio.Task[None]] = {}
        while await crawl.goes_on():
            due = await crawl.due_hosts()
            for name in due - working.keys():
                host = Host(name, run, fetcher)
                if await host.take():
                    working[name] = crawl.start(work_on(host, crawl))
            if working:
                done, _ = await asyncio.wait(working.values(), timeout=TICK, return_when=asyncio.FIRST_COMPLETED)
                working = {name: task for name, task in working.items() if task not in done}
                if done:
                    await asyncio.to_thread(crawl.planner.join)
            elif due and run.options.wait:
                await asyncio.sleep(TICK)
            elif not await wind_up(crawl, is_idle=not due):
                break


async def work_on(host: Host, crawl: Crawl) -> None:
    async with host.leased():
        await for_each(crawl.ledger.due(host.name), partial(visit, host, crawl), at_once=host.visits)
        await crawl.ledger.flush()


async def visit(host: Host, crawl: Crawl, asked: Asked) -> None:
    """Fetch and read a request's pages, verify its answer, and hand that to the store, which plans what follows."""
    crawl.pool.expect(crawl.ledger.under_way(host.name))
    reader = await crawl.reader(asked.request.site, asked.request.query)
    if not await crawl.turns_away(asked, reader):
        chain = await follow(crawl.run, host, reader, asked)
        await crawl.settle(asked, chain, reader)


async def wind_up(crawl: Crawl, is_idle: bool) -> bool:
    """Do what had to wait for the last page, and say whether that has made more requests due."""
    await crawl.reconsider()
    for reader in await crawl.readers(every=is_idle):
        await reader.study()
        await reread(crawl, reader)
    await asyncio.to_thread(crawl.planner.join)
    if is_idle and not await crawl.due_hosts():
        await crawl.drop_outdated()
        return False
    return is_idle
