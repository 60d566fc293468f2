"""The history of a workspace's ontology: each saved edit, with the files as they were before and after it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from difflib import unified_diff
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from kb_builder.errors import KbError, OntologyError
from kb_builder.files.saving import replace_file
from kb_builder.files.text import read_bytes


class EditConflictError(OntologyError):
    """Saving would overwrite a change that someone made meanwhile."""


class Revision(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    id: int
    at: datetime
    summary: str
    diff: str
    before: dict[str, bytes]
    """By path from the workspace's folder."""
    after: dict[str, bytes]
    undone: bool = False


class Revisions:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = root / "data" / "ontology-history"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Editors take turns, across threads and processes."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            yield

    def revisions(self) -> list[Revision]:
        """Newest first."""
        return [_read(path) for path in sorted(self._folder.glob("*.json"), reverse=True)]

    def save(self, summary: str, diff: str, before: Mapping[Path, bytes], texts: Mapping[Path, str]) -> Revision:
        """Write the texts, provided that their files still hold `before`."""
        names = {path: path.relative_to(self._root).as_posix() for path in texts}
        revision = Revision(
            id=max((int(path.stem) for path in self._folder.glob("[0-9]*.json")), default=0) + 1,
            at=datetime.now(UTC).replace(microsecond=0),
            summary=summary,
            diff=diff,
            before={name: before[path] for path, name in names.items()},
            after={name: texts[path].encode() for path, name in names.items()},
        )
        self._check(revision.before, "The file was changed while this edit was being made. Make the edit again.")
        # The record comes first: if the process dies among the files, undo can still put them back.
        self._record(revision)
        try:
            self._write(revision.after)
        except KbError:
            self.undo(revision.id)
            raise
        return revision

    def undo(self, id: int | None = None) -> Revision:
        """Put back the files of a revision: by default, the newest that is not yet undone."""
        revision = next((one for one in self.revisions() if one.id == id or (id is None and not one.undone)), None)
        if revision is None or revision.undone:
            raise OntologyError("There is no edit to undo." if id is None else f"There is no edit {id} to undo.")
        changed = {name: body for name, body in revision.before.items() if read_bytes(self._root / name) != body}
        self._check(
            {name: revision.after[name] for name in changed},
            f"The file has changed since edit {revision.id}, and undoing it would lose that. Undo later edits first, "
            "or make the opposite edit.",
        )
        self._write(changed)
        undone = revision.model_copy(update={"undone": True})
        self._record(undone)
        return undone

    def _check(self, expected: Mapping[str, bytes], complaint: str) -> None:
        for name, body in expected.items():
            if read_bytes(self._root / name) != body:
                raise EditConflictError(complaint, self._root / name)

    def _write(self, files: Mapping[str, bytes]) -> None:
        for name, body in files.items():
            replace_file(self._root / name, body)

    def _record(self, revision: Revision) -> None:
        replace_file(self._folder / f"{revision.id:06}.json", revision.model_dump_json().encode())


def diff_of(name: str, before: str, after: str) -> str:
    return "".join(
        f"{line}\n" for line in unified_diff(before.splitlines(), after.splitlines(), name, name, lineterm="")
    )


def _read(path: Path) -> Revision:
    try:
        return Revision.model_validate_json(read_bytes(path))
    except ValidationError as error:
        raise OntologyError("This record of an edit is damaged, or is from a later version.", path) from error
