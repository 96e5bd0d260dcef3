"""A worker's job: turn records into the values of their rows. It has no database."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpus.convert import convert_chunks
from corpus.convert.result import Context, ConvertedChunk, ConvertedDocument
from corpus.errors import ConversionError
from corpus.hashing import sha256
from corpus.links import link_key
from corpus.packing import PackedChunk, pack_chunk
from corpus.policy import Policy
from corpus.records import Failure, Record

LinkRow = tuple[str, str, int, int, int]


@dataclass(frozen=True, slots=True)
class Prepared:
    record: Record
    """Without its text, which the chunks hold."""
    content_hash: str
    chunks: list[PackedChunk]
    links: list[LinkRow]
    analysis: Any


def prepare_batch(
    policy: Policy, analyser: Callable[[ConvertedDocument], Any], records: Sequence[Record]
) -> list[Prepared | Failure]:
    return [_prepare(record, policy, analyser) for record in records]


def _prepare(
    record: Record, policy: Policy, analyser: Callable[[ConvertedDocument], Any]
) -> Prepared | Failure:
    try:
        chunks = convert_chunks(record.text, record.format, policy, Context(record.title))
    except ConversionError as error:
        return Failure(record.name, str(error), record.external_id)
    return Prepared(
        record=replace(record, text=""),
        content_hash=sha256(record.text),
        chunks=[pack_chunk(chunk) for chunk in chunks],
        links=[] if record.redirect else list(_first_mentions(chunks)),
        analysis=analyser(ConvertedDocument(record, tuple(chunks))),
    )


def _first_mentions(chunks: Sequence[ConvertedChunk]) -> Iterator[LinkRow]:
    seen = set()
    for ordinal, chunk in enumerate(chunks):
        for kind, target, position in chunk.links:
            if target and (kind, target) not in seen:
                seen.add((kind, target))
                yield kind.value, target, link_key(target), ordinal, position
