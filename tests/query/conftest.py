import pytest

from tests.query.library import filled_library


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """Shared, so only to be read."""
    with filled_library(tmp_path_factory.mktemp("library")) as workspace:
        yield workspace


@pytest.fixture
def own_library(tmp_path):
    with filled_library(tmp_path) as workspace:
        yield workspace
