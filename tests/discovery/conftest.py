import pytest

from tests.discovery.kit import records_of, schema_of


@pytest.fixture
def read(tmp_path):
    """Discover and extract. A property with one value gives its text, and one with several a list."""

    def run(ontology, *pages, classes=None, known=None):
        records = records_of(schema_of(ontology, tmp_path), pages, classes, known)
        return [
            {name: list(texts) if texts[1:] else texts[0] for name, texts in record.raw.items()} for record in records
        ]

    return run
