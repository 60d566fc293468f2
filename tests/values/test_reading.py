from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_builder.values import Context, Kind, ValueType, datatype_of, find, is_blank, read_column, to_json, to_python
from kb_builder.values.types import DATATYPES

XSD = "http://www.w3.org/2001/XMLSchema#"
FETCHED = Context("https://example.org/a/b.html", datetime(2020, 8, 16, 20, 30, tzinfo=UTC))


def typed(name, **facets):
    return ValueType(DATATYPES[name], XSD + name, **facets)


def read(texts, name, context=FETCHED, title_unit=None, **facets):
    return [value.lexical for value in read_column(texts, typed(name, **facets), context, title_unit)]


READINGS = {
    "string": {
        "000651": "000651", " Ann \xa0 Lee\n": "Ann Lee", "NA": "NA", "无": "无", "a\x00b\u200b": "ab",
        "乾县": "乾县",
    },
    "decimal": {
        "$18. 99": "18.99",
        "1.2万": "12000", "３５８": "358", "1,050元": "1050", "￥ 3390": "3390", "553.50": "553.5", "-$5.20": "-5.2",
        "$-5": "-5", "−3": "-3", "CDN$ 21.99": "21.99", "USD26.00": "26", "1 234,5 €": "1234.5", "1'234.50": "1234.5",
        "12,34,567": "1234567", "$1.5m": "1500000", "5m": "5", "2.5M views": "2500000", "3.2k": "3200", "25%": "25",
        "1.5 billion": "1500000000", "3万5千": "35000", "三百五十八元": "358", "1.2亿元": "120000000", "5千米": "5",
        "5千万": "50000000", "6126元/m2": "6126", "55 m²": "55", "83㎡": "83", "8.1/10": "8.1",
        "4.5 out of 5 stars": "4.5", "$10.00 /2 pack": "10", "1,234[3]": "1234", "120 km (75 mi)": "120",
        "($28.60)": "-28.6", "(17)": "17", ".5": "0.5", "1½": "1.5", "1.2e3": "1200", "Free": "0", "约358起": "358",
        "0.000": "0", "100多万": "1000000",
        "1234567890123456789012345678901.25": "1234567890123456789012345678901.25", "No. 7": "7", "Rs.500": "500",
    },
    "integer": {
        "11 comments": "11", "007": "7", "3rd": "3", "第二天": "2", "1.234": "1234", "12.0": "12", "two": "2",
    },
    "boolean": {
        "Yes": "true", "是": "true", "✓": "true", "无": "false", "0": "false", "FALSE": "false",
    },
    "date": {
        "052019-03": "2019-03-05",
        "05 2019-03": "2019-03-05", "2019 03-05": "2019-03-05", "03/25 2019": "2019-03-25", "Mar 5 '19": "2019-03-05",
        "2019年3月5日": "2019-03-05", "March 5, 2019": "2019-03-05", "Tue, 5th Mar. 2019": "2019-03-05",
        "2008": "2008", "June 2010": "2010-06", "1999-3": "1999-03", "2019年3月": "2019-03",
        "2019/3/5 10:00": "2019-03-05", "二〇一九年三月五日": "2019-03-05", "05.03.2019": "2019-03-05",
        "10/22/21": "2021-10-22", "5-Mar-19": "2019-03-05", "20190305": "2019-03-05",
        "2010-09-01(中国大陆)": "2010-09-01", "December 2014, ©2015": "2014-12", "30+ days ago": "2020-07-17",
        "a month ago": "2020-07", "3 years ago": "2017", "yesterday": "2020-08-15", "昨天": "2020-08-16",
        "8月1日": "2020-08-01", "Sept 3": "2020-09-03", "2008年": "2008", "3/2019": "2019-03",
    },
    "dateTime": {
        "9小时前": "2020-08-16T19:30:00+08:00", "17 hours ago": "2020-08-16T03:30:00Z",
        "半小时前": "2020-08-17T04:00:00+08:00", "Jan 26, 2017, 7:04pm EST": "2017-01-26T19:04:00-05:00",
        "06/13/2018 11:30 A.M.": "2018-06-13T11:30:00", "2020-08-16T22:26:38.500+0800": "2020-08-16T22:26:38.5+08:00",
        "2020-08-16T22:26:38Z": "2020-08-16T22:26:38Z", "Monday, 30 Jan 2017 | 6:53 AM ET": "2017-01-30T06:53:00",
        "2019年3月5日22:35": "2019-03-05T22:35:00",
        "2019年3月5日 下午3点半": "2019-03-05T15:30:00", "Tue Mar 5 10:00:00 2019": "2019-03-05T10:00:00",
        "2019-12-31 24:00": "2020-01-01T00:00:00", "08-16 22:26": "2020-08-16T22:26:00",
        "July 24th, 2019": "2019-07-24", "just now": "2020-08-16T20:30:00Z",
    },
    "gYear": {
        "2019": "2019", "1994 (USA)": "1994", "2019-03-05": "2019", "(1994)": "1994", "960": "0960",
    },
    "time": {
        "8:05": "08:05:00", "０８：０５": "08:05:00", "1pm": "13:00:00", "12:10 a.m.": "00:10:00",
        "12:00noon": "12:00:00", "9.00 A.M": "09:00:00", "0805": "08:05:00", "次日06:30": "06:30:00",
        "06:30+1": "06:30:00", "24:00": "00:00:00", "晚上八点一刻": "20:15:00", "8时05分": "08:05:00",
        "19 : 30 GMT": "19:30:00Z", "中午1点": "13:00:00", "noon": "12:00:00",
    },
    "duration": {
        "2小时15分": "PT2H15M", "2h 15m": "PT2H15M", "29:11": "PT29H11M", "1:02:03": "PT1H2M3S", "PT135M": "PT2H15M",
        "1天2小时": "PT26H", "3 days": "P3D", "1 hr and 5 mins": "PT1H5M", "一个半小时": "PT1H30M",
        "1½ hours": "PT1H30M", "2h15": "PT2H15M", "142分钟": "PT2H22M", "18 months": "P1Y6M", "0分": "PT0S",
        "half an hour": "PT30M", "3:45.5": "PT3M45.5S", "P0Y0M0DT0H35M0.000S": "PT35M", "3个月": "P3M",
        "两个小时": "PT2H",
    },
    "anyURI": {
        "/c/7": "https://example.org/c/7", "c 7.html": "https://example.org/a/c%207.html",
        "www.example.com": "http://www.example.com", "Site: https://example.com/x.": "https://example.com/x",
    },
}  # fmt: skip

REFUSED = {
    "decimal": [
        "面议",
        "£3.15 to £49.95",
        "10-15",
        "G101",
        "A-1",
        "#DIV/0!",
        "三亚",
        "$129.164.75",
        "2019-03-05",
        "1e999",
        "1,2,3",
    ],
    "integer": ["7.5", "十堰"],
    "nonNegativeInteger": ["-1"],
    "boolean": ["maybe"],
    "date": ["05/03/2019", "2019-02-30", "March 5", "soon", "5 mars 2019", "1 May 2019 to 3 May 2019", "13/13/2019"],
    "time": ["25:10", "8:75", "09:00-11:00", "7a", "2"],
    "duration": ["90", "10-15 minutes", "2019年3月5日"],
    "anyURI": ["javascript:go(1)", "Read more", "#", "http://[x"],
}


@pytest.mark.parametrize("name", READINGS)
def test_texts_are_read_as_the_type_that_the_ontology_picks(name):
    assert {text: read([text], name)[0] for text in READINGS[name]} == READINGS[name]


@pytest.mark.parametrize("name", READINGS)
def test_a_canonical_spelling_reads_as_itself(name):
    assert [read([lexical], name)[0] for lexical in READINGS[name].values()] == list(READINGS[name].values())


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in REFUSED.items() for text in texts])
def test_text_that_is_no_value_is_kept_with_the_reason(name, text):
    (value,) = read_column([text], typed(name), FETCHED)
    assert (value.raw, value.lexical) == (text, None)
    assert text in value.problem


@pytest.mark.parametrize("text", ["--", "----", "暂无", "", " \u3000", "—", "N/A", "--:--", "／"])
def test_blanks_are_neither_values_nor_problems(text):
    assert is_blank(text)
    assert {(v.lexical, v.problem) for name in READINGS for v in read_column([text], typed(name))} == {(None, None)}


@pytest.mark.parametrize("text", ["Log in to see", "登录后查看", "Loading...", "Not specified", "未填写", "(none)"])
def test_what_stands_for_a_withheld_value_is_none(text):
    assert read([text, "Loading", "None"], "string") == [None, "Loading", "None"]


def test_the_column_decides_the_decimal_mark():
    assert read(["7,25", "1.234,50", "1.234"], "decimal") == ["7.25", "1234.5", "1234"]
    assert read(["1,234.50", "1.234", "1,234"], "decimal") == ["1234.5", "1.234", "1234"]
    assert read(["1.234"], "decimal", Context(locale="de")) == ["1234"]
    assert read(["1.234"], "decimal", Context(locale="no such")) == ["1.234"]


def test_brackets_among_plain_numbers_are_losses():
    assert read(["1,200", "(300)"], "decimal") == ["1200", "-300"]


def test_the_column_then_the_locale_decides_whether_the_day_is_first():
    assert read(["05/03/2019", "25/03/2019"], "date", Context(locale="en-US")) == ["2019-03-05", "2019-03-25"]
    assert read(["05/03/2019", "03/25/2019"], "date") == ["2019-05-03", "2019-03-25"]
    assert read(["05/03/2019"], "date", Context(locale="en-GB")) == ["2019-03-05"]
    assert read(["05/03/2019"], "date", Context(locale="en-US")) == ["2019-05-03"]
    assert read(["19-03-05"], "date", Context(locale="zh-CN")) == ["2019-03-05"]
    assert read(["03/05/19", "03/25/19"], "date", Context(locale="zh-CN")) == ["2019-03-05", "2019-03-25"]
    assert "locale" in read_column(["05/03/2019"], typed("date"), Context(locale="en"))[0].problem


def test_a_relative_time_needs_the_time_of_the_fetch():
    assert read(["9小时前"], "date") == ["2020-08-16"]
    assert "fetch" in read_column(["9小时前"], typed("date"))[0].problem


def test_minutes_and_seconds_are_told_by_the_unit_or_the_column():
    assert read(["3:45", "1:02:03"], "duration") == ["PT3M45S", "PT1H2M3S"]
    assert read(["3:45", "90"], "duration", title_unit="min") == ["PT3M45S", "PT1H30M"]


@pytest.mark.parametrize(
    ("text", "title_unit", "unit", "expected"),
    [
        ("500 m", None, "km", "0.5"),
        ("1.2万公里", None, "km", "12000"),
        ("10", "mi", "km", "16.09344"),
        ("10 km", "mi", "公里", "10"),
        ("10", None, "km", "10"),
        ("5M", None, "km", "0.005"),
        ("6 ft 2 in", None, "cm", "187.96"),
        ("6'2\"", None, "cm", "187.96"),
        ("2小时15分", None, "min", "135"),
        ("2h 15m", None, "minutes", "135"),
        ("212°F", None, "°C", "100"),
        ("60 mph", None, "km/h", "96.56064"),
        ("358", "万元", None, "3580000"),
        ("358万", "万元", "CNY", "3580000"),
        ("3580000元", None, "万元", "358"),
        ("358万", None, "万元", "358"),
        ("358", None, "万元", "358"),
        ("$12", "US$ millions", "USD", "12000000"),
        ("1200元/年", None, "元/月", "100"),
        ("3200元/月", None, "CNY", "3200"),
        ("5 kg", None, "km", None),
        ("$5", None, "CNY", None),
    ],
)
def test_numbers_are_converted_to_the_unit_of_the_property(text, title_unit, unit, expected):
    assert read([text], "decimal", title_unit=title_unit, unit=unit) == [expected]


def test_facets_narrow_a_type():
    assert read(["G101", "G", "xG101"], "string", pattern=r"\p{Lu}\d+") == ["G101", None, None]
    assert read(["b", "a"], "string", pattern="[a-z-[aeiou]]") == ["b", None]
    assert read(["ab", "abc"], "string", bounds=(("maxLength", "2"),)) == ["ab", None]
    assert read(["0", "9", "11"], "decimal", bounds=(("minExclusive", "0"), ("maxInclusive", "10"))) == [
        None,
        "9",
        None,
    ]
    assert read(["50m", "2h"], "duration", bounds=(("maxInclusive", "PT1H"),)) == ["PT50M", None]
    assert read(["1999-12-31", "June 2010"], "date", bounds=(("minInclusive", "2000-01-01"),)) == [None, "2010-06"]


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        (Kind.DECIMAL, "Was $1,299.00, now ￥３５８万 for 55 m² in A380", ["$1,299.00", "￥３５８万", "55 m²"]),
        (Kind.DATE, "By Ann on Monday, 30 Jan 2017 at 6:53 AM ET in news", ["Monday, 30 Jan 2017 at 6:53 AM ET"]),
        (Kind.DATE, "发布于2019年3月5日 星期二 10:30，9小时前更新", ["2019年3月5日 星期二 10:30", "9小时前"]),
        (Kind.DATE, "No. 2019-CA-0123 may cost 1999, v1.2.3", []),
        (Kind.YEAR, "Heat (1995), $1999", ["1995"]),
        (Kind.TIME, "3:30-5:00 pm, 多一点, 29:11", ["3:30", "5:00 pm"]),
        (Kind.DURATION, "历时2小时15分, or 1 hr 5 mins", ["2小时15分", "1 hr 5 mins"]),
        (Kind.URL, "see https://example.org/a, or not", ["https://example.org/a"]),
    ],
)
def test_values_are_found_whole_inside_longer_text(kind, text, expected):
    assert [text[start:end] for start, end in find(text, kind)] == expected


def test_values_come_out_as_json_python_and_rdf():
    assert [to_json(x, typed("decimal")) for x in ("12.5", "358", "0.12345678901234567891")] == [
        12.5,
        358,
        "0.12345678901234567891",
    ]
    assert to_json("false", typed("boolean")) is False
    assert to_python("12.5", typed("decimal")) == Decimal("12.5")
    assert to_python("08:05:00", typed("time")) == time(8, 5)
    assert to_python("PT29H11M", typed("duration")) == timedelta(hours=29, minutes=11)
    assert [to_python(x, typed("date")) for x in ("2019-03-05", "2010-06")] == [date(2019, 3, 5), "2010-06"]
    assert [datatype_of(x, typed("date")) for x in ("2008", "2010-06")] == [XSD + "gYear", XSD + "gYearMonth"]


@given(st.decimals(-(10**12), 10**12, places=2))
def test_any_amount_survives_either_way_of_writing_it(amount):
    english = f"{amount:,}"
    for text in (english, english.translate(str.maketrans(",.", ".,"))):
        assert Decimal(read([text], "decimal")[0]) == amount


@given(st.dates(date(1000, 1, 1), date(2199, 1, 1)), st.sampled_from(["%B %d, %Y", "%a %d %b %Y", "%Y年%m月%d日"]))
def test_any_date_survives_being_written_out(day, form):
    assert read([day.strftime(form)], "date") == [day.isoformat()]


PIECES = [
    *"0123456789.,:-/ ()$%+TPZ年月日万千半点分前二十〇½٣ſİ",
    "12",
    "2019",
    "May",
    "pm",
    "h",
    "km",
    " ago",
    "小时",
    "e9",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=20))
def test_any_text_gives_a_value_a_problem_or_a_blank(texts):
    for name in READINGS:
        for value in read_column(texts, typed(name), FETCHED):
            assert value.lexical is None or (value.problem is None and to_python(value.lexical, typed(name)) != "")
            assert all(0 <= start < end <= len(value.raw) for start, end in find(value.raw, DATATYPES[name]))


@pytest.mark.parametrize("code", ["11-1994", "20220123"])
def test_a_code_beside_a_fuller_date_is_no_date(code):
    assert find(f"10/05/2012 {code}", Kind.DATE) == [(0, 10)]


def test_today_beside_a_fuller_date_is_a_date_unless_a_chinese_sentence_runs_on():
    assert find("Posted today, closes 2012-10-05", Kind.DATE) == [(7, 12), (21, 31)]
    assert find("地铁今日开通 2012-10-05", Kind.DATE) == [(7, 17)]


def test_a_docket_number_is_no_time():
    assert find("1:19-cv-00123 at 9:30", Kind.TIME) == [(17, 21)]


def test_a_number_before_a_whole_date_is_not_its_day():
    assert find("No. 12 March 5, 2019", Kind.DATE) == [(7, 20)]


def test_each_of_two_prices_keeps_its_own_sign():
    assert find("$124.99 $182.00", Kind.DECIMAL) == [(0, 7), (8, 15)]


@pytest.mark.parametrize("text", ["1-24 10:48", "Nov. 9", "25th day of October, 2024"])
def test_a_date_is_found_before_a_colon(text):
    assert find(f"{text}: Roe v. Acme", Kind.DATE) == [(0, len(text))]


@pytest.mark.parametrize(
    ("text", "locale", "expected"),
    [
        ("民國99年3月5日", None, "2010-03-05"),
        ("113年11月6日", "zh-TW", "2024-11-06"),
        ("113/11/06", "zh-TW", "2024-11-06"),
        ("113年11月6日", None, None),
        ("99年3月5日", "zh-TW", "1999-03-05"),
    ],
)
def test_years_count_from_1912_where_the_text_or_the_locale_says_so(text, locale, expected):
    assert read_column([text], typed("date"), Context(locale=locale))[0].lexical == expected


@pytest.mark.parametrize("text", ["2–9 March 2019", "2-9 March 2019", "2nd to 9th March 2019", "2 & 9 March 2019"])
def test_a_range_of_days_is_not_read_as_its_last(text):
    assert read([text], "date") == [None]


def test_a_moment_takes_its_half_of_the_day_from_the_end_of_its_range():
    assert read(["March 2, 2019 2:30 - 4:00 PM"], "dateTime") == ["2019-03-02T14:30:00"]


def test_the_year_at_the_end_of_a_range_is_not_replaced_by_that_of_the_fetch():
    assert read(["August 2-9, 2015"], "date") == ["2015-08-02"]
