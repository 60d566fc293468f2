"""Adding and trying sites, and expanding unattended: on a schedule, and on many machines."""

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb_builder.errors import ConfigError, did_you_mean
from kb_builder.expansion.report import Report
from kb_builder.workspace.growing import Growing, Progress

if TYPE_CHECKING:
    from kb_builder.expansion.schedule import ScheduledRun
    from kb_builder.expansion.scouting.trials import Probe
    from kb_builder.sites.config import Site


@dataclass(frozen=True)
class TriedRequest:
    """One request of a site config, and what it gave."""

    query: str
    request: str | None
    """The method, URL and form. None if the query has nothing to ask about, or no request could be made."""
    records: Sequence[dict[str, Any]] = ()
    next_page: str | None = None
    unknown_titles: Sequence[str] = ()
    error: str | None = None


class Operating(Growing):
    def sites(self) -> dict[str, "Site"]:
        """Read and check the site configs."""
        from kb_builder.sites.load import load_sites

        return load_sites(self.root / "site_configs", self.schema)

    def add_site(
        self,
        url: str,
        name: str | None = None,
        *,
        classes: Sequence[str] | None = None,
        rate: float = 1,
        tell: Callable[[str], object] = lambda _: None,
    ) -> Path:
        """Write a site config for the page's search form or list, and return its path. `tell` hears of each step."""
        from kb_builder.expansion.scouting.drafting import draft_config
        from kb_builder.sites.fetching import fetch_page
        from kb_builder.sites.fetching import run as run_async
        from kb_builder.sites.load import new_config_path

        schema = self.schema
        path = new_config_path(self.root / "site_configs", url, name)
        if not 0.001 <= rate <= 1e9:
            raise ConfigError("The rate should be from 0.001 to 1,000,000,000 requests a second.")
        listed = schema.listed_classes()
        wanted = [schema.class_named(one).name for one in classes or listed]
        with self.store.snapshot() as view:
            known = view.known_values(listed)
        text = run_async(draft_config(fetch_page(url), schema, known, wanted, rate, tell))
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        return path

    def try_site(self, name: str, query: str | None = None, requests: int = 2) -> list[TriedRequest]:
        """Fetch the first page of each query's first few requests. Nothing is stored."""
        from kb_builder.expansion.planning import askings
        from kb_builder.expansion.scouting.trials import Tester
        from kb_builder.sites.fetching import run as run_async
        from kb_builder.sites.load import config_path, load_site
        from kb_builder.wrappers.yaml_form import load_wrapper

        schema = self.schema
        site = load_site(config_path(self.root / "site_configs", name), schema)
        with suppress(ConfigError):  # Its neighbours set its pace, but a mistake in one need not stop this test.
            site = self.sites()[site.name]
        if query is not None and query not in site.queries:
            raise ConfigError(f'The site {site.name} has no query "{query}".{did_you_mean(query, site.queries)}')
        chosen = site.queries_for(query)
        files = {one.name: load_wrapper(self.root / one.wrapper, schema) for one in chosen if one.wrapper}
        with self.store.snapshot() as view:
            known = view.known_values(list(schema.classes))
            asked = {one.name: askings(one, view, lambda text: self.sparql(text).texts()) for one in chosen}
            stored = {name: [bindings for bindings, _ in islice(found, requests)] for name, found in asked.items()}
        probes = run_async(Tester(site, schema, known, files, stored, requests).probes(chosen))
        return [self._trial(site, probe) for probe in probes]

    def _trial(self, site: "Site", probe: "Probe") -> TriedRequest:
        from kb_builder.workspace.reading import PageResult

        request = probe.request.shown(probe.query) if probe.request else None
        if probe.document is None or probe.extraction is None:
            return TriedRequest(probe.query.name, request, error=probe.error)
        result = PageResult(
            probe.document, probe.extraction, self.schema, None, probe.document.page.source, site.locale
        )
        titles = list(dict.fromkeys(title.text for title in probe.extraction.unmapped))
        following = probe.following.shown(probe.query) if probe.following else None
        return TriedRequest(probe.query.name, request, list(result.rows()), following, titles)

    def next_runs(self) -> list["ScheduledRun"]:
        """Return when each site that has a schedule is next due, the soonest first."""
        from kb_builder.expansion.schedule import next_run

        runs = [next_run(self.store, site, site.schedule) for site in self.sites().values() if site.schedule]
        return sorted(runs, key=lambda run: run.at)

    def configure_site(self, name: str, *, schedule: str | None, locale: str | None) -> None:
        """Write these settings into the site's config, keeping its comments. None takes one out."""
        from kb_builder.sites.editing import save_settings
        from kb_builder.sites.load import config_path

        path = config_path(self.root / "site_configs", name)
        save_settings(path, self.schema, {"schedule": schedule, "locale": locale})

    def schedule(self, stop: threading.Event, every: str | None = None, broker: str | None = None) -> None:
        """Expand each site on its schedule, or else `every` so often, until `stop` is set.

        With a `broker`, workers do the fetching. Events go to the logger "kb_builder.events".
        """
        from kb_builder.expansion.schedule import Scheduler
        from kb_builder.sites.timing import checked_schedule

        try:
            every = every and checked_schedule(every)
        except ValueError as error:
            raise ConfigError(str(error)) from None
        # Sites run side by side, so none starts processes of its own.
        expand = partial(self.expand_on_workers, broker) if broker else partial(self.expand, processes=0)
        Scheduler(lambda: self.store, self.sites, lambda name: expand(sites=[name], stop=stop), stop, every).run()

    def expand_on_workers(
        self,
        broker: str,
        refresh: bool = False,
        max_pages: int | None = None,
        *,
        sites: Collection[str] | None = None,
        stop: threading.Event | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Do as `expand` does, but have the workers at the Redis URL fetch and read the pages."""
        from kb_builder.expansion.run import Options
        from kb_builder.expansion.workers.broker import connected, send_batch
        from kb_builder.expansion.workers.dispatch import Dispatcher

        options = Options(max_pages, stop=stop, progress=progress)
        with connected(broker) as app, self.expanding(refresh, sites, options) as run:
            Dispatcher(run, partial(send_batch, app)).dispatch()
        return run.report

    def work(self, broker: str, concurrency: int = 16) -> None:
        """Be a worker on up to `concurrency` sites at once, until SIGTERM or SIGINT. Call it in the main thread."""
        from kb_builder.expansion.workers.batches import work_batch
        from kb_builder.expansion.workers.broker import connected, serve

        self.sites()
        with connected(broker) as app:
            serve(app, lambda *message: work_batch(self.store, self.open_run, *message), concurrency)
