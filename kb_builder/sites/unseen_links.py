"""The links that a page's tree lacks: those that its scripts write, and the options of its menus."""

import re
from collections.abc import Iterator

from kb_builder.model import Page
from kb_builder.pages.markup import simplified
from kb_builder.pages.text import Element
from kb_builder.sites.scripted import written_html

MAX_OPTIONS = 200

_MAY_WRITE = (b"document.write", b"Page")
_OPTION = re.compile(
    rb"""<option\b[^<>]{0,200}?value=["']?([^"'<>\s]{0,300}[=/_][0-9][^"'<>\s]{0,300})[^<>]{0,200}+>([^<]{1,40})"""
)


def unseen_links(page: Page) -> Iterator[Element]:
    """Yield a tree of links for each kind."""
    # For a short text that is absent, rfind is more than twice as quick as "in".
    if max(map(page.body.rfind, _MAY_WRITE)) >= 0 and (written := "".join(written_html(page.text))):
        yield simplified(written, page.source)
    if page.body.rfind(b"<option") >= 0 and (options := _OPTION.findall(page.body)[:MAX_OPTIONS]):
        yield simplified(page.decoded(b"<br>".join(b'<a href="%s">%s</a>' % option for option in options)), page.source)
