import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

import kb_builder
from kb_builder.web.showing import TEMPLATES
from kb_builder.web.words import LANGUAGES, Words, catalogue

PACKAGE = Path(kb_builder.__file__).parent
OTHER_LANGUAGES = [language for language in LANGUAGES if language != "en"]
NAMES = {"kb-builder", "SPARQL", "WordNet:", "Ctrl + Enter", "sparql"}


@cache
def templates():
    return {path.name: Environment().parse(path.read_text("utf-8")) for path in TEMPLATES.glob("*.html")}


def syntax_of(folder):
    return (node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8"))))


@cache
def texts_of_pages():
    calls = (call for template in templates().values() for call in template.find_all(nodes.Call))
    texts = {call.args[0].value for call in calls if getattr(call.node, "name", "") == "_"}
    for node in syntax_of(PACKAGE / "web"):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "later", "visit.words"):
            texts.add(node.args[0].value)
    return texts


def pattern_of(text):
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in getattr(text, "values", [text]))


def fields_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_every_text_has_its_translation_and_none_is_left_over(language):
    translations = catalogue(language, "pages")
    assert len(texts_of_pages()) > 200
    assert sorted(texts_of_pages() - translations.keys()) == []
    assert sorted(translations.keys() - texts_of_pages()) == []
    assert [text for text, other in translations.items() if fields_in(text) != fields_in(other)] == []


def test_no_template_shows_words_that_bypass_translation():
    for name, template in templates().items():
        html = "\0".join(data.data for data in template.find_all(nodes.TemplateData))
        shown = re.split(r"<[^>]*>|\0", html) + re.findall(r'(?:title|aria-label|alt)="([^"\0]*)', html)
        assert {text.strip(" ·\n") for text in shown if re.search("[A-Za-z]{2}", text)} <= NAMES, name


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_every_translated_message_is_one_that_the_library_gives(language):
    given = []
    for node in syntax_of(PACKAGE):
        if isinstance(node, ast.JoinedStr):
            given.append(pattern_of(node))
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "UnreadableError":
            given.append(f'"{{}}" {pattern_of(node.args[0])}.')
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            given.append(node.value)
    source, translations = "\n".join(given), catalogue(language, "messages")
    assert [message for message in translations if message not in source] == []
    for message, other in translations.items():
        parts = [f"<{n}>" for n in range(message.count("{}"))]
        assert Words(language).said(message.format(*parts)) == other.format(*parts)


def test_a_message_is_translated_sentence_by_sentence_and_keeps_its_place():
    said = Words("zh").said('a.yaml:7: Train has no property "nmae". Did you mean "name"? Nobody listed this.')
    assert said == "a.yaml:7: Train 没有属性“nmae”。 您是指“name”吗？ Nobody listed this."


def test_a_full_stop_in_a_quoted_value_ends_no_sentence():
    assert Words("zh").said('"Roe v. Acme" is not a number. Next.') == "“Roe v. Acme”不是数字。 Next."


def test_english_counts_one_and_many():
    assert [Words("en")("{n} page|{n} pages", n=n) for n in (0, 1, 1200)] == ["0 pages", "1 page", "1,200 pages"]
