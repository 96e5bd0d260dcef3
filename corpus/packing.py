"""A converted chunk as the values of its rows, and back again."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from corpus import codec
from corpus.convert.result import ConvertedChunk, Footnote, LinkKind, LinkMention, Loss, Tally
from corpus.hashing import canonical_json, sha256

RANGED_STAGE = "scan"


class LossRow(NamedTuple):
    kind: str
    name: str
    stage: str
    mode: str
    losses: int
    size: int
    ranges: bytes


class PackedChunk(NamedTuple):
    headings: str
    offset: int
    size: int
    raw: bytes
    raw_hash: str
    context_hash: str
    prose: bytes
    markup: bytes
    loss_rows: list[LossRow]


def pack_chunk(chunk: ConvertedChunk) -> PackedChunk:
    markup = [chunk.markdown, chunk.links, chunk.footnotes, chunk.templates]
    return PackedChunk(
        headings=canonical_json(chunk.headings),
        offset=chunk.offset,
        size=len(chunk.raw.encode()),
        raw=codec.pack(chunk.raw),
        raw_hash=sha256(chunk.raw),
        context_hash=chunk.context_hash,
        prose=codec.pack(chunk.prose),
        markup=_pack_json(markup),
        loss_rows=[*_ranged_rows(chunk.losses), *_tally_rows(chunk.tallies)],
    )


def unpack_chunk(packed: PackedChunk) -> ConvertedChunk:
    markdown, links, footnotes, templates = _unpack_json(packed.markup)
    losses, tallies = [], []
    for row in packed.loss_rows:
        for order, *fields in _unpack_json(row.ranges):
            if row.stage == RANGED_STAGE:
                start, end, text, name = fields
                losses.append((order, Loss(start, end, row.kind, row.mode, text, name)))
            else:
                tallies.append((order, Tally(row.stage, row.kind, row.mode, *fields)))
    return ConvertedChunk(
        raw=codec.unpack(packed.raw),
        offset=packed.offset,
        headings=tuple(json.loads(packed.headings)),
        prose=codec.unpack(packed.prose),
        markdown=markdown,
        losses=tuple(loss for _, loss in sorted(losses)),
        tallies=tuple(tally for _, tally in sorted(tallies)),
        links=tuple(LinkMention(LinkKind(kind), *rest) for kind, *rest in links),
        footnotes=tuple(Footnote(*fields) for fields in footnotes),
        context_hash=packed.context_hash,
        templates=tuple(templates),
    )


def _ranged_rows(losses: Iterable[Loss]) -> Iterator[LossRow]:
    groups = defaultdict(list)
    for order, (start, end, kind, mode, text, name) in enumerate(losses):
        # Only holes get a row for each template, because the loss report ranks them by name.
        groups[kind, name if kind == "hole" else "", mode].append((order, start, end, text, name))
    for (kind, name, mode), ranges in groups.items():
        size = sum(end - start - len(text.encode()) for _, start, end, text, _ in ranges)
        yield LossRow(kind, name, RANGED_STAGE, mode, len(ranges), size, _pack_json(ranges))


def _tally_rows(tallies: Iterable[Tally]) -> Iterator[LossRow]:
    groups = defaultdict(list)
    for order, (stage, kind, mode, size, dropped) in enumerate(tallies):
        groups[stage, kind, mode].append((order, size, dropped))
    for (stage, kind, mode), entries in groups.items():
        size = sum(size for _, size, _ in entries)
        yield LossRow(kind, "", stage, mode, len(entries), size, _pack_json(entries))


def _pack_json(value: object) -> bytes:
    return codec.pack(canonical_json(value))


def _unpack_json(packed: bytes) -> Any:
    return json.loads(codec.unpack(packed))
