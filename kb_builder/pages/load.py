"""Pages from responses and from saved files."""

import codecs
from datetime import datetime
from pathlib import Path

from kb_builder.errors import PageError
from kb_builder.files.text import NOT_TEXT, read_bytes
from kb_builder.model import Page

_SAVED_CHARSETS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252", "big5", "cp950"]


def from_response(
    url: str, body: bytes, content_type: str | None, fetched_at: datetime | None, encoding: str | None = None
) -> Page:
    """Decode as browsers do, unless `encoding` says otherwise."""
    from w3lib.encoding import html_encoding

    return Page(url, body, _codec(encoding) if encoding else html_encoding(content_type, body), fetched_at)


def from_file(path: Path | str, encoding: str | None = None) -> Page:
    """Decode by the bytes themselves, since a saved page often keeps a `<meta>` that is no longer true."""
    body = read_bytes(Path(path))
    return Page(str(path), body, _codec(encoding) if encoding else _guessed(body, path))


def _guessed(body: bytes, path: Path | str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(body, cp_isolation=_SAVED_CHARSETS, threshold=0.6).best()
    if match is None:
        raise PageError(NOT_TEXT, path)
    return match.encoding


def _codec(encoding: str) -> str:
    from w3lib.encoding import resolve_encoding

    name = resolve_encoding(encoding)
    if name is None:
        raise PageError(f'There is no encoding "{encoding}". Try a name such as utf-8, gbk or big5.')
    return codecs.lookup(name).name
