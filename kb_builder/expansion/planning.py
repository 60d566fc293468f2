"""Requests, from the stored entities."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain, islice, product

from kb_builder.errors import PageError, QueryError
from kb_builder.expansion.requests import Asker, Asking, Bindings
from kb_builder.expansion.run import QueryName, Run
from kb_builder.sites.config import Query, Site
from kb_builder.sites.requests import PageRequest
from kb_builder.store.model import Answered, Change, Entity, Request
from kb_builder.store.view import Position, View

CHUNK = 2000


def askings(
    query: Query, view: View, select: Callable[[str], Iterable[Bindings]], entities: Iterable[Entity] | None = None
) -> Iterator[Asking]:
    """Yield all that a query asks or, for one over single entities, what it asks about `entities`."""
    if query.linked_from:
        return
    if query.sparql:
        for row in select(query.sparql):
            if all(one.name in row for one in query.placeholders):
                yield {one.text: row[one.name] for one in query.placeholders}, ()
        return
    columns = (entities or view.entities(class_name) for class_name in query.entities.values())
    choices = [_choices(query, name, column, view) for name, column in zip(query.entities, columns, strict=True)]
    for chosen in ((one,) for one in choices[0]) if len(choices) == 1 else product(*choices):
        subjects = [entity for _, entity in chosen]
        if len({entity.id for entity in subjects}) == len(subjects):
            yield {text: value for bindings, _ in chosen for text, value in bindings.items()}, subjects


def _choices(query: Query, name: str, entities: Iterable[Entity], view: View) -> Iterator[tuple[Bindings, Entity]]:
    """An entity that lacks a value is not asked about, and one with several is asked about once for each."""
    properties = view.schema.classes[query.entities[name]].properties
    own = [one for one in query.placeholders if one.entity == name]
    for entity in entities:
        columns = [entity.facts.get(one.name, ()) for one in own]
        texts = [
            view.labels(values).values() if properties[one.name].target else values
            for one, values in zip(own, columns, strict=True)
        ]
        for values in product(*texts):
            yield {one.text: value for one, value in zip(own, values, strict=True)}, entity


class Planner:
    def __init__(self, run: Run) -> None:
        self.run = run
        rules = run.store.rules
        self._askers = {(site.name, query.name): Asker(site, query, rules) for site, query in run.queries()}
        self._generation = 0
        self._joined_at: Position | None = None
        self._sizes: Counter[QueryName] = Counter({(n.site, n.query): n.requests for n in run.store.queue.counts()})

    def refresh(self, everything: bool) -> None:
        """Make requests due again: all of them, or those whose answer is older than their query allows."""
        for site, query in self.run.queries():
            if everything:
                self.run.store.queue.refresh(site.name, query.name)
            elif query.refresh is not None:
                self.run.store.queue.refresh(site.name, query.name, datetime.now(UTC) - query.refresh)

    def plan(self) -> None:
        """Add every request that the stored entities call for."""
        for site, query in self.run.queries():
            self._add_all(site, query)
        wanted = sorted({name for _, query in self.run.queries() for name in query.entities.values()})
        if wanted and not self._sizes.total():
            advice = f'Seed one with "kb-builder seed {wanted[0]} PROPERTY=VALUE".'
            self.run.report.note(f"The base has no {' or '.join(wanted)} that a query can ask about. {advice}")

    def join(self) -> None:
        """Plan the queries over pairs and over SPARQL rows, which no single new entity settles."""
        joined = [(site, query) for site, query in self.run.queries() if query.sparql or len(query.entities) > 1]
        if joined and self._joined_at != (position := self.run.store.position()):
            self._joined_at = position
            added = [self._add_all(site, query) for site, query in joined if self.run.is_open(site, query)]
            self._generation += any(added)

    def _add_all(self, site: Site, query: Query) -> int:
        name, before = (site.name, query.name), self._sizes[site.name, query.name]
        with self.run.store.snapshot() as view:
            planned = self._requests(site, query, askings(query, view, self.run.select), lambda _: self._generation)
            try:
                while chunk := list(islice(planned, max(1, min(CHUNK, query.max_requests - self._sizes[name])))):
                    if self._is_full(site, query):
                        break
                    self._sizes[name] += self.run.store.queue.add(chunk)
            except QueryError as error:
                self.run.report.fail(f'{site.name}/{query.name}: "sparql": {error}')
                self.run.given_up.add(name)
        return self._sizes[name] - before

    def following(
        self, answers: Sequence[Answered], links: Sequence[tuple[PageRequest, int]], changes: Sequence[Change]
    ) -> list[Request]:
        """Return the requests that a batch leads to: for its detail links, and for the entities that it changed."""
        planned: list[Request] = []
        by_class: dict[str, list[Change]] = {}
        for change in changes:
            for class_name in change.after.classes if change.after else ():
                by_class.setdefault(class_name, []).append(change)
        depths = {
            one.entity: answer.request.depth + 1
            for answer in sorted(answers, key=lambda answer: -answer.request.depth)
            for prepared in answer.pages
            for one in prepared.observations
        }
        with self.run.store.snapshot() as view:
            for site, query in self.run.queries():
                if entities := _newly_askable(query, by_class, view):
                    asked = askings(query, view, self.run.select, entities)
                    planned += self._requests(site, query, asked, lambda subjects: depths.get(subjects[0].id, 0))
        planned += [self._askers[link.site, link.query].link_to_store(link, depth) for link, depth in links]
        return list(filter(self._has_room, planned))

    def _requests(
        self, site: Site, query: Query, asked: Iterable[Asking], depth_of: Callable[[Sequence[Entity]], int]
    ) -> Iterator[Request]:
        for asking in asked:
            try:
                yield self._askers[site.name, query.name].to_store(asking, depth_of(asking[1]))
            except PageError as error:
                self.run.report.note(f"{site.name}/{query.name} cannot ask about every entity: {error}")

    def _has_room(self, request: Request) -> bool:
        site = self.run.sites[request.site]
        if self._is_full(site, site.queries[request.query]):
            return False
        self._sizes[request.site, request.query] += 1
        return True

    def _is_full(self, site: Site, query: Query) -> bool:
        if self._sizes[site.name, query.name] < query.max_requests:
            return False
        self.run.report.note(
            f'{site.name}/{query.name} has reached "max_requests" ({query.max_requests}), and grows no further.'
        )
        return True


def _newly_askable(query: Query, by_class: Mapping[str, Sequence[Change]], view: View) -> list[Entity]:
    if len(query.entities) != 1:
        return []
    [wanted] = query.entities.values()
    changes = chain.from_iterable(found for name, found in by_class.items() if view.schema.classes[name].is_a(wanted))
    return [
        after
        for before, after in changes
        if after
        and (
            before is None
            or list(before.classes) != list(after.classes)
            or any(before.facts.get(one.name) != after.facts.get(one.name) for one in query.placeholders)
        )
    ]
