"""Folders of notes, with their images."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from corpus.errors import InputError
from corpus.readers.inputs import Input, Progress, ReadOptions
from corpus.readers.limits import MAX_IMAGE_BYTES, too_large
from corpus.readers.notes import FORMATS, composed, read_note
from corpus.records import IMAGE_TYPES, Failure, ImageFile, Item, Site, Skipped, SourceKind

_CLASH = "Another file has this name, with its accents encoded differently."
_TOOL_FOLDERS = {"node_modules", "__pycache__", "__MACOSX", "@eaDir", "$RECYCLE.BIN"}


def read_folder(path: Path, options: ReadOptions) -> Input:
    folder = path.resolve()
    files = sorted((composed(file.relative_to(folder).as_posix()), file) for file in _walk(folder))
    # An unmounted drive looks like this too, and must not empty the source.
    if not any(file.suffix.lower() in FORMATS for _, file in files):
        raise InputError(f"{path} holds no notes: no file in it ends in {', '.join(FORMATS)}.")
    progress = Progress(files)
    site = Site(SourceKind.FOLDER, composed(folder.name), str(folder), whole=True)
    return Input(site, _items(folder, progress, options.encoding), progress.share)


def is_tool_file(name: str) -> bool:
    """Whether a file or folder is a program's, such as `.git` or `.obsidian`."""
    return name.startswith(".") or name in _TOOL_FOLDERS


def file_below(folder: Path, path: Path) -> Path | None:
    """Return the regular file that a path leads to, unless that lies outside the folder."""
    try:
        target = path.resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        return None
    return target if target.is_relative_to(folder) and target.is_file() else None


def _walk(folder: Path) -> Iterator[Path]:
    """Yield notes and images. A linked folder is outside, or is reached under its own name."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not is_tool_file(name)]
        for file in (Path(parent, name) for name in names if not is_tool_file(name)):
            if file.suffix.lower() in FORMATS or file.suffix.lower() in IMAGE_TYPES:
                yield file


def _items(folder: Path, files: Progress[tuple[str, Path]], encoding: str) -> Iterator[Item]:
    previous = ""
    for name, file in files:
        try:
            yield _item(folder, file, name, encoding) if name != previous else Failure(name, _CLASH)
        except OSError as error:
            yield Failure(name, f"It cannot be read: {error.strerror}.", name)
        previous = name


def _item(folder: Path, file: Path, name: str, encoding: str) -> Item:
    suffix = file.suffix.lower()
    if not _is_own_file(folder, file):
        return Skipped(name, "It is not a file of this folder.")
    if suffix in FORMATS:
        return read_note(file, name, encoding)
    if file.stat().st_size > MAX_IMAGE_BYTES:
        return Skipped(name, too_large(MAX_IMAGE_BYTES))
    return ImageFile(name, IMAGE_TYPES[suffix], file.read_bytes())


def _is_own_file(folder: Path, file: Path) -> bool:
    if not stat.S_ISLNK(mode := file.lstat().st_mode):
        return stat.S_ISREG(mode)
    target = file_below(folder, file)
    return target is not None and not any(map(is_tool_file, target.relative_to(folder).parts))
