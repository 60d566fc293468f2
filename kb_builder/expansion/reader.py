"""Reading a query's pages: apply its wrapper, learn more when a page calls for it, and verify the result."""

import asyncio
from collections import Counter, deque
from collections.abc import Hashable
from functools import partial

from kb_builder.errors import PageError
from kb_builder.expansion.learning import SAMPLES, Learner
from kb_builder.expansion.memos import Counts
from kb_builder.expansion.pool import Pool
from kb_builder.expansion.reading import Job, Look, texts_of
from kb_builder.expansion.requests import Asker
from kb_builder.expansion.retraction import Siblings
from kb_builder.expansion.run import Run
from kb_builder.expansion.sameness import Sameness
from kb_builder.expansion.verification import SEVERAL, refusals, unfilled
from kb_builder.model import Page
from kb_builder.pages.notices import SUBSTANCE, Notice, notice_in
from kb_builder.pages.shells import whereabouts
from kb_builder.pages.tree import parse
from kb_builder.sites.config import Query
from kb_builder.store.model import Asked
from kb_builder.wrappers.apply import Extraction

ATTEMPTS = (1, 4, 32, 512)
"""Discovery is slow, so of the pages that puzzle the wrapper in the same way, only these are studied."""
LESSONS = (1, 2, 3, 5, 8, 16, 64, 512)
"""Of the pages that give less than they did, these start a search for the former values, on them and those before."""
CHECK_UPS = (16, 128, 1024)
"""An optional value with no title puzzles nothing. These pages are studied in case they have one."""
FRAME_AFTER = 10
"""Pages of a query in one run. For fewer, finding their frame costs more than it saves."""
FIRST_PAGES = 50
"""Until there is a wrapper and a frame, so many are read a few at a time: the rest would be read slowly, or twice."""


class QueryReader:
    def __init__(self, run: Run, pool: Pool, learner: Learner) -> None:
        self.run, self.pool, self.learner = run, pool, learner
        self.site, self.query = learner.site, learner.query
        self.name = f"{self.site.name}/{self.query.name}"
        self.asker = Asker(self.site, self.query, learner.recipe.rules)
        self.siblings = Siblings()
        self.sameness = Sameness(self.query, is_new=not learner.samples)
        self.failures_in_a_row = 0
        self._empty_page: Page | None = None
        self._learning = asyncio.Lock()
        self._first_places = asyncio.Semaphore(SAMPLES)
        self._puzzles: Counter[Hashable] = Counter()
        self._alike: dict[Hashable, list[Page]] = {}
        self._fallen: deque[tuple[Job, Counts]] = deque(maxlen=SAMPLES)
        self._pages = self._falls = self._fruitless = self._unread_in_a_row = 0
        self._sample_texts: dict[Page, frozenset[str]] = {}
        self._empty_texts: set[str] = set()
        self._linked: set[str] = set()

    async def read(self, job: Job, before: Counts) -> Look:
        """`before` is what the same page gave last time. The classes that fail verification are set aside."""
        if self._is_starting:
            async with self._first_places:
                if self._is_starting:
                    return await self._read(job, before)
        return await self._read(job, before)

    @property
    def _is_starting(self) -> bool:
        return self._pages < FIRST_PAGES and not self.learner.has_sought_frame

    async def _read(self, job: Job, before: Counts) -> Look:
        learner = self.learner
        self._pages += 1
        if self._pages > FRAME_AFTER and learner.lacks_frame and not self._learning.locked():
            async with self._learning:
                await self.pool.learn(learner.find_frame)
        while True:
            recipe = learner.recipe
            look = await self.pool.read(recipe, job)
            if self.query.extract and not self.query.wrapper:
                await self._learn(job, look, before)
                await self._relearn(job, look, before)
            if learner.recipe.version == recipe.version:
                break
        if refused := refusals(look.prepared.tallies, learner.history, before):
            return await self.pool.read(recipe, job._replace(rejected=refused))
        learner.history.add(look.prepared.tallies, look.memo.counts)
        self._linked.update(link.query for link in look.links)
        self._empty_page = self._empty_page or (None if look.memo.counts or look.links else job.page)
        if len(learner.samples) < SAMPLES and any(look.memo.counts.values()):
            learner.samples = {**learner.samples, (job.request.id, job.position): job.page}
            if len(learner.samples) == SAMPLES:
                await self.study()
        return look

    def note_if_barren(self) -> None:
        if not self._pages:
            return
        hint = self._empty_page and whereabouts(parse(self._empty_page))
        if self.query.extract and not any(self.learner.history.counts.values()):
            advice = f'"kb-builder extract --explain --class {self.query.extract[0]} URL" shows what a page has.'
            self.run.report.note(f"{self.name}: none of its pages has given a record. {hint or advice}")
        if unlinked := set(self.query.leads_to) - self._linked:
            unlinked -= {one.query for one in self.run.store.queue.counts() if one.site == self.site.name}
        for name in sorted(unlinked):
            pattern = self.site.queries[name].url
            self.run.report.note(f'{self.name}: none of its links fits "{pattern}". {hint or ""}'.strip())

    async def study(self) -> None:
        async with self._learning:
            if self.learner.can_study:
                await self.pool.learn(self.learner.study)

    async def _learn(self, job: Job, look: Look, before: Counts) -> None:
        learner = self.learner
        puzzle = self._puzzle(look, before) or learner.thinned(job, look, before)
        unconfirmed = learner.history.fallback and before and look.memo.counts
        if not (puzzle or unconfirmed):
            return
        async with self._learning:
            if learner.recipe.version == look.prepared.wrapper and unconfirmed and learner.history.fallback:
                await self.pool.learn(partial(learner.confirm, job, look, before))
            if learner.recipe.version != look.prepared.wrapper or not puzzle:
                return
            self._puzzles[puzzle] += 1
            if self._fruitless > 10 + self._pages // 50:
                return
            alike = self._alike.setdefault(puzzle, list(learner.samples.values())[:2] if puzzle in CHECK_UPS else [])
            if self._puzzles[puzzle] in ATTEMPTS:
                self._fruitless += not await self.pool.learn(partial(learner.extend, job, look, before, alike))
            if len(alike) < 3:
                alike.append(job.page)

    async def _relearn(self, job: Job, look: Look, before: Counts) -> None:
        """Where discovery has not found what pages used to give, learn it from the values that they gave."""
        learner = self.learner
        if not (before and learner.has_fallen(job, look, before)):
            return
        async with self._learning:
            # After an objection, the values themselves may have changed.
            if learner.recipe.version != look.prepared.wrapper or learner.objection:
                return
            self._fallen.append((job, before))
            self._falls += 1
            if self._falls in LESSONS and await self.pool.learn(partial(learner.relearn, list(self._fallen))):
                self._fallen.clear()

    def _puzzle(self, look: Look, before: Counts) -> Hashable:
        """Return what a page has in common with others that the wrapper fails on in the same way, or None."""
        history, counts = self.learner.history, look.memo.counts
        if not counts:
            own = self._own_texts(look)
            is_message = len(own) < SUBSTANCE and notice_in(own) is not Notice.BLANK
            return None if look.says_nothing_found or is_message else (look.shape, len(own).bit_length())
        missing = unfilled(counts, history, before)
        refused = frozenset(refusals(look.prepared.tallies, history, before))
        if look.memo.lacks_class or missing or refused or self._has_outgrown(look):
            return look.shape, look.titles, missing, refused
        return self._pages if self._pages in CHECK_UPS and self.learner.may_miss_untitled else None

    def _has_outgrown(self, look: Look) -> bool:
        if not look.titles:
            return False
        from kb_builder.discovery import outgrown  # Slow to import, and most runs never need it.

        recipe = self.learner.recipe
        return outgrown(recipe.wrapper, Extraction([], look.titles), recipe.rules.schema)

    def check_empty(self, look: Look, before: Counts, asked: Asked) -> None:
        """Raise PageError for a page without records, unless it is believable that the site has none to give."""
        if any(look.memo.counts.values()) or look.links:
            self._unread_in_a_row = 0
            return
        if look.memo.is_refused or look.says_nothing_found:
            return
        own = self._own_texts(look)
        notice = notice_in(own)
        if notice is Notice.UNREAD:
            notice = notice_in(own - self._empty_texts) if self.learner.history.counts else Notice.BLANK
            self._empty_texts.update(own if len(self._empty_texts) < 10_000 else ())
        if notice is Notice.NOTHING_FOUND or (notice is Notice.BLANK and not (before and look.prepared.position == 0)):
            return
        if notice is Notice.UNREAD and not before and not self.learner.objection:
            self._unread_in_a_row += 1
            if self._unread_in_a_row < SEVERAL or asked.error:
                self.run.report.note(f"{self.name}: some pages have content, but no records that its wrapper reads.")
                return
        objection = self.learner.objection if notice is not Notice.UNAVAILABLE else None
        raise PageError(objection or _explain(notice, self.query), look.prepared.url)

    def _own_texts(self, look: Look) -> frozenset[str]:
        known = self._sample_texts
        self._sample_texts = {page: known.get(page) or texts_of(parse(page)) for page in self.learner.samples.values()}
        return look.texts.difference(*self._sample_texts.values())


def _explain(notice: Notice, query: Query) -> str:
    if notice is Notice.UNAVAILABLE:
        return "The page says that the site is unavailable."
    reader = f"The wrapper {query.wrapper} reads" if query.wrapper else "No wrapper could be found that reads"
    return (
        f"{reader} {'no ' if query.wrapper else ''}records from this page. "
        'If this is how the site says that it has none, give its words as "nothing_found".'
    )
