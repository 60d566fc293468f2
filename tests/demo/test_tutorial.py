"""Follows docs/tutorial.md as a newcomer would."""

import re
import shlex
import signal
import subprocess
import sys

import pytest

from kb_builder.demo.bookshops import generate_books
from kb_builder.demo.samples import PORTS
from kb_builder.workspace import Workspace
from tests.sample_sites import ROOT

TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8")
BLOCK = re.compile(r"(?:Save this as `(.+)`:\n\n)?```\w+\n((?s:.*?))```")
SHOPS = {"harbour": "Harbour Books", "inkwell": "Inkwell", "qingzhu": "青竹书店"}


@pytest.fixture
def urls():
    command = [sys.executable, "-m", "kb_builder", "sample-sites"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as sites:
        try:
            yield dict(sites.stdout.readline().split() for _ in PORTS)
        finally:
            sites.send_signal(signal.SIGINT)
    assert sites.returncode == 0


def test_tutorial_gives_what_it_shows_and_every_offer_of_every_shop(kb, tmp_path, urls):
    actual = {f"http://127.0.0.1:{PORTS[name]}": url for name, url in urls.items()}
    for path, block in BLOCK.findall(re.sub(r"http://127\.0\.0\.1:\d+", lambda url: actual[url[0]], TUTORIAL)):
        if path:
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_text(block, "utf-8")
            continue
        for command, shown in re.findall(r"^\$ kb-builder (.+)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            if command != "sample-sites":
                printed = kb(*shlex.split(command)).stdout
                assert not shown or printed == shown
    with Workspace(tmp_path / "books") as workspace:
        rows = workspace.sparql("""SELECT ?isbn ?title ?author ?shop ?price ?inStock {
            ?offer :book [ :isbn ?isbn ; :title ?title ; :author/:name ?author ] ;
                :shop ?shop ; :price ?price ; :inStock ?inStock }""")
        assert {tuple(row.values()) for row in rows} == {
            (book.isbn, book.title, author, SHOPS[shop], offer.price, offer.in_stock)
            for book in generate_books()
            for author in book.authors
            for shop, offer in book.offers.items()
        }


def test_example_workspace_holds_the_tutorials_files():
    examples = ROOT / "examples"
    kept = {path.relative_to(examples).as_posix(): path.read_text("utf-8") for path in examples.glob("books/[!d]*/*")}
    assert kept == {path: block for path, block in BLOCK.findall(TUTORIAL) if path}
