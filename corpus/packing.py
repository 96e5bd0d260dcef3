"""A converted chunk as the values of its rows, and back again.

Raw text, prose, Markdown and losses are compressed as a series, in that order. The raw text can be
read alone, and the prose, which mostly repeats it, then takes a sixth of the room that it would.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import msgpack

from corpus import codec
from corpus.convert.result import ConvertedChunk, Footnote, LinkKind, LinkMention, Loss, Tally

RANGED_STAGE = "scan"

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_LINK_KINDS = {kind.value: kind for kind in LinkKind}


class PackedChunk(NamedTuple):
    headings: str
    offset: int
    size: int
    raw: bytes
    raw_hash: str
    context_hash: str
    digest: int
    """Covers the raw text, the context and all that the conversion gave."""
    prose: bytes
    markup: bytes
    account: bytes
    """The losses, or nothing where the reader did not ask for them."""


class LossTotal(NamedTuple):
    """All that one chunk lost in one way."""

    stage: str
    kind: str
    mode: str
    name: str
    losses: int
    size: int


class Markup(NamedTuple):
    """What a page shows of a chunk. Links and footnotes have the usual fields, in plain tuples."""

    markdown: str
    links: Sequence[tuple[str, str, int]]
    footnotes: Sequence[tuple[str, str, int]]


def pack_chunk(chunk: ConvertedChunk) -> PackedChunk:
    return pack_chunks([chunk])[0]


def pack_chunks(chunks: Sequence[ConvertedChunk]) -> list[PackedChunk]:
    """Take all the chunks through one step before the next, which suits the processor's caches."""
    parts = [_parts(chunk) for chunk in chunks]
    compressed = [list(codec.pack_series(each)) for each in parts]
    return list(map(_packed, chunks, parts, compressed))


def _packed(chunk: ConvertedChunk, parts: list[bytes], compressed: list[bytes]) -> PackedChunk:
    raw, prose, markup, account = compressed
    return PackedChunk(
        headings=_to_json(chunk.headings),
        offset=chunk.offset,
        size=len(parts[0]),
        raw=raw,
        raw_hash=hashlib.sha256(parts[0]).hexdigest(),
        context_hash=chunk.context_hash,
        digest=short_digest([chunk.context_hash, *parts]),
        prose=prose,
        markup=markup,
        account=account,
    )


def digest_of(chunk: ConvertedChunk) -> int:
    return short_digest([chunk.context_hash, *_parts(chunk)])


def short_digest(values: Sequence[object]) -> int:
    """Hash values into an integer that SQLite can hold."""
    return int.from_bytes(hashlib.sha256(msgpack.packb(values)).digest()[:8], signed=True)


def _parts(chunk: ConvertedChunk) -> list[bytes]:
    return [
        chunk.raw.encode(),
        chunk.prose.encode(),
        msgpack.packb([chunk.markdown, chunk.links, chunk.footnotes, chunk.templates]),
        msgpack.packb([_as_columns(chunk.losses), chunk.tallies]),
    ]


def unpack_prose(raw: bytes, prose: bytes) -> str:
    """Return a chunk's prose alone, from the columns `Chunk.raw` and `BaseProse.text`."""
    return codec.unpack_part(prose, codec.unpack_part(raw)).decode()


def unpack_markup(packed: PackedChunk) -> Markup:
    """Return a chunk's markup alone, in half the time that the whole chunk takes."""
    _, _, markup = _first_parts(packed)
    markdown, links, footnotes, _ = msgpack.unpackb(markup, use_list=False)
    return Markup(markdown, links, footnotes)


def unpack_chunk(packed: PackedChunk) -> ConvertedChunk:
    raw, prose, markup = _first_parts(packed)
    markdown, links, footnotes, templates = msgpack.unpackb(markup)
    columns, tallies = [], []
    if packed.account:
        account = codec.unpack_part(packed.account, raw + prose + markup)
        columns, tallies = msgpack.unpackb(account)
    return ConvertedChunk(
        raw=raw.decode(),
        offset=packed.offset,
        headings=tuple(json.loads(packed.headings)),
        prose=prose.decode(),
        markdown=markdown,
        losses=_from_columns(*columns) if columns else (),
        tallies=tuple(map(Tally._make, tallies)),
        links=tuple([LinkMention(_LINK_KINDS[kind], to, at) for kind, to, at in links]),
        footnotes=tuple(map(Footnote._make, footnotes)),
        context_hash=packed.context_hash,
        templates=tuple(templates),
    )


def _first_parts(packed: PackedChunk) -> tuple[bytes, bytes, bytes]:
    raw = codec.unpack_part(packed.raw)
    prose = codec.unpack_part(packed.prose, raw)
    return raw, prose, codec.unpack_part(packed.markup, raw + prose)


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
    sorts: dict[tuple[str, ...], int] = {}
    steps, numbers, reached = [], [], 0
    for loss in losses:
        start, end, sort = loss[0], loss[1], loss[2:]
        steps.append(start - reached)
        steps.append(end - start)
        numbers.append(sorts.setdefault(sort, len(sorts)))
        reached = end
    return [steps, numbers, list(sorts)]


def _from_columns(steps: list[int], numbers: list[int], sorts: list[list[str]]) -> tuple[Loss, ...]:
    bounds = list(accumulate(steps))
    return tuple(
        Loss(start, end, *sorts[number])
        for start, end, number in zip(bounds[::2], bounds[1::2], numbers, strict=True)
    )
