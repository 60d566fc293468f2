"""What stands beside a value either counts or has it refused. It is never dropped so that another value remains."""

import pytest

from kb_builder.values import Context, Kind, find, read_column
from tests.values.test_reading import FETCHED, read, typed


def cases(table):
    return [
        (key, text, None if expected == "-" else expected)
        for key, rows in table.items()
        for text, expected in (entry.split(" = ") for row in rows for entry in row.split("; "))
    ]


NUMBERS = {
    None: [
        "minus 5 = -5; 零下5度 = -5; 5 below zero = -5; 39.9°S = -39.9; 116.4° E = 116.4; 西经116.4 = -116.4; ‑3 = -3",
        "▼2.5 = 2.5; $5 down = 5; - 3 = 3; $5 mil = 5000000; $5MM = 5000000; $5T = 5000000000000; $5 T-shirt = 5",
        "1.5个亿 = 150000000; 60W = 60; 1.2W = 12000; 12w = 120000; 功率60W = -; 3岁半 = 3.5; 1-1/2 = 1.5",
        "3/4 cup = 0.75; 3/4 stars = 3; 3/18层 = 3; 3/4 = -; 1 11/16 = 1.6875; 99p = 99",
        "三五个 = -; 5 dozen = -; 1 and a half million = -; ¥1** = -; 1xx元 = -; 3k5 = -; 千分之5 = -",
        "560¹ = 560; 10³ = -; 49⁹⁹ = -; ¥1\ue3a15 = -; ¥\ue3a19 = -; \ue60c123 = 123; T6G0A1 = -",
        "¥120\ue60c = 120; N/A[2] = -; 评论[12] = 12",
    ],
    "kg": ["500 gr = 0.5; 1kg500g = 1.5; 1斤半 = 0.75; 1/2 = 0.5; 5 approx = 5; 5左右 = 5; 3 tons = -; 2两 = -"],
    "cm": ["5'10 = 177.8; 6 ft 2 = 187.96; 1米75 = 175; 1米8 = 180"],
    "°C": ["41 F = 5; 41 degrees F = 5; 41 degrees = 41; 278.15 K = 5; 零下5℃ = -5"],
    "GB": ["512M = 0.512; 1T = 1000; 16G = 16; 2 terabytes = 2000"],
    "m2": ["1000 sq.ft. = 92.90304; 1000 SF = 92.90304; 100 sq yd = -"],
    "min": ["1h30 = 90; 1个半小时 = 90; 2个小时 = 120; PT1H30M = 90; -5 min = -5; 1:30 = -"],
    "CNY": ["5角 = 0.5; 358起 = 358; 5 baht = -; 5卢布 = -; 99p = -"],
    "USD/year": ["$5/mo = 60; $5 a month = 60; Monthly: $5 = 60; $5 (per month) = 60; $5 p.a. = 5; $5 an hour = -"],
    "元/月": ["年薪24万 = 20000; 24万/年 = 20000; 8K = 8000; 日薪150 = -; 150/天 = -"],
}
OTHERS = {
    "time": [
        "PM 7:30 = 19:30:00; 7:30 下午 = 19:30:00; 1:30 (pm) = 13:30:00; 7:30 in the evening = 19:30:00",
        "深夜11点 = 23:00:00; 晚上12:30 = 00:30:00; 最晚10:00 = 10:00:00; 7:30 晚点 = 07:30:00",
        "10:30 Night at the Museum = 10:30:00; Twelfth Night 10:30 = 10:30:00",
        "1-3pm = -; 下午1-3点 = -; quarter past 7 pm = -; 差5分8点 = -; 8点过5分 = -",
    ],
    "duration": [
        "1小时半 = PT1H30M; an hour and a half = PT1H30M; 2 and a half hours = PT2H30M; 1年半 = P1Y6M",
        "1/2 hour = PT30M; 3分45 = PT3M45S; 1 hour 30 = PT1H30M; 3:45 mins = PT3M45S; 1 hour 30 seats = PT1H",
        "2 or 3 days = -; 两三天 = -; twenty-five minutes = -; 2 x 45 min = -; 3 hours a day = -; 2小时一刻 = -",
        "a quarter of an hour = -; 1,200,000 hours = -; 1 month 30 = -",
    ],
    "date": [
        "the day before yesterday = 2020-08-14; 大前天 = 2020-08-14; 去年8月5日 = 2019-08-05; 3/15/55 = 1955-03-15",
        "5 August 44 BC = -; 公元前1046年1月20日 = -; 农历2024年5月5日 = -; 平成30年3月5日 = -; 光绪三年八月五日 = -",
        "2024年6月10日(农历五月初五) = 2024-06-10",
    ],
    "anyURI": ["http://example.org/lo... = -"],
    "gYear": ["1200 BC = -; 公元前1046年 = -"],
    "dateTime": [
        "2019/3/5 7:30:00 下午 = 2019-03-05T19:30:00; 2019-03-05 2-4pm = 2019-03-05T14:00:00",
        "2019-03-05 10:00 +0800 = 2019-03-05T10:00:00+08:00; March 5, 2019 - 3pm = 2019-03-05T15:00:00",
        "1551744000 = 2019-03-05T00:00:00Z; /Date(1551744000000)/ = 2019-03-05T00:00:00Z; 13800138000 = -",
    ],
}


@pytest.mark.parametrize(("unit", "text", "expected"), cases(NUMBERS))
def test_a_number_is_read_with_its_words(unit, text, expected):
    assert read([text], "decimal", unit=unit) == [expected]


@pytest.mark.parametrize(("name", "text", "expected"), cases(OTHERS))
def test_a_time_is_read_with_its_words(name, text, expected):
    assert read([text], name) == [expected]


def test_a_fall_is_negative_where_the_property_is_a_change():
    falls = ["down 2.5%", "▼2.5", "2.5↓", "同比下降2.5%", "亏损2.5", "(2.5)", "2.5-", "- 2.5"]
    assert read(falls, "decimal", is_signed=True) == ["-2.5"] * len(falls)
    assert read(["up 2.5", "▲2.5", "降至2.5", "down to 2.5"], "decimal", is_signed=True) == ["2.5"] * 4


def test_the_column_tells_fractions_from_scores_and_pence_from_a_letter():
    assert read(["3/4", "1", "1/2"], "decimal") == ["0.75", "1", "0.5"]
    assert read(["3/4", "2/4"], "decimal") == ["3", "2"]
    assert read(["£1.20", "99p"], "decimal") == ["1.2", "0.99"]
    assert read(["1.5", "- 3"], "decimal") == ["1.5", "-3"]


def test_a_text_that_is_unlike_its_column_is_refused():
    assert read(["¥12", "¥15", "¥9", "8折", "7", "6起"], "decimal") == ["12", "15", "9", None, "7", "6"]
    assert read(["5 bar", "72 psi", "3"], "decimal", unit="bar") == ["5", None, "3"]
    assert read(["320 pages", "1 page", "200页"], "integer", unit="pages") == ["320", "1", "200"]
    assert read(["1:00", "7:00 pm", "14:00"], "time") == [None, "19:00:00", "14:00:00"]


def test_a_timestamp_on_a_chinese_page_is_a_day_in_china():
    assert read(["1551715200000"], "date", Context(locale="zh-CN")) == ["2019-03-05"]


def test_a_w_is_watts_on_an_english_page():
    assert read(["60w", "1.5W"], "decimal", Context(locale="en")) == ["60", "1.5"]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("15-20K", "15000", "20000"),
        ("8000-1.2万", "8000", "12000"),
        ("$50,000 to $70,000", "50000", "70000"),
        ("-10--3℃", "-10", "-3"),
        ("12℃/-1℃", "-1", "12"),
        ("8K", "8000", "8000"),
    ],
)
def test_a_property_that_is_one_end_of_a_range_takes_that_end(text, low, high):
    assert [read([text], "decimal", end=end)[0] for end in ("low", "high")] == [low, high]


def test_both_ends_share_what_a_rate_is_per():
    for text in ("24-36万/年", "年薪24-36万"):
        assert [read([text], "decimal", unit="元/月", end=end)[0] for end in ("low", "high")] == ["20000", "30000"]


def test_an_unknown_unit_is_named():
    assert '"tons"' in read_column(["3 tons"], typed("decimal", unit="kg"), FETCHED)[0].problem


@pytest.mark.parametrize("length", ["10-15 minutes", "2 or 3 days", "3:45 mins"])
def test_a_duration_is_found_with_all_that_belongs_to_it(length):
    assert find(f"Takes {length}, or so", Kind.DURATION) == [(6, 6 + len(length))]
