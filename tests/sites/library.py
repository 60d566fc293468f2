"""A small domain, and site configs for it."""

from functools import cache
from pathlib import Path

import yaml

from kb_builder.ontology.load import load_schema
from kb_builder.sites.load import parse_site
from kb_builder.sites.requests import make_request

FIXTURES = Path(__file__).with_name("fixtures")
BASE = "http://127.0.0.1:8000"


@cache
def schema():
    return load_schema([FIXTURES / "library.ttl"])


def read(text, name="library"):
    return parse_site(text, Path(f"{name}.yaml"), schema())


def config(base_url=BASE, url="/", query=None, **settings):
    queries = {"books": {"url": url, "extract": ["Book"], **(query or {})}, **settings.pop("queries", {})}
    return yaml.safe_dump({"base_url": base_url, "rate": 10000, **settings, "queries": queries}, sort_keys=False)


def site_at(*args, name="library", **options):
    return read(config(*args, **options), name)


def request_of(site, name=None):
    return make_request(site, site.queries["books"], {"Author.name": name})
