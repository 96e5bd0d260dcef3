"""Citations: enough to find quoted words again, and to tell whether they have changed."""

from dataclasses import dataclass

from corpus.convert.account import source_range
from corpus.convert.result import ConvertedChunk
from corpus.hashing import sha256
from corpus.models import Document
from corpus.store.reading import upstream_url


@dataclass(frozen=True, slots=True)
class Citation:
    path: str
    revision: str
    start: int
    end: int
    """With `start`, a range of UTF-8 bytes in the document's raw text."""
    hash: str
    """The SHA-256 of those bytes."""
    policy_hash: str
    licence: str
    upstream_url: str


def cite(
    document: Document, chunk: ConvertedChunk, span: tuple[int, int] | None = None
) -> Citation:
    """Cite characters of a chunk's prose, which needs its losses, or else all of its raw text."""
    raw = chunk.raw.encode()
    start, end = source_range(chunk, *span) if span else _without_margins(raw, chunk.offset)
    return Citation(
        path=document.path,
        revision=document.revision,
        start=start,
        end=end,
        hash=sha256(raw[start - chunk.offset : end - chunk.offset].decode()),
        policy_hash=document.policy.hash,
        licence=document.source.licence,
        upstream_url=upstream_url(document),
    )


def _without_margins(raw: bytes, offset: int) -> tuple[int, int]:
    """Leave out the blank lines around a chunk, which change when its neighbours do."""
    start = offset + len(raw) - len(raw.lstrip())
    return start, start + len(raw.strip())
