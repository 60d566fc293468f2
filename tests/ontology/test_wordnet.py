import pytest

from kb_builder.workspace import Workspace

LEXICON = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource><Lexicon id="t" label="Test" language="en" email="" license="" version="1">
<LexicalEntry id="a"><Lemma writtenForm="fare" partOfSpeech="n"/><Sense id="a1" synset="s"/></LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="ticket price" partOfSpeech="n"/><Sense id="b1" synset="s"/></LexicalEntry>
<Synset id="s" ili="" partOfSpeech="n"/></Lexicon></LexicalResource>"""


def test_synonyms_come_from_an_installed_wordnet_and_there_are_none_without_one(tmp_path):
    wn = pytest.importorskip("wn")
    usual, wn.config.data_directory = wn.config.data_directory, tmp_path
    try:
        assert Workspace().synonyms_for("Fare") == []
        (tmp_path / "test.xml").write_text(LEXICON)
        wn.add(tmp_path / "test.xml", progress_handler=None)
        assert Workspace().synonyms_for("Fare") == ["ticket price"]
    finally:
        wn.config.data_directory = usual
