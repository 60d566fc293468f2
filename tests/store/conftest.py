import pytest

from tests.store.rail import open_base


@pytest.fixture(scope="session")
def one_postgres_database(new_postgres_database):
    return new_postgres_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def base(request, tmp_path):
    url = request.getfixturevalue("one_postgres_database") if request.param == "postgresql" else None
    with open_base(tmp_path, url) as opened:
        yield opened
        if url:  # Emptying a database is much quicker than making another.
            with opened.store.database.writing() as connection:
                connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


@pytest.fixture
def local(tmp_path):
    """For behaviour in which the database plays no part."""
    with open_base(tmp_path) as opened:
        yield opened
