import pytest
from pydantic import BaseModel, Field

from kb_builder.errors import KbError
from kb_builder.files.yaml_files import parse_yaml


class Part(BaseModel, extra="forbid"):
    name: str
    size: int = Field(1, gt=0)


class Whole(BaseModel, extra="forbid"):
    parts: dict[str, Part] = {}
    words: list[str | None] = []


def test_the_field_picks_the_type_not_the_look():
    parsed = parse_yaml("words: [007, no, 12:30, ~, 'null']\nparts:\n  a: {name: 1.50, size: 3}", "f", Whole)
    assert parsed.value.words == ["007", "no", "12:30", None, "null"]
    assert parsed.value.parts["a"] == Part(name="1.50", size=3)
    assert parsed.line("parts", "a", "absent") == 3


def test_aliases_and_merges_work():
    parsed = parse_yaml("parts:\n  a: &a {name: x, size: 2}\n  b: {<<: *a, name: y}", "f", Whole)
    assert parsed.value.parts["b"] == Part(name="y", size=2)


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 8}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("parts:\n  a:\n    nmae: x", 'f:3: There is no key "nmae" here. Did you mean "name"?'),
        ("parts:\n  a:\n    size: 2", 'f:2: "a" needs "name".'),
        ("parts:\n  a:\n    name: x\n    size: big", 'f:4: "size" should be a whole number.'),
        ("parts:\n  a:\n    name: x\n    size: 0", 'f:4: "size" should be greater than 0.'),
        ("parts:\n  a:\n    name: {A.b}", 'f:3: "name" should be text. Put quotes'),
        ("words: []\n\nwords: []", 'f:3: "words" is already given on line 1.'),
        ("parts:\n\ta: 1", "f:2: This is not valid YAML: .* Indent with spaces"),
        ("words：[]\nparts: {}", 'f:2: .* type "words：" again with a plain colon'),
        ("words: [a\n\n\nparts: {}", "f:1: This is not valid YAML"),
        ("words:\n - \x07", "f:2: Remove the control character"),
        ("# nothing", "f:1: The file is empty."),
        ("just words", "f:1: The file should be"),
        ("words: !!python/object/apply:os.getcwd [[]]", 'f:1: "words" should be text'),
        ("words: &a [*a]", "nests deeper"),
        pytest.param("[" * 5000, "nests deeper", id="deep"),
        pytest.param(BOMB, "limit of 100,000 values", id="aliases"),
    ],
)
def test_a_mistake_is_told_with_its_line(text, message):
    with pytest.raises(KbError, match=message):
        parse_yaml(text, "f", Whole)
