"""Paths: XPath 1.0, with `has-class('x')`, and `$data` for the page's embedded JSON."""

import re
from functools import lru_cache

from lxml import etree

from kb_builder.errors import WrapperError
from kb_builder.pages.text import Element
from kb_builder.pages.tree import Document
from kb_builder.wrappers.language import DATA

MAX_PATH = 2000

_HAS_CLASS = re.compile(r"""has-class\(\s*(['"])([^'"\s]+)\1\s*\)""")
_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_TOKEN = re.compile(
    r"[\[\]|]|(?<![\w.*\])@-])/|\b(?:following|preceding)::|\.\.//|\b(?:ancestor|parent)[\w-]*::[^\[\]]*//"
)


def select(path: str, start: Element, document: Document) -> list[Element | str]:
    if path.startswith(DATA):
        path, start = "." + path.removeprefix(DATA), document.data
    try:
        found = compiled(path)(start)
    except etree.XPathError as error:
        raise WrapperError(f'The path "{path}" is wrong: {error}.') from error
    return found if isinstance(found, list) else [found] if isinstance(found, str) else []


def select_elements(path: str, start: Element, document: Document) -> list[Element]:
    return [found for found in select(path, start, document) if isinstance(found, Element)]


def is_absolute(path: str) -> bool:
    return path.lstrip("(").startswith(("/", DATA))


@lru_cache(maxsize=4096)
def compiled(path: str) -> etree.XPath:
    _refuse_slow(path)
    spelt_out = _HAS_CLASS.sub(
        r"(contains(@class, '\2') and contains(concat(' ', normalize-space(@class), ' '), ' \2 '))", path
    )
    try:
        return etree.XPath(
            spelt_out.replace(DATA, ".", 1) if path.startswith(DATA) else spelt_out, regexp=False, smart_strings=False
        )
    except etree.XPathError as error:
        raise WrapperError(f'The path "{path}" is not valid XPath: {error}.') from error


def _refuse_slow(path: str) -> None:
    """XPath cannot be interrupted, so refuse the forms that search the whole page again for each node."""
    if len(path) > MAX_PATH:
        raise WrapperError(f"A path is longer than the limit of {MAX_PATH} characters.")
    depth = 0
    for token in _TOKEN.findall(_STRING.sub("s", path).replace("//", "/ ").replace("../ ", "..//")):
        depth += {"[": 1, "]": -1}.get(token, 0)
        if depth > 3 or (depth and token not in "[]|"):
            raise WrapperError(
                f'The path "{path}" could take very long. Inside [ ], look only at nearby nodes, at most 3 levels of [ ] deep.'
            )


def quoted(text: str) -> str:
    """Write any text as an XPath string."""
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ', "\'", '.join(f"'{part}'" for part in text.split("'")) + ")"
