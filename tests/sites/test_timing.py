from datetime import datetime, timedelta

import pytest

from kb_builder.sites.timing import cron_trigger, interval_of, read_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90", 90), ("1h30m", 5400), ("2 Days", 172800), ("1.5h", 5400), ("6小时", 21600), ("50ms", 0.05)],
)
def test_lengths_of_time(text, seconds):
    assert read_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "h", "1h30", "-1h", "1 month", "1M", "12:30", "999999999w"])
def test_what_is_no_length_of_time(text):
    with pytest.raises(ValueError, match=r"length of time|limit"):
        read_duration(text)


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("0 3 * * 1", [4, 11, 18]),
        ("0 3 * * 0", [3, 10, 17]),
        ("0 3 * * 6-7", [2, 3, 9]),
        ("0 3 * * FRI-SUN", [1, 2, 3]),
        ("0 3 * * */3", [2, 3, 6]),
        ("0 3 5 * mon", [4, 5, 11]),
        ("0 3 */10 jan *", [1, 11, 21]),
        ("@weekly", [3, 10, 17]),
    ],
)
def test_cron_lines_mean_what_they_mean_to_cron(line, days):
    assert interval_of(line) is None
    moment, fired = datetime(2021, 1, 1).astimezone(), []  # a Friday
    for _ in days:
        moment = cron_trigger(line).get_next_fire_time(None, moment + timedelta(seconds=1))
        fired.append(moment.day)
    assert fired == days
