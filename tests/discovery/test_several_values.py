"""Cells that list several values, or draw theirs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.wrappers.enumerations import names_in, without_more
from tests.discovery.kit import PEOPLE, TITLES, owl, page

PAPERS = owl("Person", "person", ":name", name="string @name; name") + owl(
    "Paper",
    "paper",
    ":title",
    title="string @name; title",
    presenter="Person many; presenter",
    topic="string many; topic",
    open="boolean; open access",
)


def column(read, title, name, cells):
    rows = "".join(f"<tr><td>{paper}<td>{cell}" for paper, cell in zip(TITLES, cells, strict=False))
    found = read(PAPERS, page(f"<table><tr><th>Title<th>{title}{rows}</table>"), classes=["Paper"])
    return [record.get(name) for record in found]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ann Lee, Bo Wu and Cy van Ng", ["Ann Lee", "Bo Wu", "Cy van Ng"]),
        ("Lee, A., Wu, B. C., & Ng, C.", ["Lee, A.", "Wu, B. C.", "Ng, C."]),
        ("Ann Lee, Jr., Bo Wu (ed., transl.)", ["Ann Lee, Jr.", "Bo Wu (ed., transl.)"]),
        ("Ann Lee<sup>1,2</sup>, Bo Wu<sup>*</sup>", ["Ann Lee", "Bo Wu"]),
        ("Ann Lee, Bo Wu, et al.", ["Ann Lee", "Bo Wu"]),
        ("<a href=/1>Ann</a> and <a href=/2>Bo</a> <a href=#>+2 more</a>", ["Ann", "Bo"]),
        ("张三、李四 等", ["张三", "李四"]),
        ("张三 / 李四 / 更多...", ["张三", "李四"]),
        *(
            (one, one)
            for one in ("Lee, Ann", "Department of Health and Human Services", "Lantern & Sons", "Thomas More")
        ),
    ],
)
def test_people_are_parted_as_prose_lists_them(read, cell, expected):
    assert column(read, "Presenter", "presenter", [cell, *PEOPLE[2:5]]) == [expected, *PEOPLE[2:5]]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["Optics, Sound", "Sound, Heat", "Heat, Optics"], ["Optics", "Sound"]),
        (["S-23-340, S-23-341", "A-23-7", "A-24-19"], ["S-23-340", "S-23-341"]),
        (["<span class=tag>Optics</span><span class=tag>Sound</span>", "Heat", "Waves"], ["Optics", "Sound"]),
        (["Salem, Oregon", "Bend, Oregon", "Oregon"], "Salem, Oregon"),
    ],
)
def test_other_texts_are_parted_only_if_their_column_shows_them_to_be_lists(read, cells, first):
    assert column(read, "Topic", "topic", cells)[0] == first


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ('<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'),
        ('<img src=1.png alt="Yes">', '<img src=0.png alt="No">'),
        ("<input type=checkbox disabled checked>", "<input type=checkbox disabled>"),
    ],
)
def test_a_drawn_tick_is_a_value_and_a_box_to_tick_is_none(read, yes, no):
    assert column(read, "Open access", "open", [yes, no, "<input type=checkbox>", yes]) == ["✓", "✗", None, "✓"]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PEOPLE), min_size=1, max_size=5), st.sampled_from([", ", " and ", "; ", ", & "]))
def test_any_list_of_names_comes_apart_again(names, separator):
    assert names_in(*without_more([f"{separator.join(names)} and 3 others"])) == names
