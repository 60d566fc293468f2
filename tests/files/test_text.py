import pytest

from kb_builder.errors import KbError
from kb_builder.files.text import read_text
from tests.store.rail import PREFIXES, declare


@pytest.mark.parametrize("others", [0, 3000])
@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("平峪", "gbk"),
        ("雅鲁", "gbk"),
        ("票价", "gbk"),
        ("Köln", "cp1252"),
        ("São Paulo", "cp1252"),
        ("José €9", "utf-8"),
        ("Ελλάδα", "utf-8-sig"),
        ("五大连池", "utf-16"),
        ("五大连池", "utf-16-le"),
        ("Köln, and a stray \0", "cp1252"),
    ],
)
def test_one_word_outside_ascii_is_read_right(tmp_path, word, encoding, others):
    sheet = "name\n" + "Plain Halt\n" * others + word + "\n"
    ontology = PREFIXES + declare("name", "Station", "xsd:string") * others + declare("fare", "Train", "xsd:int", word)
    for text in (sheet, ontology):
        (path := tmp_path / "few").write_bytes(text.encode(encoding))
        assert read_text(path) == text


def test_damaged_utf8_is_refused_and_not_read_as_another_encoding(tmp_path):
    (path := tmp_path / "cut.csv").write_bytes("name\n“Oslo”\n".encode() + "大连".encode()[:-2] + b"\n")
    with pytest.raises(KbError, match="not text in any known encoding"):
        read_text(path)
