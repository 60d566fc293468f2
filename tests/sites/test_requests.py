from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.errors import ConfigError, PageError
from kb_builder.sites.requests import make_request
from tests.sites.library import BASE, request_of, site_at


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("/s?q={Author.name}", "北京", "/s?q=%B1%B1%BE%A9"),
        ("/s?q={Author.name}", "a&b/c#d e+", "/s?q=a%26b%2Fc%23d%20e%2B"),
        ("/s?q={Author.name}", "${KEY}{page}", "/s?q=%24%7BKEY%7D%7Bpage%7D"),
        ("/北/{Author.name}?t=北&u=%20", "京", "/%E5%8C%97/%E4%BA%AC?t=%B1%B1&u=%20"),
        ('s?f={"a":"{Author.name}"}', "x", "/s?f=%7B%22a%22:%22x%22%7D"),
        ("/s?key=${KEY}&p={page}", "", "/s?key=${KEY}&p={page}"),
    ],
)
def test_a_template_is_filled_as_a_browser_would(template, value, expected):
    assert request_of(site_at(url=template, encoding="gbk"), value).url == BASE + expected


@pytest.mark.parametrize("url", ["/find", "find", "/app/find", f"{BASE}/app/find"])
def test_paths_go_under_the_base(url):
    assert request_of(site_at(f"{BASE}/app/", url)).url == f"{BASE}/app/find"


def test_a_value_cannot_climb_out_of_its_folder():
    with pytest.raises(PageError, match="cannot stand in the path"):
        request_of(site_at(url="/a/{Author.name}/b"), "..")


def test_a_whole_url_is_taken_as_it_is_but_only_on_the_sites_hosts():
    site = site_at(url="{Book.link}")

    def url_for(link):
        return make_request(site, site.queries["books"], {"Book.link": link}).url

    assert url_for(f"{BASE}/b?id=1&x=${{KEY}}#top") == f"{BASE}/b?id=1&x=$%7BKEY%7D"
    for link in ("http://127.0.0.1:8001/b", f"{BASE}@127.0.0.1:8001/", f"{BASE}\\@127.0.0.1:8001", "file:///b"):
        with pytest.raises(PageError):
            url_for(link)


def test_hosts_are_matched_whole():
    site = site_at("http://books.test", hosts=["*.shelf.test", "https://Other.test/", "[::1]:81"])
    allowed = ["https://BOOKS.test:443/", "http://a.shelf.test/", "http://other.test/x", "http://[::1]:81/"]
    refused = [
        "http://books.test:81/",
        "http://books.test.x.test/",
        "http://ashelf.test/",
        "http://x.test/a.shelf.test",
    ]
    assert [url for url in allowed + refused if site.allows(url)] == allowed


SEARCH = site_at(
    url="/s/x{Author.name}?q={Author.name}&z=1", query={"form": {"f": "{Author.name}"}}, encoding="gb18030"
)


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Co"]), min_size=1))
def test_any_value_stays_one_value(value):
    request = request_of(SEARCH, value)
    parts = urlsplit(request.url)
    assert [unquote(step) for step in parts.path.split("/")] == ["", "s", f"x{value}"]
    assert parse_qs(parts.query, encoding="gb18030") == {"q": [value], "z": ["1"]}
    assert parse_qs(request.body, encoding="gb18030") == {"f": [value]}


PIECES = [*"{}$?/:#@%.[]\\ \n北", "Author", "name", "{Author.name}", "{page}", "${K}", "http://", "127.0.0.1:8000"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_template_is_refused_in_words_or_gives_a_clean_url(template):
    try:
        site = site_at(url=template)
        url = request_of(site, "a b").url
    except (ConfigError, PageError):
        return
    assert site.allows(url)
    assert not set(url) & set(" \n\\")
