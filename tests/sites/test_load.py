import pickle
import re
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.errors import ConfigError, PageError
from kb_builder.sites.load import load_site, load_sites
from kb_builder.sites.requests import make_request
from tests.sites.library import FIXTURES, config, read, schema

VERSION_1 = (FIXTURES / "version-1.yaml").read_text(encoding="utf-8")


def test_a_config_of_version_1_still_opens():
    site = load_site(FIXTURES / "version-1.yaml", schema())
    search, book, together, _ = site.queries.values()
    assert (site.name, site.rate, site.priority, site.timeout) == ("version-1", 0.5, 5, timedelta(seconds=10))
    assert (search.refresh, book.refresh) == (timedelta(minutes=90), timedelta(days=7))
    assert (search.render, book.render, search.leads_to) == (False, True, ("book",))
    assert search.set_values("Book", {"Author.name": "Ann"}) == {"shelf": "007", "author": "Ann"}
    assert search.labels == {"篇幅": "pages", "名称": None}
    assert together.entities == {"first": "Author", "second": "Author"}
    assert pickle.loads(pickle.dumps(site)) == site


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{first:Author.name}", "{first:Author.nmae}", 'Author has no property "nmae". Did you mean "name"?'),
        ("{first:Author.name}", "{first:Autor.name}", 'Did you mean "Author"?'),
        ("{first:Author.name}", "{name}", '"{name}" is not a placeholder'),
        ("{second:Author.name}", "{second:Author.name", "is not a placeholder"),
        ("{second:Author.name}", "{first:Book.title}", '"first" already stands for'),
        ("extract: [Book]", "extract: [Boko]", 'Did you mean "Book"?'),
        ("extract: [Book]", "extarct: [Book]", 'Did you mean "extract"?'),
        ('shelf: "007"', "shelve: x", 'Did you mean "shelf"?'),
        ('shelf: "007"', "shelf: ${KEY}", "cannot hold ${KEY}"),
        ("篇幅: pages", "篇幅: page", 'Did you mean "pages"?'),
        ("{?title}", "{?titel}", 'Did you mean "title"?'),
        ("linked_from: by_author", "linked_from: by_autor", 'Did you mean "by_author"?'),
        ("rate: 0.5", "rate: 0", '"rate" should be greater'),
        ("rate: 0.5", "rate: 0,5", '"rate" should be a number'),
        ("rate: 0.5", "rate: nan", '"rate" should be greater'),
        ("encoding: gbk", "encoding: klingon", 'no encoding "klingon"'),
        ("locale: zh-CN", "locale: chinese", 'no locale "chinese"'),
        ("refresh: 7d", "refresh: 7 moons", "not a length of time"),
        ("30 3 * * 1-5", "61 3 * * *", "not a cron line"),
        ("30 3 * * 1-5", "0 0 30 2 *", "never comes"),
        ("version: 1", "version: 2", "Upgrade kb-builder"),
        ("base_url: http://", "base_url: ", "should be an address"),
        ("base_url: http://", "base_url: http://me:word@", "Keep passwords out"),
        ("url: /together", "url: file:///together", "http or https"),
    ],
)
def test_a_mistake_is_told_with_its_line(old, new, message):
    line = VERSION_1[: VERSION_1.index(old)].count("\n") + 1
    with pytest.raises(ConfigError, match=rf"^library.yaml:{line}: .*{re.escape(message)}"):
        read(VERSION_1.replace(old, new, 1))


def test_a_config_may_be_typed_loosely():
    query = read(
        "base_url: http://127.0.0.1:8000/\nheaders:\nqueries:\n q:\n  url: s\n  extract: Book，Author\n"
        "  form:\n   a: {Author.name}\n   b:\n   c: no\n"
    ).queries["q"]
    assert (query.extract, query.form) == (("Book", "Author"), {"a": "{Author.name}", "b": "", "c": "no"})


def test_a_config_is_read_as_unicode_or_refused(tmp_path):
    path = tmp_path / "library.yaml"
    for encoding in ("utf-8-sig", "utf-16"):
        path.write_text(VERSION_1, encoding, newline="\r\n")
        assert load_site(path, schema()) == read(VERSION_1)
    path.write_text(VERSION_1, "gbk")
    with pytest.raises(ConfigError, match=r"library.yaml:43: .* Save it as UTF-8"):
        load_site(path, schema())


def test_a_folder_gives_its_yaml_files_by_name(tmp_path):
    for name in ("a.yaml", "b.YML", ".a.yaml", "a.yaml~", "notes.txt"):
        (tmp_path / name).write_text(config())
    assert list(load_sites(tmp_path, schema())) == ["a", "b"]
    (tmp_path / "a.yml").write_text(config())
    with pytest.raises(ConfigError, match="same name"):
        load_sites(tmp_path, schema())


JUNK = st.text(max_size=4) | st.sampled_from(
    [*"{}[]:,&*!|>%@#$?/\\\"'\t\n -", "{page}", "${A}", "<<: ", "9" * 30, ": "]
)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, len(VERSION_1)), st.integers(0, 12), JUNK), min_size=1, max_size=3))
def test_a_damaged_config_is_refused_in_words_or_works(edits):
    text = VERSION_1
    for at, length, junk in edits:
        text = text[:at] + junk + text[at + length :]
    try:
        site = read(text)
    except ConfigError as error:
        assert re.match(r"library.yaml(:\d+)?: \S", str(error))
        return
    for query in site.queries.values():
        with suppress(PageError):
            assert site.allows(make_request(site, query, {one.text: "x" for one in query.placeholders}).url)
