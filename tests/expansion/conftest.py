import pytest

from kb_builder.expansion import hosts
from tests.expansion.library import Library


@pytest.fixture(autouse=True)
def short_back_off(monkeypatch):
    monkeypatch.setattr(hosts, "FIRST_BACK_OFF", 0.002)


@pytest.fixture
def library(tmp_path):
    with Library.at(tmp_path) as library:
        yield library
