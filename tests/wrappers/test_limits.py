import pytest

from kb_builder.errors import WrapperError
from kb_builder.wrappers import apply, patterns
from kb_builder.wrappers.language import SOURCE, Field, Rule, Wrapper
from tests.induction.kit import read, table


def reading(text, records="/*", **way):
    return read(Wrapper((Rule("Shop", (Field("name", **way),), records),)), text)


@pytest.mark.parametrize(
    "path",
    ["//a[//b]", "//a[. = /html]", "//a[@x and //b]", "//a[..//b]", "//a/following::b", "//a[b[c[d[e]]]]", "a" * 3000],
)
def test_path_that_searches_the_page_for_each_node_is_refused(path):
    with pytest.raises(WrapperError, match=r"very long|limit"):
        reading("<p>x</p>", path=path)


@pytest.mark.parametrize("path", ["//li/following-sibling::li", "//li[count(preceding-sibling::li) = 1]", "//li/../li"])
def test_path_over_siblings_works_on_a_small_page_and_is_refused_on_a_large_one(path):
    assert reading("<ul><li>a<li>a</ul>", path=path) == [{"name": "a"}]
    with pytest.raises(WrapperError, match="on a page of"):
        reading("<ul>" + "<li>a" * 40_000, path=path)


def test_nested_searches_find_each_element_once_and_in_order():
    text = "<div>" * 300 + "<b>1</b>" + "</div>" * 299 + "<b>2</b></div>"
    assert reading(text, "//div//div//b") == [{"name": "1"}]
    assert reading(text, "//div//b") == [{"name": "1"}, {"name": "2"}]


@pytest.mark.parametrize("pattern", ["a{5000}", "((a{99}){99}){99}", "(?R)", "(?x)(a{ 999 }){ 999 }"])
def test_pattern_that_would_fill_the_memory_is_refused(pattern):
    with pytest.raises(WrapperError, match="pattern"):
        reading("<p>a</p>", pattern=pattern)


@pytest.mark.parametrize(("length", "lines"), [(200, 1), (22, 5000)])
def test_slow_pattern_is_stopped_on_one_long_line_or_many_short_ones(monkeypatch, length, lines):
    monkeypatch.setattr(patterns, "SPARE_SECONDS", 0.05)
    with pytest.raises(WrapperError, match="too long"):
        reading(("a" * length + "!\n") * lines, pattern=f"^(a|aa)+$|z{{{length}}}")


def test_phrase_with_many_skips_ends_on_a_long_text():
    assert reading("a " * 50_000, match="a ... a ... a ... a ... [ <any>{1,100} ] b") == []


def test_phrase_refuses_a_text_past_its_limit():
    with pytest.raises(WrapperError, match="at most"):
        reading("a" * 1_100_000, match="[ a ]")


@pytest.mark.parametrize("way", [{"left": "a", "right": "b"}, {"right": "a"}, {"left": "a", "right": "a"}])
def test_delimiters_always_move_on(way):
    assert reading("a" * 20_000, SOURCE, **way) == []


def test_rules_that_multiply_records_are_stopped(monkeypatch):
    monkeypatch.setattr(apply, "MAX_RECORDS", 1000)
    rule = Rule("Shop", (Field("name"),), ".//*")
    for _ in range(8):
        rule = Rule("Shop", rule.fields, ".//*", rules=(rule,))
    with pytest.raises(WrapperError, match="limit of 1,000 records"):
        read(Wrapper((rule,)), "<div>" * 40 + "x")


def test_value_outside_the_records_is_shared_by_all_rows_of_a_long_table():
    text = "<h1>Oslo</h1>" + table(["Name"], [[number] for number in range(5000)])
    found = read("rules: [{class: Shop, records: //tr, fields: {name: {column: Name}, city: //h1}}]", text)
    assert found == [{"name": str(number), "city": "Oslo"} for number in range(5000)]
