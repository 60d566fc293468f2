"""Writing over a file that a person owns."""

import shutil
from pathlib import Path


def replace_file(path: Path, body: bytes) -> None:
    """A reader sees the old file or the new, never a part. Its permissions, and links to it, stay."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.saving")
    draft.write_bytes(body)
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)
