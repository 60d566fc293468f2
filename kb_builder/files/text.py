"""A saved file as bytes or as text."""

from pathlib import Path

from kb_builder.errors import KbError

MAX_FILE_BYTES = 512 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise KbError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.", path)
        return path.read_bytes()
    except OSError as error:
        raise KbError(f"Cannot read the file: {error.strerror}.", path) from error


def charset_of(body: bytes, path: object) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(body).best()
    if match is None:
        raise KbError("The file is not text in any known encoding. Save it as UTF-8.", path)
    return match.encoding


def read_text(path: Path, encoding: str | None = None) -> str:
    body = read_bytes(path)
    return body.decode(encoding or charset_of(body, path), "replace").removeprefix("\ufeff")
