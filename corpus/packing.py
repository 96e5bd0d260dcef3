"""A converted chunk as the values of its rows, and back again.

Raw text, prose, Markdown and losses are compressed as a series, in that order. The raw text can be
read alone, and the prose, which mostly repeats it, then takes a sixth of the room that it would.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain
from operator import sub
from typing import Any, NamedTuple

from corpus import codec
from corpus.convert.result import ConvertedChunk, Footnote, LinkKind, LinkMention, Loss, Tally

RANGED_STAGE = "scan"

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_from_json = json.JSONDecoder().decode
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
    source = chunk.raw.encode()
    markup = _to_json([chunk.markdown, chunk.links, chunk.footnotes, chunk.templates])
    account = _to_json([_as_columns(chunk.losses), chunk.tallies])
    raw, *derived = codec.pack_series([source, *map(str.encode, (chunk.prose, markup, account))])
    place = _to_json(chunk.headings), chunk.offset, len(source)
    return PackedChunk(
        *place, raw, hashlib.sha256(source).hexdigest(), chunk.context_hash, *derived
    )


def unpack_prose(raw: bytes, prose: bytes) -> str:
    """Return a chunk's prose alone, from the columns `Chunk.raw` and `BaseProse.text`."""
    return codec.unpack_part(prose, codec.unpack_part(raw)).decode()


def unpack_chunk(packed: PackedChunk) -> ConvertedChunk:
    raw = codec.unpack_part(packed.raw)
    prose = codec.unpack_part(packed.prose, raw)
    markup = codec.unpack_part(packed.markup, raw + prose)
    markdown, links, footnotes, templates = _from_json(markup.decode())
    columns, tallies = [], []
    if packed.account:
        account = codec.unpack_part(packed.account, raw + prose + markup)
        columns, tallies = _from_json(account.decode())
    return ConvertedChunk(
        raw=raw.decode(),
        offset=packed.offset,
        headings=tuple(_from_json(packed.headings)),
        prose=prose.decode(),
        markdown=markdown,
        losses=_from_columns(*columns) if columns else (),
        tallies=tuple(map(Tally._make, tallies)),
        links=tuple([LinkMention(_LINK_KINDS[kind], to, at) for kind, to, at in links]),
        footnotes=tuple(map(Footnote._make, footnotes)),
        context_hash=packed.context_hash,
        templates=tuple(templates),
    )


def loss_totals(chunk: ConvertedChunk) -> list[LossTotal]:
    # Only holes are told apart by template, because the loss report ranks them by name.
    sizes = defaultdict(list)
    for start, end, kind, mode, text, name in chunk.losses:
        size = end - start - len(text.encode()) if text else end - start
        sizes[RANGED_STAGE, kind, mode, name if kind == "hole" else ""].append(size)
    for stage, kind, mode, size, _ in chunk.tallies:
        sizes[stage, kind, mode, ""].append(size)
    return [LossTotal(*way, len(each), sum(each)) for way, each in sizes.items()]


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
