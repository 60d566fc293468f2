"""A query's wrapper over time: found on first sight, studied on several pages, extended, and found again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from kb_builder.expansion.agreement import Agreement, compare, is_harmless, keeps_classes, without_repeats
from kb_builder.expansion.frames import NO_FRAME, Frame
from kb_builder.expansion.framing import framed
from kb_builder.expansion.memos import Counts, History, PageMemo
from kb_builder.expansion.reading import Job, Look, Recipe, read_page
from kb_builder.expansion.run import Run
from kb_builder.expansion.verification import refusals
from kb_builder.expansion.wording import discover_for, keywords_of, read_by, refitted, without
from kb_builder.model import Page
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.config import Query, Site
from kb_builder.store.model import Facts, Memo, digest_of
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import PAGE, Field, Wrapper
from kb_builder.wrappers.yaml_form import dump_wrapper, parse_wrapper

SAMPLES = 5
KNOWN_VALUES = 2000


class Learner:
    """Its methods block, and are called one at a time."""

    def __init__(self, run: Run, site: Site, query: Query) -> None:
        self.store, self.site, self.query = run.store, site, query
        self._note = f"expansion/{site.name}/{query.name}"
        self.history = History.load(self.store.notes.get(self._note))
        self.samples = self._archived_samples()
        """Pages with records, by request and position."""
        self.objection: str | None = None
        """Why the last wrapper that was found is not used."""
        current = self.store.wrappers.current(site.name, query.name)
        wrapper, version = (parse_wrapper(current.text), current.id) if current else (Wrapper(), None)
        self.recipe = Recipe(self.store.rules, site, query, wrapper, version)
        self._framed: Recipe | None = None
        self._first_wrappers = run.first_wrappers
        self._fit(run.files.get((site.name, query.name)))

    def notes(self) -> dict[str, Memo]:
        return {self._note: self.history.dump()}

    def save(self) -> None:
        self.store.notes.put(self._note, self.history.dump())

    def _archived_samples(self) -> dict[tuple[str, int], Page]:
        requests = islice(self.store.queue.requests(self.site.name, self.query.name), 1000 * bool(self.history.counts))
        pages = {(asked.request.id, page.position): page for asked in requests for page in asked.pages}
        good = ((place, page) for place, page in pages.items() if any(PageMemo(**page.memo).counts.values()))
        return {place: self.store.archive.page(page.id) for place, page in islice(good, SAMPLES)}

    def _fit(self, file: Wrapper | None) -> None:
        """Follow what people have changed since the last run: the wrapper's file, the site config, the ontology."""
        history, recipe, query = self.history, self.recipe, self.query
        chosen = (query.extract, query.set, query.labels, query.nothing_found, self.site.locale)
        leads = [self.site.queries[name].url for name in query.leads_to]
        settings = digest_of(repr((chosen, leads, file)).encode())
        keywords = keywords_of(query, recipe.rules.schema)
        if (settings, keywords) == (history.settings, history.keywords):
            return
        former = history.keywords
        history.rereads = "all" if history.settings else ""
        history.settings, history.keywords, history.fallback = settings, keywords, 0
        if file is not None:
            self._adopt(file, f"read from {query.wrapper}")
        elif recipe.wrapper.rules:
            wrapper = refitted(recipe.wrapper, query, recipe.rules, former)
            if documents := [parse(page) for page in self.samples.values()]:
                # What is known came through the old words, and would only bring their fields back.
                wrapper = self._discover(documents, wrapper, with_known=False)
            self._adopt(wrapper, "fitted to a changed ontology or site config")
        self.save()

    @property
    def lacks_frame(self) -> bool:
        return self._framed is not self.recipe and len(self.samples) == SAMPLES

    @property
    def has_sought_frame(self) -> bool:
        return self._framed is not None

    def find_frame(self) -> None:
        if self.lacks_frame:
            self.recipe = self._framed = framed(self.recipe, list(self.samples.values()))

    @property
    def may_miss_untitled(self) -> bool:
        """Whether some property is not read, on a site that does not give every value a title."""
        wrapper, classes = self.recipe.wrapper, self.recipe.rules.schema.classes
        is_partial = any(classes[name].properties.keys() - wrapper.properties(name) for name in self.query.extract)
        return is_partial and _has_untitled(wrapper.fields)

    @property
    def can_study(self) -> bool:
        return not self.query.wrapper and 0 < self.history.studied < len(self.samples)

    def study(self) -> None:
        """Discover afresh on the samples together, which tells template from data better than one page did."""
        pages = list(self.samples.values())
        self.history.studied = len(pages)
        self.find_frame()
        if self._could_differ(pages, None):
            documents = list(map(parse, pages))
            wrapper = self._discover(documents, None)
            if self._reads_otherwise(wrapper, documents) and keeps_classes(wrapper, self.recipe.wrapper, documents):
                self._adopt(wrapper, f"discovered again on {len(pages)} pages", supersedes=True)

    def teach(self, wrapper: Wrapper, reason: str) -> None:
        """Take a person's wrapper. Discovery never starts afresh, and adds nothing that the person took out."""
        history = self.history
        history.unwanted = sorted({*history.unwanted, *read_by(self.recipe.wrapper)} - read_by(wrapper))
        history.studied, history.fallback, history.rereads = SAMPLES, 0, "all"
        self._adopt(wrapper, reason)

    def extend(self, job: Job, look: Look, before: Counts, alike: Sequence[Page]) -> bool:
        """Try for a wrapper that reads more of a page, given others like it. Say whether there is a new one."""
        base, history = self.recipe.wrapper, self.history
        if not base.rules:
            return self._discover_first(job, look, alike)
        if (thinned := self.thinned(job, look, before)) and self._thicken(thinned, job, look, before):
            return True
        if not (look.memo.lacks_class or look.titles) and not self._could_differ([job.page, *alike], base):
            return False
        documents, samples = list(map(parse, [job.page, *alike])), list(map(parse, self.samples.values()))
        extended = self._discover(documents, base, with_known=job.replaces is None)
        wrapper = without_repeats(extended, base, documents)
        if any(rule.records == PAGE for rule in base.rules):
            from kb_builder.expansion.widening import widened  # Slow to import, and most runs never need it.

            wrapper = widened(wrapper, base, documents[0], samples, self.recipe.rules.schema)
        if wrapper == base or not is_harmless(wrapper, base, documents[0], samples):
            return False
        found = read_page(Recipe(self.recipe.rules, self.site, self.query, wrapper, None), job)
        refused = refusals(look.prepared.tallies, history, before)
        read = {key for key, n in look.memo.counts.items() if n and key.partition(".")[0] not in refused}
        if moved := (found.memo.counts.keys() - read) & history.counts.keys():
            # The rule that reads them may have taken over other classes too.
            moved |= {key for key in read if found.memo.counts.get(key) != look.memo.counts[key]}
            return self._find_again(wrapper, found, job, moved, before)
        # A value with no title may have been passed over on any page, not only on those that seemed to lack something.
        is_untitled = _has_untitled(wrapper.fields - base.fields)
        return self._adopt(wrapper, f"extended for {job.page.source}", supersedes=is_untitled or wrapper != extended)

    def spans_redesign(self, job: Job) -> bool:
        return 0 < (job.earlier_wrapper or 0) < self.history.redesigned

    def has_fallen(self, job: Job, look: Look, before: Counts) -> bool:
        """Whether a page lacks a class or property that it gave before or, across a redesign, has fewer of one."""
        is_exact, counts = self.spans_redesign(job), look.memo.counts
        return not look.says_nothing_found and any(
            counts.get(key, 0) < (n if is_exact else min(n, 1)) for key, n in before.items()
        )

    def thinned(self, job: Job, look: Look, before: Counts) -> frozenset[str]:
        """Return the classes of which a page gives fewer records than it did before a redesign."""
        if not self.spans_redesign(job):
            return frozenset()
        return frozenset(name for name in self.query.extract if 0 < look.memo.counts.get(name, 0) < before.get(name, 0))

    def _thicken(self, thinned: Collection[str], job: Job, look: Look, before: Counts) -> bool:
        """A rule that was found on a page with one record may read only the first of several. Find a better one."""
        base, document = self.recipe.wrapper, parse(job.page)
        wrapper = Wrapper(tuple(dict.fromkeys((*self._discover([document], None).rules, *base.rules))))
        found = read_page(replace(self.recipe, wrapper=wrapper, frame=NO_FRAME), job)
        if all(found.memo.counts.get(name, 0) <= look.memo.counts[name] for name in thinned):
            return False
        if not is_harmless(wrapper, base, document, list(map(parse, self.samples.values()))):
            return False
        return self._find_again(wrapper, found, job, found.memo.counts.keys(), before, supersedes=True)

    def relearn(self, fallen: Sequence[tuple[Job, Counts]]) -> bool:
        """Try for a wrapper that reads from these pages what each gave before. Say whether there is a new one."""
        from kb_builder.expansion.relearning import Relearning  # Slow to import, and most runs never need it.

        with self.store.snapshot() as view:
            relearning = Relearning(self.recipe, fallen, view)
        if not (result := relearning.result(self.samples.values(), self.history.unwanted)):
            return False
        wrapper, looks = result
        found, (job, before) = max(zip(looks, fallen, strict=True), key=lambda pair: len(pair[0].prepared.observations))
        return self._find_again(wrapper, found, job, found.memo.counts.keys(), before)

    def _discover_first(self, job: Job, look: Look, alike: Sequence[Page]) -> bool:
        """Queries for the same classes from the same template, as on a site's mirrors, start from one wrapper."""
        documents = list(map(parse, [job.page, *alike]))
        template = self.query.extract, tuple(self.query.labels.items()), look.shape
        wrapper = self._first_wrappers.get(template)
        if not (wrapper and apply_wrapper(wrapper, documents[0]).records):
            wrapper = self._first_wrappers[template] = self._discover(documents, None, with_known=job.replaces is None)
        self.history.studied = 1 if wrapper.rules else 0
        return bool(wrapper.rules) and self._adopt(wrapper, "discovered")

    def _find_again(
        self, wrapper: Wrapper, found: Look, job: Job, moved: Collection[str], before: Counts, supersedes: bool = False
    ) -> bool:
        """Take a wrapper that reads from new places what the query has had before, if it agrees with the base."""
        history, agreement = self.history, self._agreement(found, job, moved, before)
        if agreement.objection or refusals(found.prepared.tallies, history, before):
            reason = agreement.objection or "what it reads fails verification"
            self.objection = f"The pages have changed, and the wrapper found for them is not used: {reason}."
            return False
        self.objection, history.studied = None, SAMPLES
        history.fallback = 0 if agreement.compared else history.fallback or self.recipe.version or 0
        self.samples = dict([((job.request.id, job.position), job.page), *self.samples.items()][:SAMPLES])
        reason = f"found again for {job.page.source}; {agreement.compared} known values compared"
        # Pages of the new design may have been read in part before this one.
        history.redesigned = history.superseded = (self.recipe.version or 0) + 1
        return self._adopt(wrapper, reason, supersedes)

    def confirm(self, job: Job, look: Look, before: Counts) -> None:
        """Check a wrapper that had nothing to be compared with, now that it has read a page that is known."""
        agreement = self._agreement(look, job, look.memo.counts.keys(), before)
        if agreement.objection:
            former = self.store.wrappers.get(self.history.fallback)
            self._adopt(parse_wrapper(former.text), f"put back, as the next one was wrong: {agreement.objection}")
        # Only now: until this is cleared, other pages that the wrapper has read wait for the verdict.
        if agreement.objection or agreement.compared:
            self.history.fallback = 0

    def _could_differ(self, pages: Sequence[Page], base: Wrapper | None) -> bool:
        """Discovery is several times quicker inside the frame, which is enough to tell that it has nothing to add."""
        shared = Frame(self.recipe.frame.blocks)  # What passes for a filler may be data that is not read yet.
        documents = list(map(shared.parse, pages)) if shared.blocks else []
        return not documents or self._reads_otherwise(self._discover(documents, base), documents)

    def _reads_otherwise(self, wrapper: Wrapper, documents: Sequence[Document]) -> bool:
        own = self.recipe.wrapper
        return any(apply_wrapper(own, one).records != apply_wrapper(wrapper, one).records for one in documents)

    def _discover(self, documents: Sequence[Document], base: Wrapper | None, with_known: bool = True) -> Wrapper:
        with self.store.snapshot() as view:
            known = view.known_values(self.query.extract, KNOWN_VALUES) if with_known else {}
        wrapper = discover_for(self.query, documents, self.recipe.rules.schema, known, base)
        return without(wrapper, self.history.unwanted)

    def _agreement(self, look: Look, job: Job, keys: Collection[str], before: Counts) -> Agreement:
        """Where sites disagree, what this request said before counts, not what won."""
        ids = {one.entity for one in look.prepared.observations if one.entity}
        with self.store.snapshot() as view:
            known: dict[str, Facts] = {id: entity.facts for id, entity in view.get(ids).items()}
            for entity in view.observed(job.earlier):
                known[entity.id] = {**known.get(entity.id, {}), **entity.facts}
        return compare(look.prepared.observations, known, keys, before, job.request.subjects, self.recipe.rules)

    def _adopt(self, wrapper: Wrapper, reason: str, supersedes: bool = False) -> bool:
        old, history = self.recipe, self.history
        with self.store.database.writing():
            version = self.store.wrappers.add(self.site.name, self.query.name, dump_wrapper(wrapper), reason)
            history.superseded = version if supersedes else history.superseded
            history.rereads = history.rereads or ("" if self.query.wrapper else "some")
            if supersedes:
                history.start_counting_again()
            self.save()
        self.recipe = Recipe(old.rules, self.site, self.query, wrapper, version)
        return True


def _has_untitled(fields: Collection[Field]) -> bool:
    return any(not (way.column or way.label) for way in fields)
