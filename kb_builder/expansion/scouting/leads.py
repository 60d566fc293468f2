"""How a site's records link to pages of their own."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import unquote_plus

from kb_builder.discovery.senses import Known
from kb_builder.expansion.scouting.searches import GUESSES, VALUES, Guess, path_of
from kb_builder.model import Record
from kb_builder.ontology.schema import Schema
from kb_builder.pages.text import text_of
from kb_builder.pages.tree import Document
from kb_builder.sites.config import Site
from kb_builder.sites.urls import absolute

_STEP = re.compile(r"[^/?&=]+")
_EXTENSION = re.compile(r"\.[a-z]{2,5}$")


@dataclass(frozen=True)
class Lead:
    class_name: str
    url: str
    """A template if the entity's key is in its URL, else a pattern for `linked_from`."""
    samples: Sequence[str]

    @property
    def is_template(self) -> bool:
        return "{" in self.url


def keys_in(records: Sequence[Record], schema: Schema) -> dict[tuple[str, str], list[str]]:
    """Return, by class and property, the keys of the entities that the records are or link to."""
    keys: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for record in records:
        of = schema.classes[record.class_name]
        for name, texts in record.raw.items():
            named = schema.classes.get(of.properties[name].target or "") or (of if of.key == (name,) else None)
            if named and len(named.key) == 1:
                keys[named.name, named.key[0]].update(dict.fromkeys(texts))
    return {held: list(texts) for held, texts in keys.items()}


def leads(site: Site, pages: Sequence[Document], records: Sequence[Record], schema: Schema) -> Iterator[Lead]:
    """Yield a lead for each class most of whose entities on these pages are linked."""
    links = _links(site, pages)
    for held, keys in keys_in(records, schema).items():
        template, urls = _best_template({url for url, _ in links}, set(keys), held, site.encoding)
        named = sorted({url for url, text in links if text in keys})
        if len(urls) >= 0.8 * len(keys):
            yield Lead(held[0], template, sorted(urls.values()))
        elif len(named) >= max(2, len(keys) / 2) and (pattern := _pattern([path_of(url) for url in named])):
            yield Lead(held[0], pattern, named)


def link_guesses(site: Site, urls: Collection[str], schema: Schema, known: Known) -> list[Guess]:
    """A URL that holds the key of a known entity may do for the others of its class."""
    found = [
        (held, *_best_template(urls, set(keys), held, site.encoding))
        for held, keys in known.items()
        if schema.classes[held[0]].key == held[1:]
    ]
    found.sort(key=lambda one: (len(one[2]), schema.classes[one[0][0]].key_declared), reverse=True)
    return [
        Guess({"url": template}, held[0], [{".".join(held): key} for key in tried[:VALUES]])
        for held, template, keys in found[:GUESSES]
        if keys and (tried := [*sorted(keys), *sorted(set(known[held]) - keys.keys())])
    ]


def _links(site: Site, pages: Sequence[Document]) -> set[tuple[str, str]]:
    return {
        (url, text_of(link))
        for page in pages
        for link in page.root.iter("a")
        if (url := absolute(link.get("href", ""), page.base_url or "", page.page.charset))
        and site.allows(url)
        and url != page.page.source
    }


def _best_template(
    urls: Collection[str], keys: set[str], held: tuple[str, str], encoding: str
) -> tuple[str, dict[str, str]]:
    """Return the template that most of the keys stand in, and each one's URL."""
    templates: dict[str, dict[str, str]] = defaultdict(dict)
    for url in urls:
        path = path_of(url)
        for step in _STEP.finditer(path):
            before = path[: step.start()]
            for written in {step[0], _EXTENSION.sub("", step[0])}:
                if (key := unquote_plus(written, encoding if "?" in before else "utf-8")) in keys:
                    templates[f"{before}{{{'.'.join(held)}}}{path[step.start() + len(written) :]}"][key] = url
    best = max(sorted(templates), key=lambda template: len(templates[template]), default="")
    return best, templates[best]


def _common_start(texts: list[str]) -> str:
    columns = zip(*texts, strict=False)
    return "".join(letters[0] for letters in takewhile(lambda letters: len(set(letters)) == 1, columns))


def _pattern(paths: list[str]) -> str | None:
    """Keep the whole steps that the paths begin and end with. Return None if that would fit any link."""
    start = re.sub(r"[^/?=_-]*$", "", _common_start(paths))
    end = re.sub(r"^[^/.&]*", "", _common_start([path[len(start) :][::-1] for path in paths])[::-1])
    return f"{start}*{end}" if len(start) > 1 or len(end) > 6 else None
