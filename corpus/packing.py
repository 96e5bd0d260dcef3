"""A converted chunk as the values of its rows, and back again.

Raw text and prose can each be read alone. The Markdown and the losses repeat much of both, so
they are compressed against them.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from operator import sub
from typing import Any, NamedTuple

from corpus import codec
from corpus.convert.result import ConvertedChunk, Footnote, LinkKind, LinkMention, Loss, Tally
from corpus.hashing import sha256

RANGED_STAGE = "scan"

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_LINK_KINDS = {kind.value: kind for kind in LinkKind}


class PackedChunk(NamedTuple):
    headings: str
    offset: int
    size: int
    raw: bytes
    raw_hash: str
    context_hash: str
    prose: bytes
    markup: bytes
    account: bytes
    """The losses, or nothing where the reader did not ask for them."""

    @property
    def digest(self) -> bytes:
        """Covers what the cache row holds."""
        key = f"{self.raw_hash}{self.context_hash}{len(self.prose)},{len(self.markup)}".encode()
        return hashlib.sha256(key + self.prose + self.markup + self.account).digest()


class LossTotal(NamedTuple):
    """All that one chunk lost in one way."""

    stage: str
    kind: str
    mode: str
    name: str
    losses: int
    size: int


def pack_chunk(chunk: ConvertedChunk) -> PackedChunk:
    raw, prose = chunk.raw.encode(), chunk.prose.encode()
    markup = [chunk.markdown, chunk.links, chunk.footnotes, chunk.templates]
    return PackedChunk(
        headings=_to_json(chunk.headings),
        offset=chunk.offset,
        size=len(raw),
        raw=codec.pack(chunk.raw),
        raw_hash=sha256(chunk.raw),
        context_hash=chunk.context_hash,
        prose=codec.pack(chunk.prose),
        markup=codec.pack(_to_json(markup), like=raw + prose),
        account=codec.pack(_to_json([_as_columns(chunk.losses), chunk.tallies]), like=raw),
    )


def unpack_chunk(packed: PackedChunk) -> ConvertedChunk:
    raw, prose = codec.unpack(packed.raw), codec.unpack(packed.prose)
    source = raw.encode()
    markup = json.loads(codec.unpack(packed.markup, like=source + prose.encode()))
    markdown, links, footnotes, templates = markup
    columns, tallies = (
        json.loads(codec.unpack(packed.account, source)) if packed.account else ([], [])
    )
    return ConvertedChunk(
        raw=raw,
        offset=packed.offset,
        headings=tuple(json.loads(packed.headings)),
        prose=prose,
        markdown=markdown,
        losses=_from_columns(*columns) if columns else (),
        tallies=tuple(map(Tally._make, tallies)),
        links=tuple(LinkMention(_LINK_KINDS[kind], *rest) for kind, *rest in links),
        footnotes=tuple(map(Footnote._make, footnotes)),
        context_hash=packed.context_hash,
        templates=tuple(templates),
    )


def loss_totals(chunk: ConvertedChunk) -> Iterator[LossTotal]:
    sizes: dict[tuple[str, str, str, str], list[int]] = {}
    for start, end, kind, mode, text, name in chunk.losses:
        # Only holes are told apart by template, because the loss report ranks them by name.
        way = RANGED_STAGE, kind, mode, name if kind == "hole" else ""
        sizes.setdefault(way, []).append(end - start - len(text.encode()))
    for stage, kind, mode, size, _ in chunk.tallies:
        sizes.setdefault((stage, kind, mode, ""), []).append(size)
    return (LossTotal(*way, len(each), sum(each)) for way, each in sizes.items())


def _as_columns(losses: Sequence[Loss]) -> list[Any]:
    """Lay losses out to compress well: steps instead of offsets, and each sort of loss once."""
    if not losses:
        return []
    starts, ends, *fields = zip(*losses, strict=True)
    bounds = [0, *chain.from_iterable(zip(starts, ends, strict=True))]
    sorts: dict[tuple[str, ...], int] = {}
    numbers = [sorts.setdefault(sort, len(sorts)) for sort in zip(*fields, strict=True)]
    return [list(map(sub, bounds[1:], bounds)), numbers, list(sorts)]


def _from_columns(steps: list[int], numbers: list[int], sorts: list[list[str]]) -> tuple[Loss, ...]:
    bounds = list(accumulate(steps))
    return tuple(
        Loss(start, end, *sorts[number])
        for start, end, number in zip(bounds[::2], bounds[1::2], numbers, strict=True)
    )
