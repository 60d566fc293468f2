import pytest

from kb_builder.expansion.agreement import is_harmless
from kb_builder.model import Page
from kb_builder.pages.tree import parse
from kb_builder.wrappers.language import Field, Rule, Wrapper


def page(name, details=""):
    return parse(Page(name, f"<body><b>Quill & Co</b><h1>{name}</h1><p>{details}</p></body>".encode(), "utf-8"))


@pytest.mark.parametrize(("path", "harmless"), [("//h1", True), ("//b", False)])
def test_new_rule_may_not_name_its_subject_by_what_every_page_says(path, harmless):
    rule = Rule("Book", (Field("title", path=path), Field("price", label="Price")), required=("title",), least=2)
    samples = [page("Emma"), page("Persuasion")]
    assert is_harmless(Wrapper((rule,)), Wrapper(), page("Sanditon", "Price: 5"), samples) is harmless
