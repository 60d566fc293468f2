"""A workspace's folder, and what is opened from it."""

from pathlib import Path
from typing import Self


class Folder:
    def __init__(self, root: Path | str = ".", db: str | None = None) -> None:
        self.root = Path(root)
        self.db = db

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass
