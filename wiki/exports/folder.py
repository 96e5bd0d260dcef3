"""Keeping a folder in line with an export, without harming what else is in it."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from corpus.errors import SourcefoldError

File = tuple[str, bytes | Iterable[bytes]]
"""A relative path, and content that may come in pieces."""


@dataclass(slots=True)
class Exported:
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    kept: list[str] = field(default_factory=list)
    """Files left as they were, because someone else wrote or edited them."""


def write_files(folder: Path, name: str, files: Iterable[File], *, force: bool = False) -> Exported:
    """Write the files that differ, and remove those that only an earlier export `name` had."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _Folder(folder.resolve(), name, force).update(files)
    except OSError as error:
        raise SourcefoldError(
            f"Cannot export to {error.filename or folder}: {error.strerror}."
        ) from None


class _Folder:
    """Its manifest has a line for each file written, added before the file itself.

    So even after a crash it names every file that is ours, and its hashes tell those from edits.
    """

    def __init__(self, root: Path, name: str, force: bool) -> None:
        self._root, self._force = root, force
        self._manifest = root / f".sourcefold-{name}.manifest"
        self._earlier = _read_manifest(self._manifest)
        self._known = {digest for digests in self._earlier.values() for digest in digests}
        self._current: dict[str, str] = {}
        self._result = Exported()

    def update(self, files: Iterable[File]) -> Exported:
        with self._manifest.open("a", encoding="ascii") as journal:
            for path, content in files:
                self._write(path, content, journal)
        self._remove_stale()
        lines = "".join(_entry(path, digest) for path, digest in sorted(self._current.items()))
        if lines != self._manifest.read_text("ascii"):
            _spool(self._root, [lines.encode()])[0].replace(self._manifest)
        return self._result

    def _write(self, path: str, content: bytes | Iterable[bytes], journal: TextIO) -> None:
        target = self._inside(path)
        found = _digest(target)
        if isinstance(content, bytes) and found == hashlib.sha256(content).hexdigest():
            self._leave_unchanged(path, found)
            return
        draft, digest = _spool(self._root, [content] if isinstance(content, bytes) else content)
        try:
            if found == digest:
                self._leave_unchanged(path, found)
            elif found and found not in self._known and not self._force:
                self._keep(path)
            else:
                journal.write(_entry(path, digest))
                journal.flush()
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(target)
                self._current[path] = digest
                self._result.written += 1
        finally:
            draft.unlink(missing_ok=True)

    def _leave_unchanged(self, path: str, digest: str) -> None:
        self._current[path] = digest
        self._result.unchanged += 1

    def _keep(self, path: str) -> None:
        self._result.kept.append(path)
        if path in self._earlier:
            self._current[path] = self._earlier[path][-1]

    def _remove_stale(self) -> None:
        # Where the file system ignores case, a stale name may be another spelling of a fresh one.
        fresh = {path.casefold(): self._root / path for path in self._current}
        for path in sorted(self._earlier.keys() - self._current.keys()):
            target, twin = self._inside(path), fresh.get(path.casefold())
            found = _digest(target)
            if not found or (twin and twin.samefile(target)):
                continue
            if found not in self._earlier[path] and not self._force:
                self._keep(path)
                continue
            target.unlink()
            self._result.removed += 1
            with suppress(OSError):  # The first folder that still holds something ends this.
                for parent in Path(path).parents[:-1]:
                    (self._root / parent).rmdir()

    def _inside(self, path: str) -> Path:
        target = self._root / path
        if not target.resolve().is_relative_to(self._root):
            raise SourcefoldError(f"{target} leads out of the export's folder.")
        return target


def _entry(path: str, digest: str) -> str:
    return json.dumps([path, digest]) + "\n"


def _read_manifest(manifest: Path) -> dict[str, list[str]]:
    digests = defaultdict(list)
    lines = manifest.read_text("ascii", "replace").splitlines() if manifest.exists() else []
    for line in lines:
        with suppress(ValueError, TypeError):  # A crash may have cut the last line short.
            path, digest = json.loads(line)
            digests[str(path)].append(digest)
    return dict(digests)


def _digest(file: Path) -> str:
    if not file.exists():
        return ""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _spool(folder: Path, pieces: Iterable[bytes]) -> tuple[Path, str]:
    """Write a draft that can take a file's place in one step, and return it with its hash."""
    draft, digest = folder / f".sourcefold-{os.getpid()}.draft", hashlib.sha256()
    try:
        with draft.open("wb") as file:
            for piece in pieces:
                digest.update(piece)
                file.write(piece)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft, digest.hexdigest()
