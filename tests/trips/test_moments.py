from datetime import datetime

import pytest

from kb_builder.errors import QueryError
from kb_builder.trips.moments import read_moment

NOW = datetime(2027, 1, 2, 7, 0)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-03-05 08:00", "2027-03-05 08:00"),
        ("2027-03-05T08:00", "2027-03-05 08:00"),
        ("2027年3月5日 8点", "2027-03-05 08:00"),
        ("2027-03-05", "2027-03-05 00:00"),
        (" 8:00 ", "2027-01-02 08:00"),
        ("06:30", "2027-01-03 06:30"),
        ("3pm", "2027-01-02 15:00"),
        ("明天 8:00", "2027-01-03 08:00"),
    ],
)
def test_departure_as_people_type_it(text, moment):
    assert read_moment(text, NOW) == datetime.fromisoformat(moment)


@pytest.mark.parametrize("text", ["soon", "2027", "2027-03", "2027-02-30 08:00", "05/03/2027 8:00", "2027-03-05 25:00"])
def test_departure_that_is_wrong_or_ambiguous_is_refused(text):
    with pytest.raises(QueryError, match=f'Cannot read "{text}"'):
        read_moment(text, NOW)


@pytest.mark.parametrize("text", ["1899-12-31", "3000-01-01 08:00"])
def test_departure_outside_the_years_names_them(text):
    with pytest.raises(QueryError, match="1900 to 2999"):
        read_moment(text, NOW)
