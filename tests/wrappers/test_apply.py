import pytest

from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Field, Rule, Wrapper
from kb_builder.wrappers.unmapped import UnreadTitle
from kb_builder.wrappers.yaml_form import parse_wrapper
from tests.induction.kit import page, read, table

BY_COLUMN = "rules: [{class: Shop, records: //tr, fields: {name: {column: Name}}}]"


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        (" Alder \n Books ", ["Alder Books"]),
        ("<a href='/'>Alder</a>", ["Alder"]),
        ("<a href='/'>Alder</a> Books", ["Alder Books"]),
        ("<b><i>9.</i><i>1</i></b>", ["9.1"]),
        ("Alder<br>Books", ["Alder Books"]),
        ("--", []),
        ("<a href='/'></a>", []),
    ],
)
def test_cell_gives_the_text_that_a_reader_sees(cell, found):
    assert [record["name"] for record in read(BY_COLUMN, table(["Name", "No"], [[cell, 1]]))] == found


def test_unread_column_is_reported_with_samples():
    extraction = apply_wrapper(parse_wrapper(BY_COLUMN), page(table(["Name", "Fax"], [["Alder", "555"]])))
    assert extraction.unmapped == (UnreadTitle("Fax", "Shop", ("555",)),)


def test_unread_row_of_a_vertical_table_is_reported():
    text = "<p>Welcome</p><table><tr><td>Name<td>Alder<tr><td>Fax<td>five</table><p>Goodbye</p>"
    extraction = apply_wrapper(parse_wrapper("rules: [{class: Shop, fields: {name: {label: Name}}}]"), page(text))
    assert extraction.unmapped == (UnreadTitle("Fax", "Shop", ("five",)),)


def test_first_rule_that_fits_a_page_reads_it_and_a_later_one_reads_other_pages():
    wrapper = (
        "rules: [{class: Shop, fields: {name: //h1, city: //h2}}, {class: Shop, records: //li, fields: {name: .}}]"
    )
    related = "<ul><li>Birch<li>Cedar<li>Elm</ul>"
    assert read(wrapper, f"<h1>Alder</h1><h2>Oslo</h2>{related}") == [{"name": "Alder", "city": "Oslo"}]
    assert len(read(wrapper, f"<h1>All shops</h1>{related}")) == 3


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("who : [ <capital>{1,3} ]", "WHO:Ann Lee will speak", ["Ann Lee"]),
        ("(led by|host) [ <word> ]", "Host Ann, led  by Bo", ["Ann", "Bo"]),
        ("at [ <any>{1,9} ] ,", "at the old mill, then, later", ["the old mill"]),
        ("phone ... \\( [ <number> ]", "(1) Phone\nday (22) night (33)", ["22"]),
        ("[ <number:4> ]", "12 34567 1999", ["1999"]),
        ("<time> - [ <time> ]", "3:30 pm - 5:00 pm", ["5:00 pm"]),
        ("<line> [ <upper>{1,5} ] <line>", "A b\nBIG NEWS\nc", ["BIG NEWS"]),
        ("[ <any>{1,5} ] end", "one\ntwo end", ["two"]),
        ("art", "start art", ["art"]),
    ],
)
def test_phrase_finds_its_values(phrase, text, found):
    records = read(Wrapper((Rule("Shop", (Field("tags", match=phrase, many=True),)),)), text)
    assert records == [{"tags": found if len(found) > 1 else found[0]}]


def test_words_that_one_phrase_has_read_go_to_no_other_property():
    fields = "{room: {match: 'in [ <capital>{2} ]'}, speaker: [{match: '<capital>{2}'}, {match: 'by [ <capital> ]'}]}"
    found = read(f"rules: [{{class: Talk, fields: {fields}}}]", "in Great Hall, by Ann")
    assert found == [{"room": "Great Hall", "speaker": "Ann"}]


def test_delimited_value_loses_its_tags_and_entities():
    wrapper = "rules: [{class: Shop, records: $source, fields: {name: {left: '[', right: ']'}}}]"
    assert read(wrapper, "<p>[<b>Birch</b> &amp; Sons]</p>") == [{"name": "Birch & Sons"}]


@pytest.mark.parametrize("starts", ["blank-line", "hr"])
def test_a_list_of_one_record_needs_no_separator_and_a_message_is_none(starts):
    fields = "{name: {line: 1}, city: {line: 2}}"
    wrapper = f"rules: [{{class: Shop, records: //div, starts: {starts}, fields: {fields}}}]"
    assert read(wrapper, "<div>Alder<br>Oslo</div>") == [{"name": "Alder", "city": "Oslo"}]
    assert read(wrapper, "<div>No results found.<br>Try other words.</div>") == []


def test_words_go_to_the_surest_phrase():
    fields = "{end: {match: '[ <time> ] hall', confidence: 0.8}, start: {match: 'at [ <time> ]', confidence: 0.9}}"
    assert read(f"rules: [{{class: Talk, fields: {fields}}}]", "at 4:00 Hall 5") == [{"start": "4:00"}]
