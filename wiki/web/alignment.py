"""A chunk's raw text and prose, cut into the pieces that answer to each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from corpus.convert.result import ConvertedChunk, Mode


class Fate(StrEnum):
    KEPT = "kept"
    REWRITTEN = "rewritten"
    DROPPED = "dropped"
    UNMAPPED = "unmapped"
    """A whole chunk from version 1, which records no ranges."""


class Piece(NamedTuple):
    start: int
    end: int
    """With `start`, UTF-8 bytes of the document's raw text."""
    fate: Fate
    raw: str
    prose: str
    cause: str = ""


class LossTotal(NamedTuple):
    kind: str
    times: int
    size: int
    """Bytes of raw text; for version 1, bytes before less bytes after."""


def align(chunk: ConvertedChunk) -> Iterator[Piece]:
    """Yield pieces whose raw texts join to the chunk's, and whose prose joins to its prose."""
    raw, offset, position = chunk.raw.encode(), chunk.offset, 0
    if chunk.tallies:
        yield Piece(offset, offset + len(raw), Fate.UNMAPPED, chunk.raw, chunk.prose)
        return

    def kept(start: int, end: int) -> Iterator[Piece]:
        if text := raw[start:end].decode():
            yield Piece(offset + start, offset + end, Fate.KEPT, text, text)

    for start, end, kind, mode, text, name in chunk.losses:
        yield from kept(position, start)
        fate = Fate.DROPPED if mode == Mode.DROP else Fate.REWRITTEN
        cause = f"{_in_words(kind)}: {name}" if name else _in_words(kind)
        yield Piece(offset + start, offset + end, fate, raw[start:end].decode(), text, cause)
        position = end
    yield from kept(position, len(raw))


def prose_between(pieces: Iterable[Piece], start: int, end: int) -> str:
    """Return the prose that came from a range of bytes. A rewritten piece counts whole."""
    return "".join(
        piece.raw.encode()[max(start - piece.start, 0) : end - piece.start].decode()
        if piece.fate == Fate.KEPT
        else piece.prose
        for piece in pieces
        if piece.start < end and start < piece.end
    )


def loss_totals(chunks: Sequence[ConvertedChunk]) -> list[LossTotal]:
    """Add up what was lost by kind, largest first."""
    lost = [(loss.kind, loss.end - loss.start) for chunk in chunks for loss in chunk.losses]
    lost += [(tally.kind, tally.size) for chunk in chunks for tally in chunk.tallies]
    times = Counter(kind for kind, _ in lost)
    sizes: Counter[str] = Counter()
    for kind, size in lost:
        sizes[kind] += size
    return [LossTotal(_in_words(kind), times[kind], size) for kind, size in sizes.most_common()]


def _in_words(kind: str) -> str:
    return kind.replace("_", " ")
