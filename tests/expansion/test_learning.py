from dataclasses import replace

import pytest

from kb_builder.expansion.learning import SAMPLES
from kb_builder.expansion.pool import Pool
from kb_builder.wrappers.language import Wrapper
from kb_builder.wrappers.yaml_form import parse_wrapper
from tests.expansion.library import ONTOLOGY, TITLES, books, cards, listing, page

AUTHORS = ("Ann", "Bo", "Cy")
ALL = {row for name in AUTHORS for row in books(5, series=name)}
BY_POSITION = """
rules:
- class: Book
  records: //tr[td]
  fields: {title: "td[1]", pages: "td[%d]"}
"""


def show(server, render):
    server.routes |= {f"/by/{name}": render(books(5, series=name)) for name in AUTHORS}


@pytest.fixture
def grown(library, server):
    show(server, listing)
    library.by_author(server, *AUTHORS)
    library.expand()
    return library


def edit_ontology(library, old, new):
    (library.root / "ontologies/library.ttl").write_text(ONTOLOGY.replace(old, new))


def test_wrapper_is_found_again_after_a_redesign(grown, server):
    show(server, lambda rows: page(cards(rows, ("Work", "Length", "Stock"))))
    server.routes["/by/Bo"] = server.routes["/by/Bo"].replace("<dd>100</dd>", "<dd>555</dd>")
    assert grown.expand(refresh=True).ok
    assert grown.rows() ^ ALL == {("Bo 0", 100, 1), ("Bo 0", 555, 1)}
    assert "found again" in grown.store.wrappers.history()[-1].reason


@pytest.mark.parametrize(
    "redesign",
    [
        lambda rows: page(cards(rows, ("Work", "Stock", "Length"))),
        lambda rows: page(cards([(title, pages + 1, copies + 1) for title, pages, copies in rows])),
        lambda rows: page(cards(books(5, series="Advert"))),
    ],
    ids=["swapped values", "other values", "other entities"],
)
def test_wrapper_that_disagrees_with_the_base_is_not_used(grown, server, redesign):
    versions = grown.store.wrappers.history()
    show(server, redesign)
    for _ in range(2):
        report = grown.expand(refresh=True)
        assert report.failed == 3 and "is not used" in report.failures[0]
    assert (grown.rows(), grown.store.wrappers.history()) == (ALL, versions)
    show(server, lambda rows: page(cards(rows)))
    assert (grown.expand().ok, grown.rows()) == (True, ALL)


def test_wrapper_that_met_no_known_entity_is_checked_when_it_does(grown, server):
    server.routes["/by/Di"] = page(cards(books(5, series="Di"), ("Work", "Stock", "Length")))
    grown.seed("Author", name="Di")
    grown.expand()
    show(server, lambda rows: page(cards(rows, ("Work", "Stock", "Length"))))
    assert not grown.expand(refresh=True).ok
    assert grown.rows() >= ALL


def test_box_that_every_page_has_does_not_become_the_records(library, server):
    box = f'<div class="side">{cards([("Pick 1", 90), ("Pick 2", 80)], TITLES[:2])}</div>'
    show(server, lambda rows: listing(rows).replace("</body>", f"{box}</body>"))
    library.by_author(server, *AUTHORS)
    library.expand()
    server.routes["*"] = page("<p>Hmm.</p>").replace("</body>", f"{box}</body>")
    library.by_author(server, "Di", "Ed")
    assert (library.expand().ok, library.rows()) == (True, ALL)


def test_named_wrapper_is_never_replaced(library, server):
    show(server, listing)
    (library.root / "w.yaml").write_text(BY_POSITION % 2)
    library.by_author(server, *AUTHORS, wrapper="w.yaml")
    library.expand()
    expected = {(*row[:2], None) for row in ALL}
    assert library.rows() == expected
    show(server, lambda rows: page(cards(rows)))
    report = library.expand(refresh=True)
    assert report.failed == 3 and "w.yaml" in report.failures[0]
    assert (library.rows(), len(library.store.wrappers.history())) == (expected, 1)


def test_edited_wrapper_file_is_applied_to_the_archive(library, server):
    show(server, listing)
    library.by_author(server, *AUTHORS, wrapper="w.yaml")
    for column in (3, 2):
        (library.root / "w.yaml").write_text(BY_POSITION % column)
        library.expand()
    assert (library.rows(), len(server.targets)) == ({(*row[:2], None) for row in ALL}, 3)


def test_labels_override_what_a_title_means(library, server):
    server.routes["/books"] = listing(books(4), titles=("Title", "Stock", "Copies"))
    library.catalogue(server, labels={"Stock": "pages", "Copies": None})
    library.expand()
    assert library.rows() == {(*row[:2], None) for row in books(4)}


def test_reextract_follows_a_new_synonym_and_its_removal(library, server):
    show(server, lambda rows: listing(rows, titles=("Title", "Pages", "Held")))
    library.by_author(server, *AUTHORS)
    library.expand()
    without = library.rows()
    edit_ontology(library, '"Stock"', '"Stock", "Held"')
    report = library.reextract()
    assert (report.pages, report.changed, library.rows()) == (3, 15, ALL)
    edit_ontology(library, "", "")
    library.reextract()
    assert (library.rows(), len(server.targets)) == (without, 3)


def test_wrapper_follows_a_renamed_property(grown, server):
    edit_ontology(grown, ":copies a", ':stocked rdfs:label "Copies" ; a')
    server.routes["/by/Ann"] = listing([("Ann 0", 100, 77), *books(4, 1, "Ann")])
    assert grown.expand(refresh=True).ok
    assert grown.rows("Book", "title", "pages", "stocked") ^ ALL == {("Ann 0", 100, 1), ("Ann 0", 100, 77)}


def test_reextract_with_nothing_changed_changes_nothing(grown):
    position = grown.store.position()
    report = grown.reextract()
    assert (report.ok, report.pages, report.classes, grown.rows()) == (True, 3, {}, ALL)
    assert grown.store.position() == position


def test_few_pages_are_read_before_there_is_a_wrapper(library, server, monkeypatch):
    names = [f"Writer{n}" for n in range(40)]
    server.routes |= {f"/by/{name}": listing(books(5, series=name)) for name in names}
    library.by_author(server, *names)
    versions, read = [], Pool.read
    monkeypatch.setattr(Pool, "read", lambda *args: versions.append(args[1].version) or read(*args))
    library.expand()
    assert len(library.rows()) == 200
    assert 1 <= versions.count(None) <= SAMPLES


def test_adopted_wrapper_rereads_the_archive_and_can_be_put_back(grown, server):
    former = parse_wrapper(grown.store.wrappers.history()[-1].text)
    taught = parse_wrapper((BY_POSITION % 3).replace("}", ', copies: "td[2]"}'))
    assert grown.adopt_wrapper("shop", "by_author", taught, "taught").changed == 15
    assert grown.rows("Book", "title", "copies", "pages") == ALL
    grown.adopt_wrapper("shop", "by_author", former, "undone")
    assert (grown.rows(), len(server.targets)) == (ALL, 3)


def test_renamed_placeholder_keeps_its_requests(grown, server):
    edit_ontology(grown, ":name", ":fullName")
    grown.by_author(server, url="/by/{Author.fullName}")
    assert (grown.expand().pages, grown.expand(refresh=True).unchanged, grown.rows()) == (0, 3, ALL)


def test_requests_with_former_placeholders_go_once_the_new_ones_are_answered(grown, server):
    server.routes["/books"] = listing(books(3))
    grown.by_author(server, url="/books")
    assert (grown.expand(refresh=True).pages, grown.rows()) == (1, set(books(3)))


def test_field_that_a_person_took_out_stays_out(grown, server):
    [rule] = parse_wrapper(grown.store.wrappers.history()[-1].text).rules
    fewer = replace(rule, fields=tuple(way for way in rule.fields if way.name != "copies"))
    grown.adopt_wrapper("shop", "by_author", Wrapper((fewer,)), "taught")
    server.routes["/by/Di"] = listing(books(5, series="Di"))
    grown.seed("Author", name="Di")
    assert (grown.expand().ok, grown.rows("Book", "copies")) == (True, {(None,)})


def test_wrapper_found_again_on_a_page_with_one_record_loses_none_of_the_others(library, server):
    shelves = {"Ann": books(1, series="Ann"), "Bo": books(2, series="Bo"), "Cy": books(3, series="Cy")}
    server.routes |= {f"/by/{name}": listing(rows) for name, rows in shelves.items()}
    for name in ("Cy", "Bo", "Ann"):
        library.by_author(server, name)
        library.expand()
    for name, rows in shelves.items():
        server.routes[f"/by/{name}"] = page(cards(rows))
        for _ in range(2):
            report = library.expand(refresh=True)
            assert (report.ok, report.removed) == (True, 0)
    assert library.rows() == {row for rows in shelves.values() for row in rows}
