"""Open whatever a user names, and yield what it holds. Nothing here needs Django."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus.errors import InputError
from corpus.readers.compression import decompressed
from corpus.readers.folder import read_folder
from corpus.readers.inputs import Input, ReadOptions
from corpus.readers.jsonl import read_jsonl
from corpus.readers.mediawiki import read_dump

__all__ = ["Input", "ReadOptions", "open_input"]


@contextmanager
def open_input(path: Path, options: ReadOptions) -> Iterator[Input]:
    """Recognise an input by its content. Opening or iterating it may raise `InputError`."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if path.is_dir():
        yield read_folder(path)
        return
    with decompressed(path) as stream:
        is_json = stream.peek().lstrip().startswith(b"{")
        yield read_jsonl(stream) if is_json else read_dump(stream, options)
