"""Growing the base from its sites, and reading their archived pages again."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from kb_builder.errors import ConfigError, KbError, did_you_mean
from kb_builder.expansion.report import Report
from kb_builder.workspace.answering import Answering

if TYPE_CHECKING:
    from kb_builder.expansion.run import Options, Run
    from kb_builder.wrappers.language import Wrapper

Progress = Callable[[Report], None]


class Growing(Answering):
    def expand(
        self,
        refresh: bool = False,
        max_pages: int | None = None,
        *,
        sites: Collection[str] | None = None,
        seconds: float | None = None,
        stop: threading.Event | None = None,
        progress: Progress | None = None,
        wait: bool = True,
        processes: int | None = None,
    ) -> Report:
        """Run the loop until nothing is due. Requests that fail are in the report, and stay due.

        `refresh` makes every known request due. Setting `stop` ends the run cleanly, from any thread. Without `wait`,
        hosts that another process is working on are left to it. `processes=0` reads every page in this process.
        """
        from kb_builder.expansion.loop import expand
        from kb_builder.expansion.run import Options
        from kb_builder.sites.fetching import run as run_async

        with self.expanding(refresh, sites, Options(max_pages, seconds, stop, progress, wait, processes)) as run:
            run_async(expand(run))
        return run.report

    def reextract(
        self,
        *,
        classes: Collection[str] | None = None,
        stop: threading.Event | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """Read every archived page again with today's ontology, site configs and wrappers. Nothing is fetched.

        With `classes`, only the queries that extract one, or whose config or wrapper file has changed, are read.
        """
        from kb_builder.expansion.rereading import reextract
        from kb_builder.expansion.run import Options
        from kb_builder.sites.fetching import run as run_async

        with self._recorded("reextract", self.open_run(None, Options(stop=stop, progress=progress))) as run:
            run_async(reextract(run, classes))
        return run.report

    def adopt_wrapper(self, site: str, query: str, wrapper: "Wrapper", reason: str) -> Report:
        """Make this a query's wrapper, or write it to the file that the query names, and read its pages again."""
        from kb_builder.expansion.rereading import adopt
        from kb_builder.expansion.run import Options
        from kb_builder.files.saving import replace_file
        from kb_builder.sites.fetching import run as run_async
        from kb_builder.wrappers.yaml_form import dump_wrapper, parse_wrapper

        run = self.open_run([site], Options())
        queries = run.sites[site].queries
        if query not in queries:
            raise ConfigError(f'The site {site} has no query "{query}".{did_you_mean(query, queries)}')
        checked = parse_wrapper(text := dump_wrapper(wrapper), schema=self.schema)
        if file := queries[query].wrapper:
            replace_file(self.root / file, text.encode())
            run.files = {(site, query): checked}
        with self._recorded("reextract", run):
            run_async(adopt(run, site, query, checked, reason))
        return run.report

    @contextmanager
    def expanding(self, refresh: bool, sites: Collection[str] | None, options: "Options") -> Iterator["Run"]:
        """Begin a run and make its first requests due. It is recorded as ended when the block is left."""
        from kb_builder.expansion.planning import Planner
        from kb_builder.sites.fetching import Fetcher

        run = self.open_run(sites, options)
        if not run.sites:
            raise ConfigError("There is no site config here. Add one, as NAME.yaml.", self.root / "site_configs")
        Fetcher(run.sites.values())  # A missing secret or browser must show before anything is stored.
        with self._recorded("expand", run):
            Planner(run).refresh(everything=refresh)
            yield run

    def open_run(self, sites: Collection[str] | None, options: "Options", joining: int | None = None) -> "Run":
        """Read and check the site configs and their wrapper files, for a new run or one that began elsewhere."""
        from kb_builder.expansion.run import Run
        from kb_builder.sites.load import load_sites
        from kb_builder.wrappers.yaml_form import load_wrapper

        store, folder = self.store, self.root / "site_configs"
        schema = store.rules.schema
        configs = load_sites(folder, schema)
        for name in set(sites or ()) - configs.keys():
            raise ConfigError(f'There is no site "{name}".{did_you_mean(name, configs)}', folder)
        chosen = {name: site for name, site in configs.items() if sites is None or name in sites}
        files = {
            (site.name, query.name): load_wrapper(self.root / query.wrapper, schema)
            for site in chosen.values()
            for query in site.queries.values()
            if query.wrapper
        }
        store.set_priorities({name: site.priority for name, site in configs.items()})
        report = Report(joining or 0)
        return Run(store, chosen, files, lambda text: self.sparql(text).texts(), report, options, joining is not None)

    @contextmanager
    def _recorded(self, kind: str, run: "Run") -> Iterator["Run"]:
        from kb_builder.expansion.planning import Planner

        run.report.run = run.store.runs.start(kind)
        try:
            Planner(run).plan()
            yield run
        except BaseException as error:
            run.report.fail(str(error) or type(error).__name__)
            with suppress(KbError):
                run.finish()
            raise
        run.finish()
