import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb_builder.errors import KbError, WrapperError
from kb_builder.wrappers.language import SOURCE, Field, Rule, Wrapper
from kb_builder.wrappers.yaml_form import dump_wrapper, load_wrapper, parse_wrapper
from tests.induction.kit import read, schema

SAVED = Path(__file__).with_name("first_format.yaml")
PAGE = SAVED.with_suffix(".html").read_text("utf-8")


def test_wrapper_of_the_first_format_still_reads_its_page():
    shop = {"name": "Alder Books", "city": "Oslo", "phone": "555-0101", "staff": "4", "opened": "2019-03-03"}
    assert read(load_wrapper(SAVED, schema()), PAGE) == [
        shop | {"tags": ["used", "rare"]},
        {"code": "A-1", "link": "/a1", "price": "50"},
        {"topic": "Poetry"},
        {"topic": "Travel"},
        {"starts": "3:30 pm"},
        {"starts": "5 pm"},
        {"person": "Ann Lee", "post": "head of sales"},
    ]


def test_saving_and_loading_gives_the_same_wrapper():
    wrapper = load_wrapper(SAVED)
    assert parse_wrapper(dump_wrapper(wrapper)) == wrapper


@given(st.text(min_size=1, max_size=12) | st.sampled_from(["null", "~", "no", "007", " ", "\n", "'", "<<", "1e3"]))
def test_any_text_survives_as_a_delimiter(text):
    wrapper = Wrapper((Rule("Shop", (Field("name", left=text, right=text),), SOURCE, head=text),))
    assert parse_wrapper(dump_wrapper(wrapper)) == wrapper


def test_wrappers_in_the_manual_load():
    manual = Path(__file__).parents[2].joinpath("docs/wrappers.md").read_text("utf-8")
    wrappers = [parse_wrapper(text, "manual", schema()) for text in re.findall(r"```yaml\n(.*?)```", manual, re.S)]
    assert [wrapper.rules[0].class_name for wrapper in wrappers] == ["Shop", "Shop", "Talk"]


@pytest.mark.parametrize(
    ("way", "message"),
    [
        ("nmae: h2", 'Did you mean "name"'),
        ("name: {colum: Name}", 'Did you mean "column"'),
        ("name: '//a['", "not valid XPath"),
        ("name: {pattern: '('}", "not a regular expression"),
        ("name: {match: '[ <captal> ]'}", 'Did you mean "capital"'),
        ("name: {match: '[ <word>'}", "lacks a closing"),
        ("name: {part: 2}", 'needs "split"'),
        ("name: {line: 0}", "count from 1"),
    ],
)
def test_mistake_is_named_with_its_line(way, message):
    with pytest.raises(KbError, match=f"shops.yaml:4: .*{message}"):
        parse_wrapper(f"rules:\n- class: Shop\n  fields:\n    {way}\n", "shops.yaml", schema())


def test_wrapper_of_a_later_format_says_so():
    with pytest.raises(WrapperError, match="newer version"):
        parse_wrapper("format: 2\nrules: []")


def test_loading_runs_no_code(tmp_path):
    with suppress(WrapperError):
        parse_wrapper(f"rules: !!python/object/apply:os.mkdir ['{tmp_path}/made']")
    assert not (tmp_path / "made").exists()


PIECES = [*"[](){}<>|/\\.*:,'\"$@#&!- \n\t\0", "0", "-1", "999999999999", "..", "//", "é", "::", "text()", "$data", "?"]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(90, 1050), st.integers(0, 6), st.sampled_from(PIECES)), min_size=1, max_size=2))
def test_damaged_wrapper_works_or_is_refused_with_a_message(changes):
    text = SAVED.read_text("utf-8")
    for place, length, piece in changes:
        text = text[:place] + piece + text[place + length :]
    try:
        records = read(text, PAGE)
    except WrapperError as error:
        assert len(str(error)) > 10
    else:
        assert all(records)


def test_wrapper_file_is_unicode_or_is_refused_with_its_line(tmp_path):
    text = "rules:\n- class: Train\n  fields:\n    number: {label: 车次}\n"
    path = tmp_path / "w.yaml"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(text, encoding)
        assert load_wrapper(path).rules[0].fields[0].label == "车次"
    path.write_text(text, "gbk")
    with pytest.raises(WrapperError, match=r"w.yaml:4: .*Save it as UTF-8"):
        load_wrapper(path)
