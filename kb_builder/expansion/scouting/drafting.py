"""A site config from one URL: ask its search forms for nonsense and for known entities, and follow the answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

import yaml

from kb_builder.discovery.senses import Known
from kb_builder.errors import ConfigError, PageError
from kb_builder.expansion.reading import texts_of
from kb_builder.expansion.scouting.classes import Content, Judge
from kb_builder.expansion.scouting.leads import keys_in, leads, link_guesses
from kb_builder.expansion.scouting.searches import Guess, form_guesses, path_of, search_forms
from kb_builder.model import Page
from kb_builder.ontology.schema import Schema
from kb_builder.pages.notices import Notice, notice_in
from kb_builder.pages.text import tidy
from kb_builder.pages.tree import Document, parse
from kb_builder.sites.config import VERSION, Query, Site
from kb_builder.sites.fetching import Fetcher
from kb_builder.sites.forms import Form
from kb_builder.sites.links import links_of
from kb_builder.sites.paging import says_nothing_found
from kb_builder.sites.requests import make_request
from kb_builder.sites.urls import origin_of

NONSENSE = ("qzxvkwj", "jwkvxzq")
SAMPLES = 3
MAX_FORMS = 4
MAX_QUERIES = 8

_TRIAL = "trial"


@dataclass(frozen=True)
class Find:
    """A query that gave records."""

    name: str
    query: dict[str, Any]
    pages: Sequence[Document]
    content: Content
    asked: str | None = None


@dataclass
class Scout:
    site: Site
    fetcher: Fetcher
    home: Document
    schema: Schema
    known: dict[tuple[str, str], set[str]]
    class_names: Sequence[str]
    tell: Callable[[str], object]
    finds: dict[str, Find] = field(default_factory=dict)
    furniture: list[Document] = field(default_factory=list)
    """Pages that show the site's menus and adverts, and no records."""

    async def explore(self) -> None:
        """Try the search forms; failing those, the page's own URL, its records, and its links."""
        site, home = self.site, self.home
        forms = [form for form in search_forms(home.page) if site.allows(form.action)][:MAX_FORMS]
        silent = [form for form in forms if not await self._search(form)]
        # What one form has found may be what another one searches for.
        for form in silent if self.finds else ():
            await self._search(form)
        if self.finds or await self._keep_best(link_guesses(site, [home.page.source], self.schema, self.known)):
            return
        if (content := self._content([home], None)).explained >= 2:
            await self._keep(Find("start", {"url": path_of(home.page.source)}, [home], content))
        elif not await self._keep_best(
            link_guesses(site, list(filter(site.allows, links_of(home))), self.schema, self.known)
        ):
            raise ConfigError(self._why_nothing(forms), home.page.source)

    def _why_nothing(self, forms: list[Form]) -> str:
        if not forms:
            return "The page has neither a search form nor records that the ontology knows. Give a page that has."
        if not any(self.known.values()):
            return "The base has no entity to ask the search form for. Add one that the site knows, with: seed."
        return "The search form gave no records for entities in the base. Seed one that the site knows."

    async def _search(self, form: Form) -> bool:
        for guesses in form_guesses(form, self.home.page, self.site.encoding, self.schema, self.known):
            if await self._keep_best(guesses):
                return True
        return False

    async def _keep_best(self, guesses: Sequence[Guess]) -> bool:
        """A city and its station share a name, so prefer the class that the answers themselves speak of."""
        finds: list[Find] = []
        for guess in guesses:
            if find := await self._try(guess, finds):
                if any(find.asked == class_name for class_name, _ in keys_in(find.content.records, self.schema)):
                    finds = [find]
                    break
                finds.append(find)
        if finds:
            await self._keep(max(finds, key=lambda find: len(find.pages)))
        return bool(finds)

    async def _try(self, guess: Guess, earlier: Sequence[Find]) -> Find | None:
        nothing = await self._ask(guess.query, dict(zip(guess.rows[0], NONSENSE, strict=False)))
        self.furniture = [nothing] if nothing else self.furniture
        pages = []
        for row in guess.rows:
            self.tell(f'Asking {guess.query["url"].partition("?")[0]} about "{", ".join(row.values())}".')
            page, words = await self._ask(guess.query, row), (*row.values(), *NONSENSE)
            if page and (not nothing or _texts_without(page, words) - _texts_without(nothing, words)):
                pages.append(page)
            if len(pages) == SAMPLES:
                break
        same = (find.content for find in earlier if list(map(texts_of, find.pages)) == list(map(texts_of, pages)))
        content = next(same, None) or self._content(pages, guess.class_name)
        if not content.classes:
            return None
        said = _words_for_nothing(nothing, [self.home, *pages]) if nothing else None
        query = guess.query | ({"nothing_found": said} if said else {})
        return Find(f"by_{guess.class_name.lower()}", query, pages, content, guess.class_name)

    async def _keep(self, find: Find) -> None:
        name = find.name if find.name not in self.finds else f"{find.name}_{len(self.finds) + 1}"
        self.finds[name] = find
        self.tell(f"{find.query['url']} gives {' and '.join(find.content.classes)}.")
        for held, texts in keys_in(find.content.records, self.schema).items():
            self.known.setdefault(held, set()).update(texts)
        for lead in leads(self.site, find.pages, find.content.records, self.schema):
            same = (_script(one.query) == _script({"url": lead.url}) for one in self.finds.values())
            if any(same) or len(self.finds) >= MAX_QUERIES:
                continue
            self.tell(f"Following the links to {lead.url}.")
            pages = [page for url in lead.samples[:SAMPLES] if (page := await self._ask({"url": url}, {}))]
            if (content := self._content(pages, lead.class_name)).classes:
                query = {"url": lead.url} if lead.is_template else {"linked_from": name, "url": lead.url}
                await self._keep(Find(lead.class_name.lower(), query, pages, content, lead.class_name))

    def _content(self, pages: Sequence[Document], asked: str | None) -> Content:
        judge = Judge(self.schema, self.known, self.class_names)
        return judge.content(pages, self.furniture, asked) if pages else Content()

    async def _ask(self, written: dict[str, Any], bindings: dict[str, str]) -> Document | None:
        query = self.site.queries[_TRIAL] = Query.model_construct(name=_TRIAL, **written)
        try:
            page = (await self.fetcher.fetch(make_request(self.site, query, bindings))).page
            return parse(page) if page else None
        except PageError as error:
            self.tell(str(error))
            return None


def _script(query: dict[str, Any]) -> tuple[str, set[str]]:
    """Return the path and the names of the fields, which a form and a link to its answer have in common."""
    path, _, fields = query["url"].partition("?")
    asked = [name for name, value in (*parse_qsl(fields), *query.get("form", {}).items()) if set(value) & set("{*")]
    return re.sub(r"\{.*?\}", "*", path), set(asked)


def _texts_without(page: Document, words: Sequence[str]) -> set[str]:
    """Return the page's texts, cut where they repeat what was asked."""
    pattern = re.compile("|".join(map(re.escape, words)), re.I)
    return {
        piece for text in texts_of(page) for part in pattern.split(text) if (piece := tidy(part).strip("\"“”'‘’「」 "))
    }


def _words_for_nothing(nothing: Document, others: Sequence[Document]) -> str | None:
    own = [
        text
        for text in _texts_without(nothing, NONSENSE)
        if 4 <= len(text) <= 120 and not any(says_nothing_found(_query_saying(text), page) for page in others)
    ]
    # Among many texts of its own, one that does not say so may be a suggestion, and turn up beside real answers.
    sure = [text for text in own if notice_in([text]) is Notice.NOTHING_FOUND]
    return max(sorted(sure or own * (len(own) <= 2)), key=len, default=None)


def _query_saying(words: str) -> Query:
    return Query.model_construct(nothing_found=words)


async def draft_config(
    home: Page, schema: Schema, known: Known, class_names: Sequence[str], rate: float, tell: Callable[[str], object]
) -> str:
    """Return the text of a config, or raise ConfigError if the site gave no records."""
    settings: dict[str, Any] = {
        "version": VERSION,
        "base_url": origin_of(home.source),
        "rate": int(rate) if rate == int(rate) else rate,
    }
    if not home.charset.startswith("utf"):
        settings["encoding"] = home.charset
    site = Site(name="new", **settings)
    async with Fetcher([site]) as fetcher:
        fetcher.pace(site.host).pause(1 / rate)
        values = {held: set(texts) for held, texts in known.items()}
        scout = Scout(site, fetcher, parse(home), schema, values, class_names, tell)
        await scout.explore()
    queries = {name: {**find.query, "extract": find.content.classes} for name, find in scout.finds.items()}
    return yaml.dump(
        {**settings, "queries": queries}, Dumper=_ConfigDumper, allow_unicode=True, sort_keys=False, width=1000
    )


class _ConfigDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


_ConfigDumper.add_representer(
    tuple, lambda dumper, names: dumper.represent_sequence("tag:yaml.org,2002:seq", names, True)
)
