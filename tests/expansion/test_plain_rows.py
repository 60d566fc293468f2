from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.expansion.framing import framed
from kb_builder.expansion.reading import Recipe, extracted
from kb_builder.model import Page
from kb_builder.pages.tree import parse
from kb_builder.sites.config import Query, Site
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.yaml_form import parse_wrapper
from tests.expansion.library import books, listing

HEAD = "<tr><th>Title</th><th>Price</th><th>Shelf</th></tr>"
BY_COLUMN = "title: {column: Title}, price: {column: Price, before: net}"


def row(title, price="5 net", shelf="A", opening='<tr class="r1">'):
    return f'{opening}\n<td> <a href="/b?id={len(title)}&amp;x">{title}</a></td><td>{price}</td><td>{shelf}</td></tr>\n'


def rows(count, first=0):
    return "".join(row(f"Book {n}", f"{n} net", opening=f'<tr class="r{n % 2}">') for n in range(first, first + count))


def page_of(content, after="", encoding="utf-8"):
    body = f"<html><body><h1>Books</h1><table>{HEAD}{content}</table>{after}</body></html>"
    return Page("http://a.test/", body.encode(encoding), encoding)


SAMPLES = [page_of(rows(5, n)) for n in range(3)]


def recipe_for(fields=BY_COLUMN, records="//table/*/tr", more="", samples=SAMPLES, **settings):
    query = Query.model_construct(name="books", url="/", extract=("Book",), **settings)
    site = Site.model_construct(name="shop", base_url="http://a.test", queries={"books": query})
    wrapper = parse_wrapper(f'rules: [{{class: Book, records: "{records}", fields: {{{fields}}}}}, {more}]')
    return framed(Recipe(None, site, query, wrapper, None), samples)


RECIPE = recipe_for()


def is_read_from_lifted_rows(page, recipe=RECIPE):
    """Either the page gives what it gives when parsed whole, or it gives nothing, and so is parsed whole."""
    document = recipe.frame.parse(page)
    found = extracted(recipe, document)
    assert not found.records or found == apply_wrapper(recipe.wrapper, parse(page))
    return bool(found.records and document.lifted)


def test_only_the_first_and_last_of_a_run_are_parsed():
    page = page_of(rows(40))
    assert len(RECIPE.frame.parse(page).root.findall(".//tr")) == 3
    assert is_read_from_lifted_rows(page)


PIECES = ["a", "乾", " ", "\n", "\r", "\v", "\u200b", "\ufffe", "&", "&amp;", "&nbsp;", "&#11;", "&lt;", ">", "--"]
TEXTS = st.lists(st.sampled_from([*PIECES, "<b>", "<!--", "</td>", "net", "Total", "Title"]), max_size=4).map("".join)


@given(st.lists(st.tuples(TEXTS, TEXTS, TEXTS), max_size=4), st.sampled_from(["utf-8", "gb18030"]))
def test_any_texts_read_as_they_do_when_parsed(cells, encoding):
    page = page_of(rows(2) + "".join(row(*texts) for texts in cells) + rows(2), encoding=encoding)
    is_read_from_lifted_rows(page)
    assert is_read_from_lifted_rows(page_of(rows(2) + row("x" + "".join(PIECES)) + rows(2), encoding=encoding))


@pytest.mark.parametrize(
    "odd",
    [row("Gone", opening='<tr class="r1" hidden>'), row("Emma <i>new</i>"), '<tr><td colspan="3">Novels</td></tr>'],
    ids=["hidden", "more markup", "a divider"],
)
def test_row_with_other_markup_is_parsed_and_parts_the_run(odd):
    assert is_read_from_lifted_rows(page_of(rows(4) + odd + rows(4, 4)))


def test_rows_that_the_samples_hide_are_never_lifted():
    def shown_and_hidden(n):
        styles = ["color:red", "color:red", "color:red", "display:none", "color:red"]
        return page_of("".join(row(f"Book {n}{m}", opening=f'<tr style="{style}">') for m, style in enumerate(styles)))

    recipe = recipe_for(samples=[shown_and_hidden(n) for n in range(3)])
    assert is_read_from_lifted_rows(shown_and_hidden(9), recipe)


@pytest.mark.parametrize(
    "page",
    [
        page_of(rows(2) + row("Total") + rows(2)),
        page_of(rows(2) + row("Title", "Shelf", "Price") + rows(2)),
        page_of('<tr><td rowspan="9">Emma</td><td>4 net</td><td>B</td></tr>' + rows(4)),
        page_of(rows(4), f"<!-- <table>{rows(4)}</table> -->"),
        page_of(rows(4), f"<table hidden>{rows(4)}</table>"),
    ],
    ids=["a total", "a new header", "a cell from above", "a comment", "a hidden table"],
)
def test_page_is_parsed_whole_if_its_lifted_rows_may_not_be_records(page):
    assert not is_read_from_lifted_rows(page)


@pytest.mark.parametrize(
    "wrapper",
    [
        {"fields": f"{BY_COLUMN}, url: {{column: Title, link: true}}"},
        {"fields": f"{BY_COLUMN}, shelf: 'td[3]'"},
        {"fields": f"{BY_COLUMN}, first: '//tr[2]/td[1]'"},
        {"records": "//table/*/tr[position() < 99]"},
        {"more": "{class: Shop, fields: {name: \"//tr[td='Sold out']\"}}"},
        {"more": "{class: Shop, fields: {name: {label: Book 2}}}"},
        {"nothing_found": "No such book"},
    ],
    ids=["a link", "a path", "a path from the top", "a count", "a path that finds nothing yet", "a label", "words"],
)
def test_no_row_is_lifted_if_more_than_its_texts_could_matter(wrapper):
    assert not recipe_for(**wrapper).frame.rows


def test_heading_and_missing_column_do_not_keep_rows_from_being_lifted():
    recipe = recipe_for(f"{BY_COLUMN}, topic: {{above: //h1}}, year: {{column: Year}}")
    assert is_read_from_lifted_rows(page_of(rows(9)), recipe)


def test_another_wrapper_that_needs_the_elements_gets_no_wrong_values():
    other = replace(recipe_for(f"{BY_COLUMN}, shelf: 'td[3]'"), frame=RECIPE.frame)
    assert not is_read_from_lifted_rows(page_of(rows(2) + row("Emma", shelf="B") + rows(2)), other)


def test_crawl_stores_every_row_and_no_total(library, server):
    for n in range(16):
        shown = books(6, 6 * n)
        shown[3:3] = [("Total", *shown[0][1:])] * (n == 14)
        pager = f'<p><a href="?p={n + 1}">Next page</a></p>' * (n < 15)
        server.routes[f"/books?p={n}"] = listing(shown).replace("</body>", f"{pager}</body>")
    library.catalogue(server, url="/books?p=0")
    assert (library.expand().ok, library.rows()) == (True, set(books(96)))
