"""The file that an export is written to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kb_builder.errors import QueryError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """An export that fails leaves the file as it was. A pipe or a device is written directly."""
    direct = path.exists() and not path.is_file()
    target = path if direct else path.resolve()
    draft = target if direct else target.with_name(f".export-{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            if not direct and target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        if not direct:
            draft.replace(target)
    except OSError as error:
        raise QueryError(f"Cannot write the file: {error.strerror}.", path) from error
    finally:
        if not direct:
            draft.unlink(missing_ok=True)
