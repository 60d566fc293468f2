"""Fetching and reading a request's pages, for as long as they lead on to new records."""

import logging
from dataclasses import dataclass

from kb_builder.errors import KbError, PageError, StoreError
from kb_builder.expansion.chain import Chain
from kb_builder.expansion.hosts import Host
from kb_builder.expansion.memos import PageMemo, RequestMemo
from kb_builder.expansion.reader import QueryReader
from kb_builder.expansion.reading import Job
from kb_builder.expansion.run import Run
from kb_builder.expansion.verification import breaks_off
from kb_builder.sites.fetching import FetchError
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import Asked, Sighting, digest_of

STRETCH = 25
"""A long chain is stored after this many pages or a quarter of its length, so that little is lost to a kill."""
WRONG_GUESS = (400, 403, 405, 415, 422)
"""How a site refuses a next page that it never offered in that form."""


def pages_of(asked: Asked) -> dict[int, Sighting]:
    """Return the page last seen at each position."""
    return {page.position: page for page in sorted(asked.pages, key=lambda page: (page.last_seen, page.id))}


def describe(error: Exception) -> str:
    """Even a page that brings out a bug must not end a run that nobody is watching."""
    if isinstance(error, KbError):
        return str(error)
    logging.getLogger(__name__).debug("A page could not be read", exc_info=error)
    return f"The page could not be read, which is a bug in kb-builder: {error!r}"


async def follow(run: Run, host: Host, reader: QueryReader, asked: Asked) -> Chain:
    """Never raise for a bad page: the chain holds the error, and the pages before it."""
    chain = Chain()
    try:
        first = reader.asker.to_send(asked.request)
        async with host.fetcher.chain(first):
            walk = _Walk(run, host, reader, asked, first, pages_of(asked))
            try:
                await walk.along(chain, RequestMemo(**asked.memo).resume_at)
            except FetchError:
                # A posted "next" holds form state that may have gone stale. Only the first page gives new state.
                if not (chain.memos and (failed := walk.after(chain)) and failed.body):
                    raise
                await walk.along(chain := Chain(), 0)
    except StoreError:
        raise
    except Exception as error:
        if isinstance(error, FetchError) and error.disallowed:
            run.report.note(f"{reader.name}: robots.txt does not allow some of its pages, so they were left out.")
            chain.is_partial = True
        elif not (chain.is_stuck and isinstance(error, FetchError) and error.status in WRONG_GUESS):
            chain.error = describe(error)
    if chain.is_stuck and not (chain.error or chain.is_cut or chain.is_partial):
        chain.is_partial = True
        if reader.query.paging:
            advice = 'Count pages in its "url" or "form" with {page}, or set "paging" to false.'
            run.report.note(f"{reader.name}: some lists go on in a way that was not found. {advice}")
    if any(memo.is_broken_off for memo in chain.memos):
        chain.is_partial = True
        run.report.note(f"{reader.name}: some pages break off before their end. What they lack is kept.")
    return chain


@dataclass
class _Walk:
    run: Run
    host: Host
    reader: QueryReader
    asked: Asked
    first: PageRequest
    stored: dict[int, Sighting]

    async def along(self, chain: Chain, resume_at: int) -> None:
        # After a post, the next pages rest on state that the site keeps, so such a chain is read in one go.
        is_stateless = self.first.is_numbered or self.first.body is None
        if is_stateless and resume_at and all(position in self.stored for position in range(resume_at)):
            chain.is_resumed = True
            for position in range(resume_at):
                chain.keep(self.stored[position])
        pause_at = len(chain.memos) + max(STRETCH, resume_at // 4)
        sent = set()
        while (request := self.after(chain)) and request not in sent:
            sent.add(request)
            if len(chain.memos) >= (most := self.reader.query.max_pages):
                self.run.report.note(f'{self.reader.name}: {self.first.url} goes on past "max_pages" ({most}).')
                chain.is_partial = True
                return
            can_pause = request.is_numbered or not chain.memos or (is_stateless and request.body is None)
            is_time = len(chain.memos) >= pause_at or self.run.is_late
            if (can_pause and is_time) or not self.run.spend(self.reader.site):
                chain.is_cut = True
                return
            if not await self._step(chain, request):
                return

    def after(self, chain: Chain) -> PageRequest | None:
        if not chain.memos:
            return self.first
        return chain.memos[-1].next_request(self.first, self.reader.site) if chain.leads_on(self.first) else None

    async def _step(self, chain: Chain, request: PageRequest) -> bool:
        """Add a page to the chain, and say whether there was one."""
        position, report = len(chain.memos), self.run.report
        stored = self.stored.get(position)
        before = PageMemo(**stored.memo) if stored else PageMemo()
        if before.is_refused:
            stored, before = None, PageMemo(counts=RequestMemo(**self.asked.memo).counts)
        validators = (before.etag, before.last_modified) if self._is_where_it_was(chain) else (None, None)
        fetched = await self.host.fetch(request, *validators)
        if fetched.sent_to and not position:
            report.note(f"{self.reader.name}: requests that are redirected to {fetched.sent_to} count as not found.")
        if fetched.status in (404, 410):
            if not position and not self.asked.request.form and not before.counts:
                raise PageError(f"The server answered {fetched.status}: there is no such page.", request.url)
            return False
        report.pages += 1
        memo = PageMemo(fetched.etag, fetched.last_modified).leading_to(fetched.following, self.reader.site)
        leads_elsewhere = memo.next and list(memo.next) != list(before.next)
        if stored and (fetched.page is None or (digest_of(fetched.page.body) == stored.digest and not leads_elsewhere)):
            report.unchanged += 1
            chain.keep(stored)
        elif fetched.page:
            earlier = [page.id for page in self.asked.pages]
            if breaks_off(fetched.page, self.reader.learner.samples.values()):
                memo = memo._replace(is_broken_off=True)
            if self.reader.sameness.is_watching:
                chain.names_subject |= any(value in fetched.page.text for value in self.asked.request.form.values())
            version = stored.wrapper if stored else None
            job = Job(
                self.asked.request,
                fetched.page,
                position,
                request,
                memo,
                earlier,
                earlier_wrapper=version,
            )
            look = await self.reader.read(job, before.counts)
            chain.misread_by = look.prepared.wrapper or 0
            self.reader.check_empty(look, before.counts, self.asked)
            chain.add(look)
            chain.spans_redesign |= self.reader.learner.spans_redesign(job)
            if look.memo.is_refused:
                raise PageError(f"{look.prepared.problems[0].reason} Its records are set aside.", fetched.page.source)
            chain.misread_by = None
        return True

    def _is_where_it_was(self, chain: Chain) -> bool:
        """Validators belong to an address, and the page at this position may have another by now."""
        if not chain.memos:
            return True
        previous = self.stored.get(len(chain.memos) - 1)
        return previous is not None and list(previous.memo.get("next", ())) == list(chain.memos[-1].next)
