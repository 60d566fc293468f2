"""Writing over a file that a person owns."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kb_builder.errors import KbError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A reader sees the old file or the new, never a part, and a failure leaves the old.

    Its permissions, and links to it, stay. A pipe or a device is written directly.
    """
    direct = path.exists() and not path.is_file()
    target = path if direct else path.resolve()
    draft = target if direct else target.with_name(f".saving-{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            if not direct and target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        if not direct:
            draft.replace(target)
    except OSError as error:
        raise KbError(f"Cannot write the file: {error.strerror}.", path) from error
    finally:
        if not direct:
            draft.unlink(missing_ok=True)


def replace_file(path: Path, body: bytes) -> None:
    with replacing(path) as file:
        file.write(body)
