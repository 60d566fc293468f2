import random
import re

import pytest

from kb_builder.discovery import discover
from kb_builder.errors import PageError
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.yaml_form import dump_wrapper, parse_wrapper
from tests.discovery import test_details, test_irregular_lists, test_lists, test_tables
from tests.discovery.kit import BOOKS, SHELF, TRAINS, document_of, each, page, schema_of

PAGES = [
    *map(page, (*test_lists.LAYOUTS.values(), *test_tables.LAYOUTS.values())),
    *(page(each(template, SHELF[:1])) for template in test_details.TEMPLATES.values()),
    *map(page, test_irregular_lists.LAYOUTS.values()),
    *test_lists.DOCUMENTS.values(),
]
ODDITIES = [
    "<br>",
    "<td colspan=99>",
    "<td rowspan=0>",
    "<table>",
    "<pre>",
    "：",
    " | ",
    '<o:p class="a\'b">',
    "\x0b",
    "<th>",
    '<p id="\'">',
    "--",
]


def mutated(text, chance):
    parts = re.findall(r"<[^<>]*>|[^<]+", text)
    for _ in range(chance.randint(1, 12)):
        place = chance.randrange(len(parts))
        parts[place : place + 1] = chance.choice(
            [[""], parts[place : place + 5] * 2, [chance.choice(ODDITIES), parts[place]], [chance.choice(parts)]]
        )
    return "".join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_wrapper_for_a_mutated_page_is_saved_and_read_back_whole(tmp_path, seed):
    schema, chance = schema_of(BOOKS + TRAINS, tmp_path), random.Random(seed)
    for _ in range(25):
        try:
            document = document_of(mutated(chance.choice(PAGES), chance))
        except PageError:
            continue
        wrapper = discover([document], schema).wrapper
        saved = parse_wrapper(dump_wrapper(wrapper), schema=schema)
        assert saved == wrapper
        assert all(
            text.strip()
            for record in apply_wrapper(saved, document).records
            for texts in record.raw.values()
            for text in texts
        )


def test_list_page_whose_unclosed_title_takes_all_its_text_gives_no_records(tmp_path):
    items = "".join(f"<li>第{n}本书，作者：王小川，ISBN：9780000000002，定价：2{n}.00元</li>" for n in range(5))
    document = document_of(f"<title>图书列表<ul>{items}</ul>")
    wrapper = discover([document], schema_of(BOOKS, tmp_path)).wrapper
    assert not apply_wrapper(wrapper, document).records
