import json

import pytest

from tests.discovery.kit import BOOKS, SHELF, each, only, page

RELATED = (
    "<div><h2>Readers also bought</h2><ul>"
    + each("<li><a href=/b>More about {title}</a> <span>$5.00</span> <i>by Gil Roy</i></li>")
    + "</ul></div>"
)
TEMPLATES = {
    "label text": "<h1>{title}</h1><p>Author: {author}<br>ISBN: {isbn}<br>Price: {price}</p>",
    "labels in one line": "<h1>{title}</h1><p>作者：{author}　ISBN：{isbn}　定　价：{price}</p>",
    "definition list": "<h2>{title}</h2><dl><dt>Author</dt><dd>{author}</dd><dt>ISBN</dt><dd>{isbn}</dd><dt>Price</dt><dd>{price}</dd></dl>",
    "labels in boxes": "<h1>{title}</h1><div><div>Author</div><div>{author}</div></div><div><div>ISBN</div><div>{isbn}</div></div>"
    "<div><span>List price</span> <s>$99.00</s></div><div><span>Price</span> <b>{price}</b></div>",
    "labels under their values": "<h1>{title}</h1><div><div><b>{author}</b><small>Author</small></div>"
    "<div><b>{isbn}</b><small>ISBN</small></div><div><b>{price}</b><small>Price</small></div></div>",
    "a column of labels": "<h1>{title}</h1><ul><li>Author<li>ISBN<li>Price<li>Binding</ul><ul><li>{author}<li>{isbn}<li>{price}<li>Cloth</ul>",
    "rows of dots": "<h1>{title}</h1><pre>Author....... {author}\nISBN......... {isbn}\nPrice........ {price}</pre>",
    "links beside both": "<h1>{title}</h1><dl><dt>Author <a href=/h>(who?)</a><dd>{author} <a href=/f>Follow</a>"
    "<dt>ISBN<dd>{isbn}<dt>Price<dd>{price}</dl>",
    "a locked form": '<h1>{title}</h1><table><tr><td>作者<td><input readonly value="{author}"><tr><td>ISBN<td><input disabled value="{isbn}">'
    '<tr><td>定价<td><input readonly value="{price}"></table>',
    "no labels": "<h1>{title}</h1><p>by <a href=/a>{author}</a></p><p>{isbn}</p><strong>{price}</strong>",
    "markup": '<div class="book-title">{title}</div><div class="byline">{author}</div><div class="isbn">{isbn}</div><div class="price">{price}</div>',
}
EXPECTED = only("title author isbn price")


def site(template, rows=SHELF):
    return [page(template.format(**row) + RELATED, f"{row['title']} - Example site") for row in rows]


@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("template", TEMPLATES)
def test_each_page_is_one_entity_and_related_items_are_not(read, template, count):
    assert read(BOOKS, *site(TEMPLATES[template], SHELF[:count])) == EXPECTED[:count]


def test_site_with_two_templates_gets_a_rule_for_each(read):
    other = '<html><title>{title}</title><section class="m"><h2 class="t">{title}</h2><table class="s"><tr><th>By<td>{author}<tr><th>ISBN<td>{isbn}<tr><th>Price<td>{price}</table></section>'
    assert read(BOOKS, *site(TEMPLATES["markup"], SHELF[:3]), *(other.format(**row) for row in SHELF[3:])) == EXPECTED


def test_error_page_among_detail_pages_gives_no_record(read):
    missing = page("<h1>Page not found</h1>" + RELATED, "Page not found - Example site")
    assert read(BOOKS, *site(TEMPLATES["label text"]), missing) == EXPECTED


def test_empty_label_does_not_take_the_next_value(read):
    rows = [*SHELF[:3], SHELF[3] | {"isbn": ""}]
    assert read(BOOKS, *site(TEMPLATES["label text"], rows))[3:] == only("title author price", SHELF[3:4])


def test_colon_in_a_value_stays_in_it(read):
    found = read(BOOKS, page("<p>Title: Rivers: A Short History<br>Author: Ann Lee<br>ISBN: 9780000000019</p>"))
    assert found == [{"title": "Rivers: A Short History", "author": "Ann Lee", "isbn": "9780000000019"}]


def test_json_ld_is_read_through_graphs_and_references(read):
    row = SHELF[0]
    graph = [
        {"@type": "Organization", "name": "Example site"},
        {"@type": "Person", "@id": "#ann", "name": row["author"]},
        {
            "@type": "Book",
            "name": row["title"],
            "author": {"@id": "#ann"},
            "isbn": row["isbn"],
            "offers": {"price": row["price"]},
        },
    ]
    script = f'<script type="application/ld+json">{json.dumps({"@graph": graph})}</script>'
    assert read(BOOKS, page(RELATED, head=script)) == EXPECTED[:1]


def test_opengraph_is_read(read):
    tags = {
        "og:type": "book",
        "og:title": "{title}",
        "book:author": "{author}",
        "book:isbn": "{isbn}",
        "product:price:amount": "{price}",
    }
    head = "".join(f'<meta property="{key}" content="{text}">' for key, text in tags.items())
    assert read(BOOKS, page("<p>Loading</p>", head=head.format(**SHELF[0]))) == EXPECTED[:1]


def test_json_document_of_one_entity(read):
    assert read(BOOKS, json.dumps({"status": "ok", "book": EXPECTED[0]})) == EXPECTED[:1]


def test_nameless_table_on_a_subjects_page_gives_no_records(read):
    sales = (
        "<table><tr><th>Publisher<th>Week<th>Copies<th>Price"
        + each("<tr><td>{author} Press<td>{{0}}<td>120<td>{price}")
        + "</table>"
    )
    pages = [page(f"<span>{row['title']}</span>{sales.format(n)}", row["title"]) for n, row in enumerate(SHELF)]
    assert all("title" in row for row in read(BOOKS, *pages))
