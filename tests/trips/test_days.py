import pytest

from kb_builder.trips.days import read_weekdays


@pytest.mark.parametrize(
    ("text", "days"),
    [
        *((text, "1234567") for text in (None, "每天", "每日开行", "Daily", "1234567", "周一至周日")),
        *(
            (text, "135")
            for text in (
                "周一、周三、周五",
                "每周一三五",
                "星期一/三/五",
                "Mon Wed Fri",
                "1.3.5..",
                "1-3-5--",
                "１，３，５",
            )
        ),
        *(
            (text, "12345")
            for text in ("工作日", "Monday to Friday", "Mon–Fri", "1-5", "除周末外每天", "daily except Sat & Sun")
        ),
        ("週五至週一", "1567"),
        ("星期天", "7"),
        ("Tuesdays and Thurs. only", "24"),
    ],
)
def test_days_as_timetables_write_them(text, days):
    assert read_weekdays(text) == {int(day) - 1 for day in days}


@pytest.mark.parametrize("text", ["隔日开行", "停运", "5月1日", "12日", "2027-01-04", "seasonal", "1-", "周"])
def test_text_that_names_no_weekdays_is_not_guessed(text):
    assert read_weekdays(text) is None
