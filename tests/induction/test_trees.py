import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.errors import WrapperError
from kb_builder.induction.learning import learn
from kb_builder.wrappers.yaml_form import dump_wrapper, parse_wrapper
from tests.induction.kit import SHOPS, example, outline, page, read, schema, shops, table, taught, wrapper_from

TITLES = ("Firm", "Where", "Ring", "Hands")
"""The ontology knows none of these, so discovery alone cannot read the table."""


def cards(inner):
    return (
        "<html><body><div id='all'>"
        + "".join(f"<div class='card'>{one}</div>" for one in inner)
        + "</div></body></html>"
    )


def test_three_records_are_enough_for_a_table_with_unknown_titles():
    wanted = shops("name", "city", "phone", "staff")
    assert read(taught(table(TITLES, SHOPS), wanted[:3]), table(TITLES, SHOPS)) == wanted


@pytest.mark.parametrize("titles", [("Name", "City"), ("Firm", "Where")])
def test_column_follows_its_title_when_another_is_inserted(titles):
    wrapper = taught(table(titles, [row[:2] for row in SHOPS]), shops("name", "city")[:3])
    wider = table((titles[0], "Alias", titles[1]), [(name, name[:3], city) for name, city, _, _ in SHOPS])
    assert read(wrapper, wider) == shops("name", "city")


def test_blank_cell_gives_no_value_and_equal_values_are_both_kept():
    rows = [("A-1", "5"), ("B-2", "5"), ("C-3", ""), ("D-4", "7")]
    text = table(("Ref", "Asked"), rows)
    wrapper = taught(text, [{"code": "A-1", "price": "5"}, {"code": "B-2", "price": "5"}], "Item")
    assert [record.get("price") for record in read(wrapper, text)] == ["5", "5", None, "7"]


@settings(max_examples=8)
@given(st.permutations(range(4)), st.lists(st.integers(0, 5), min_size=2, max_size=3, unique=True))
def test_any_few_rows_teach_any_order_of_columns(order, shown):
    text = table([TITLES[i] for i in order], [[row[i] for i in order] for row in SHOPS])
    wanted = shops("name", "city", "phone", "staff")
    assert read(taught(text, [wanted[number] for number in shown]), text) == wanted


def test_examples_may_be_incomplete():
    text = cards(f"<h3>{name}</h3><i>{city}</i> <u>{phone}</u>" for name, city, phone, _ in SHOPS)
    shown = [{"name": "Alder Books", "city": "Oslo"}, {"name": "Cedar Maps", "phone": "555-0172"}]
    assert read(taught(text, shown), text) == shops("name", "city", "phone")


def test_softmealy_missing_many_valued_and_reordered_fields():
    wanted = shops("name", "city", "phone")
    for number, record in enumerate(wanted):
        record["tags"] = ["used", "rare", "signed", "boxed"][number % 2 : 3 + number % 2]
    del wanted[1]["city"], wanted[4]["phone"]

    def card(number, record):
        known = {"Where": record.get("city"), "Ring": record.get("phone"), "Stock": ", ".join(record["tags"])}
        lines = [f"<p>{title}: {value}</p>" for title, value in known.items() if value]
        return f"<h3>{record['name']}</h3>" + "".join(lines[number % 3 :] + lines[: number % 3])

    text = cards(card(*entry) for entry in enumerate(wanted))
    assert read(taught(text, wanted[:3]), text) == wanted


def test_stalker_landmarks_have_alternatives():
    forms = ["ring {} at any time", "or else dial {} (days)"]
    cities = ["based in {}; ", "moved to {}; "]
    text = cards(
        f"<h3>{name}</h3><p>{'Well ' * n}{cities[n % 2].format(city)}{forms[n % 2].format(phone)}</p>"
        for n, (name, city, phone, _) in enumerate(SHOPS)
    )
    wrapper = taught(text, shops("name", "city", "phone")[:4])
    assert read(wrapper, text) == shops("name", "city", "phone")
    assert sum(way.name == "city" for way in wrapper.rules[0].fields) > 1


def test_stalker_landmarks_have_wildcards():
    text = cards(f"<h3>{name}</h3><p>Unit {staff}B {city} {staff * 2} m away</p>" for name, city, _, staff in SHOPS)
    text = text.replace("4B", "4A").replace("7B", "7F").replace("31B", "31K")
    assert read(taught(text, shops("name", "city")[:3]), text) == shops("name", "city")


def test_stalker_records_nest_to_any_depth():
    stock = {
        "Alder Books": {"Poetry": ["P-1", "P-2"], "Travel": ["T-3"]},
        "Cedar Maps": {"Atlases": ["A-4", "A-5", "A-6"]},
        "Elm Music": {"Scores": ["S-7"], "Records": ["R-8", "R-9"]},
    }
    text = cards(
        f"<h2>{name}</h2>"
        + "".join(
            f"<section><h3>{topic}</h3><ul>{''.join(f'<li>{code}</li>' for code in codes)}</ul></section>"
            for topic, codes in shelves.items()
        )
        for name, shelves in stock.items()
    )
    document = page(text)
    alder, cedar = example(document, name="Alder Books"), example(document, name="Cedar Maps")
    poetry, atlases = (
        example(document, "Shelf", alder, topic="Poetry"),
        example(document, "Shelf", cedar, topic="Atlases"),
    )
    items = [example(document, "Item", poetry, code="P-2"), example(document, "Item", atlases, code="A-4")]
    found = outline(wrapper_from([alder, cedar, poetry, atlases, *items]), text)
    assert [path for path in found if len(path) == 3] == [
        (name, topic, code) for name, shelves in stock.items() for topic, codes in shelves.items() for code in codes
    ]


def test_yang_paths_are_generalised_from_a_few_xml_pages_by_sequential_covering():
    def xml(number):
        name, city, _, _ = SHOPS[number]
        place = f"<seat><at>{city}</at></seat>" if number % 2 else f"<office>{city}</office>"
        return f"<?xml version='1.0'?><entry><id>{number}</id><who>{name}</who>{place}<made>1999</made></entry>"

    wanted = shops("name", "city")
    wrapper = wrapper_from([example(page(xml(number)), **wanted[number]) for number in range(4)])
    assert read(wrapper, xml(4)) + read(wrapper, xml(5)) == wanted[4:]


def test_yang_sub_item_is_cut_between_left_and_right_delimiters():
    text = cards(f"<h3>{name}</h3><p>No. {staff} [{city}] open daily</p>" for name, city, _, staff in SHOPS)
    wrapper = taught(text, shops("name", "city")[:3])
    assert [(way.after, way.before) for way in wrapper.rules[0].fields if way.name == "city"] == [("[", "]")]
    assert read(wrapper, text) == shops("name", "city")


def test_yang_rules_are_edited_as_text():
    written = dump_wrapper(taught(table(TITLES, SHOPS), shops("name", "city")[:3]))
    renamed = table(("Firm", "Town", "Ring", "Hands"), SHOPS)
    found = read(parse_wrapper(written.replace("Where", "Town")), renamed)
    assert [record["city"] for record in found] == [city for _, city, _, _ in SHOPS]


def detail(row, banner="", extra=""):
    name, city, phone, _ = row
    rows = f"{extra}<tr><td>Where</td><td>{city}</td></tr><tr><td>Ring</td><td>{phone}</td></tr>"
    return f"<html><body>{banner}<div><h1>{name}</h1></div><div><table>{rows}</table></div></body></html>"


def test_wang_anchors_survive_an_inserted_row_and_a_new_banner():
    wanted = shops("name", "city", "phone")
    wrapper = wrapper_from([example(page(detail(row)), **one) for row, one in zip(SHOPS[:2], wanted, strict=False)])
    banner = "<div><table><tr><td>Sale</td><td>Today</td></tr></table></div>"
    assert read(wrapper, detail(SHOPS[3], banner, "<tr><td>Owner</td><td>Ann Lee</td></tr>")) == [wanted[3]]


def test_whisk_names_the_page_most_worth_labelling_next():
    shown = [
        example(page(detail(row)), **one) for row, one in zip(SHOPS[:2], shops("name", "city", "phone"), strict=False)
    ]
    lesson = learn(shown, schema())
    usual, odd = page(detail(SHOPS[2])), page("<html><body><h1>Elm Music</h1><p>Find us in Riga</p></body></html>")
    document, why = lesson.most_doubtful([usual, odd, page(detail(SHOPS[3]))])
    assert document is odd and why == "no Shop is found there"
    assert lesson.most_doubtful([usual]) is None


def test_link_target_is_learnt():
    text = cards(f"<a href='/item/{staff}.html'>K-{staff}</a> <b>{staff}.50</b>" for *_, staff in SHOPS)
    wanted = [{"code": f"K-{staff}", "link": f"/item/{staff}.html"} for *_, staff in SHOPS]
    found = read(taught(text, wanted[:2], "Item"), text)
    assert [(one["code"], one["link"]) for one in found] == [(one["code"], one["link"]) for one in wanted]


def test_value_in_a_heading_is_given_to_the_records_under_it():
    groups = {"Oslo": SHOPS[:2], "Lima": SHOPS[2:4], "Riga": SHOPS[4:]}
    items = {
        city: "".join(f"<li><b>{row[0]}</b> <i>{row[2]}</i></li>" for row in rows) for city, rows in groups.items()
    }
    text = "<html><body>" + "".join(f"<h2>{city}</h2><ul>{own}</ul>" for city, own in items.items()) + "</body></html>"
    wanted = [{"name": row[0], "city": city, "phone": row[2]} for city, rows in groups.items() for row in rows]
    assert read(taught(text, wanted[:3]), text) == wanted


def test_examples_may_differ_from_the_page_in_case_spacing_and_format():
    rows = [
        ("Alder Books", "3 March 2019", "1,200"),
        ("Cedar Maps", "14 June 2020", "35"),
        ("Elm Music", "1 May 2021", "8"),
    ]
    text = table(("Firm", "Since", "Hands"), rows)
    shown = [{"name": "ALDER  BOOKS.", "opened": "2019-03-03", "staff": "1200"}, {"name": ["cedarmaps", "Cedar Maps"]}]
    assert read(taught(text, shown), text)[2] == {"name": "Elm Music", "staff": "8", "opened": "1 May 2021"}


def test_value_that_is_not_on_the_page_is_an_error_naming_the_field_and_the_nearest_text():
    with pytest.raises(WrapperError, match=r'city: "Olso" is not on the page.*nearest text is "Oslo"'):
        taught(table(TITLES, SHOPS), [{"name": "Alder Books", "city": "Olso"}])


def test_one_stray_value_among_good_ones_is_named_and_left_out():
    document, shown = page(table(TITLES, SHOPS)), shops("name", "city")[:4]
    shown[0]["city"] = "Olso"
    lesson = learn([example(document, **record) for record in shown], schema())
    assert len(lesson.problems) == 1 and '"Olso"' in lesson.problems[0]
    assert [record["city"] for record in read(lesson.wrapper, table(TITLES, SHOPS))] == [row[1] for row in SHOPS]


def test_report_names_a_value_that_is_not_reproduced():
    document, shown = page(table(TITLES, SHOPS)), shops("name", "city", "phone")[:4]
    shown[3]["city"] = "Riga"
    report = "\n".join(learn([example(document, **record) for record in shown], schema()).report())
    assert "11 of 12 example values" in report and 'reads "Cape Town", not "Riga"' in report


def test_untaught_properties_are_read_as_discovery_reads_them():
    text = table(("Name", "Where", "Phone", "Staff"), SHOPS)
    assert read(taught(text, shops("name", "city")[:2]), text) == shops("name", "city", "phone", "staff")


BASE = """
rules:
- class: Shop
  records: //tr
  fields: {name: {column: Firm}, city: {column: Ring}, staff: {column: Hands}}
"""


def test_extending_a_wrapper_changes_only_what_is_taught():
    base, text = parse_wrapper(BASE), table(TITLES, SHOPS)
    wrapper = wrapper_from([example(page(text), name="Cedar Maps", city="Lima", staff=())], base)
    assert read(wrapper, text) == shops("name", "city")
    assert len(wrapper.rules) == 1 and wrapper.rules[0].fields[0] == base.rules[0].fields[0]


def test_many_examples_may_come_from_anywhere_in_a_long_table():
    rows = [(f"Shop {number} Ltd", f"Town {number % 7}") for number in range(2300)]
    wanted = [{"name": name, "city": city} for name, city in rows]
    text = table(("Firm", "Where"), rows)
    assert read(taught(text, wanted[::50]), text) == wanted


def test_one_example_on_each_of_two_list_pages_teaches_the_list():
    texts = [table(("Name", "City"), [row[:2] for row in rows]) for rows in (SHOPS, SHOPS[::-1][:5])]
    wanted = shops("name", "city")
    wrapper = wrapper_from([example(page(texts[0]), **wanted[0]), example(page(texts[1]), **wanted[-1])])
    assert read(wrapper, texts[0]) == wanted


def row(texts):
    return "<div class=row>" + "".join(f"<div class=col><a href=/x>{text}</a></div>" for text in texts) + "</div>"


def test_a_menu_with_the_lists_classes_gives_no_records():
    menu = row(f"{season} {goods}" for season in ("Spring", "Summer", "Winter") for goods in ("Books", "Maps", "Toys"))
    text = f"<div id=all>{row(shop[0] for shop in SHOPS)}</div><div><div><div>{menu}{menu}</div></div></div>"
    assert read(taught(text, shops("name")[:3]), text) == shops("name")


def test_a_box_within_a_box_of_the_same_class_is_one_record():
    text = cards(f"<div class=card><b>{name}</b><i>{city}</i></div><p>Open daily</p>" for name, city, _, _ in SHOPS)
    assert read(taught(text, shops("name", "city")[:3]), text) == shops("name", "city")


def test_a_scale_beside_a_number_is_read_though_the_examples_leave_it_out():
    scales = "万万万亿万万"
    text = cards(f"<b>{shop[0]}</b><p>{shop[3]}</p><p>{scale}</p>" for shop, scale in zip(SHOPS, scales, strict=True))
    found = read(taught(text, shops("name", "staff")[:3]), text)
    assert [one["staff"] for one in found] == [shop[3] + scale for shop, scale in zip(SHOPS, scales, strict=True)]
