"""Pages whose content is not in them: frames hold it, or scripts fetch it."""

import re

from kb_builder.pages.tree import Document, original
from kb_builder.regexes import on_use

LEAST_TEXT = 400
"""Characters, in a page that has content of its own."""

_NO_CONTENT = on_use(r"^\s*$|^about:|^javascript:|doubleclick|googletagmanager|youtube|facebook|/ads?\b", re.I)


def whereabouts(document: Document) -> str | None:
    """Say where a page without records seems to keep its content, and how to get at it."""
    if document.is_data or sum(len(text.strip()) for text in document.root.itertext()) >= LEAST_TEXT:
        return None
    root = original(document.page)
    sources = (frame.get("src", "") for frame in root.iter("frame", "iframe"))
    if frames := [source[:200] for source in sources if source.isprintable() and not _NO_CONTENT.search(source)]:
        return f"The page shows others in frames. Give the address of one: {', '.join(frames[:5])}"
    if root.find(".//script[@src]") is not None and root.xpath("//div[@id][not(normalize-space())]"):
        return 'The page seems to be built by scripts. A site config with "render: true" runs them.'
    return None
