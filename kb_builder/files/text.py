"""A saved file as bytes or as text."""

import re
from json import detect_encoding
from pathlib import Path

from kb_builder.errors import KbError

MAX_FILE_BYTES = 512 * 2**20
TYPED_CHARSETS = ("ascii", "utf_8", "utf_8_sig", "utf_16", "utf_16_le", "gb18030", "cp1252")
"""What editors and spreadsheets save Chinese and English in. With more to choose from, short files are misread."""

NOT_TEXT = "The file is not text in any known encoding. Save it as UTF-8."

_ASCII_RUN = re.compile(rb"(?<![^\x01-~])[\x01-~]{8}[\x00-~]*")


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise KbError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.", path)
        return path.read_bytes()
    except OSError as error:
        raise KbError(f"Cannot read the file: {error.strerror}.", path) from error


def _charset_of(body: bytes, path: object) -> str:
    if not (sample := _without_ascii(body)):
        return "ascii"
    import chardet

    found = chardet.detect(sample, include_encodings=TYPED_CHARSETS, compat_names=False, no_match_encoding=None)
    if found["encoding"] is None:
        raise KbError(NOT_TEXT, path)
    return found["encoding"]


def unicode_text(body: bytes, file: object, error: type[KbError] = KbError) -> str:
    """For YAML and SPARQL, which are Unicode. A guess from so little text would too often be wrong in silence."""
    try:
        return body.decode(detect_encoding(body))
    except UnicodeDecodeError as cause:
        line = cause.object.count(b"\n", 0, cause.start) + 1
        raise error("The file's encoding is not UTF-8. Save it as UTF-8.", file, line) from None


def read_text(path: Path, encoding: str | None = None) -> str:
    """No character is ever replaced."""
    body = read_bytes(path)
    encoding = encoding or _charset_of(body, path)
    try:
        return body.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise KbError(f'There is no encoding "{encoding}". Try a name such as utf-8, gbk or big5.') from None
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        raise KbError(
            f"This line is not in {encoding}. Save the file as UTF-8, or name its encoding.", path, line
        ) from None


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _without_ascii(body: bytes) -> bytes:
    """It is the same in every encoding, and would outweigh the few bytes that are not. UTF-16 keeps its pairs.

    A stray NUL goes with its run, or what is left would look like a binary file.
    """
    return _ASCII_RUN.sub(lambda run: b"  " + b" " * (len(run[0]) % 2) if run.start() else b"", body)
