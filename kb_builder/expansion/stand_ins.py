"""Records that a site shows in place of an answer. They must not be taken for those of the entity asked about."""

import re
from typing import cast

from lxml import etree

from kb_builder.pages.notices import Notice, is_missing_page, notice_in
from kb_builder.pages.tree import Document
from kb_builder.values.remembering import Remembered
from kb_builder.wrappers.apply import Extraction

_SUGGESTION = re.compile(
    r"you (?:may|might)|\binstead\b|showing results for|did you mean|recommend|suggest|similar|popular"
    r"|推荐|推薦|猜你|可能(?:喜欢|感兴趣|想找)|看看(?:其[他它]|别的|这些)|为您(?:显示|找到)",
    re.I,
)
_OF_REMARKS = re.compile(r"review|comment|question|rating|photo|image|评[论价]|点评|问答|图片", re.I)
_NEAR = 3
"""Texts before the records, among which they are announced as suggestions."""
_BEFORE = etree.XPath("preceding::text()[normalize-space()][position() <= 8]", smart_strings=False)
_HEADINGS = etree.XPath("head/title/text() | (//h1)[1]/text()", smart_strings=False)
_SUGGESTS = Remembered(lambda text: _SUGGESTION.search(text, 0, 300) is not None)
_IS_MISSING = Remembered(is_missing_page)


def are_stand_ins(document: Document, extraction: Extraction) -> bool:
    """Say whether the page is one for missing pages, or says that it has nothing before it suggests these."""
    if document.is_data or not extraction.records:
        return False
    if any(map(_IS_MISSING.__getitem__, cast(list[str], _HEADINGS(document.root)))):
        return True
    first = next((spot.anchor for _, spot in extraction.origins if spot.anchor.tag not in ("html", "body")), None)
    if first is None:
        return False
    texts = cast(list[str], _BEFORE(next(first.iterancestors("table"), first) if first.tag == "tr" else first))
    if not any(map(_SUGGESTS.__getitem__, texts[-_NEAR:])):
        return False
    return notice_in(text for text in texts if not _OF_REMARKS.search(text)) is Notice.NOTHING_FOUND
