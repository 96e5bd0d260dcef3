"""Files as streams of plain bytes, whatever they were compressed with."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from corpus.errors import InputError

_BLOCK_BYTES = 1 << 16


class Stream:
    """Blocks of a file's plain bytes, with faults reported under the file's name."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self._file = file
        self._size = path.stat().st_size
        magic = file.read(3)
        file.seek(0)
        self._plain: BinaryIO | gzip.GzipFile | bz2.BZ2File = file
        if magic == b"BZh":
            self._plain = bz2.open(file)  # noqa: SIM115
        elif magic[:2] == b"\x1f\x8b":
            self._plain = gzip.open(file)  # noqa: SIM115
        self._first = self._read()

    def peek(self) -> bytes:
        return self._first

    def __iter__(self) -> Iterator[bytes]:
        yield self._first
        yield from iter(self._read, b"")

    def share_read(self) -> float:
        return self._file.tell() / max(self._size, 1)

    def _read(self) -> bytes:
        try:
            return self._plain.read(_BLOCK_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{self.path} is cut off or corrupt: {error}.") from None


@contextmanager
def decompressed(path: Path) -> Iterator[Stream]:
    with path.open("rb") as file:
        yield Stream(path, file)
