"""Responses of any size."""

from collections.abc import Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

_CHUNK_BYTES = 2**20


def download_headers(file_name: str, media_type: str) -> dict[str, str]:
    return {"Content-Type": media_type, "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name)}"}


def spooled(write: Callable[[IO[bytes]], dict[str, str]]) -> Response:
    """Respond with what `write` writes, under the headers that it returns.

    The whole body comes first, so that a failure late in it is an error status and not a body cut short.
    """
    spool = SpooledTemporaryFile(_CHUNK_BYTES)  # noqa: SIM115 (the response closes it)
    try:
        headers = write(spool)
    except BaseException:
        spool.close()
        raise
    size = spool.tell()
    if size <= _CHUNK_BYTES:
        return Response(b"".join(_drain(spool)), headers=headers)
    return StreamingResponse(_drain(spool), headers=headers | {"Content-Length": str(size)})


def _drain(spool: IO[bytes]) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        yield from iter(lambda: spool.read(_CHUNK_BYTES), b"")
