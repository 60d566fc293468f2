"""A saved file as bytes or as text."""

from collections.abc import Sequence
from pathlib import Path

from kb_builder.errors import KbError

MAX_FILE_BYTES = 512 * 2**20
TYPED_CHARSETS = ("ascii", "utf_8", "utf_16", "gb18030", "cp1252")
"""What editors and spreadsheets save Chinese and English in. With more to choose from, short files are misread."""


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise KbError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.", path)
        return path.read_bytes()
    except OSError as error:
        raise KbError(f"Cannot read the file: {error.strerror}.", path) from error


def charset_of(body: bytes, path: object, charsets: Sequence[str] = TYPED_CHARSETS) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(body, cp_isolation=list(charsets), threshold=0.6).best()
    if match is None:
        raise KbError("The file is not text in any known encoding. Save it as UTF-8.", path)
    return match.encoding


def read_text(path: Path, encoding: str | None = None) -> str:
    body = read_bytes(path)
    return body.decode(encoding or charset_of(body, path), "replace").removeprefix("\ufeff")
