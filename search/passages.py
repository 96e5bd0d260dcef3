"""Reading the passages that the index points to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from corpus.packing import unpack_prose
from corpus.store import sql

_FIRST_BATCH = 50


class Passage(NamedTuple):
    chunk_id: int
    document_id: int
    ordinal: int
    language: str
    title: str
    text: str
    source_name: str
    raw_hash: str
    name: str
    """The part of its document's path after the source."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The documents that a search may draw on. An empty field rules out none."""

    source_id: int | None = None
    language: str = ""
    within: Collection[int] | None = None

    def precedence(self, chunk_ids: Sequence[int]) -> dict[int, int]:
        """Return the tie-breaking number of each of these chunks that is in scope."""
        joins = ""
        values: list[Any] = []
        if self.source_id is not None:
            joins += " CROSS JOIN corpus_document d ON d.id = p.document_id AND d.source_id = %s"
            values.append(self.source_id)
        if self.language:
            joins += " CROSS JOIN search_entry e ON e.document_id = p.document_id"
            joins += " AND e.language = %s"
            values.append(self.language)
        rows = sql.rows(
            f"""SELECT p.chunk_id, p.document_id, p.precedence FROM search_passage p {joins}
                WHERE p.chunk_id IN (SELECT value FROM json_each(%s))""",
            [*values, sql.array(chunk_ids)],
        )
        return {
            chunk_id: precedence
            for chunk_id, document_id, precedence in rows
            if self.within is None or document_id in self.within
        }

    def best_first(self, scores: Mapping[int, float]) -> Iterator[int]:
        """Yield the chunks in scope by falling score, looking up only as many as are asked for."""
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        start, size = 0, _FIRST_BATCH
        while start < len(ranked):
            end = min(start + size, len(ranked))
            while end < len(ranked) and scores[ranked[end]] == scores[ranked[end - 1]]:
                end += 1
            precedence = self.precedence(ranked[start:end])
            yield from sorted(precedence, key=lambda chunk: (-scores[chunk], precedence[chunk]))
            start, size = end, size * 2


def load_passages(chunk_ids: Sequence[int]) -> list[Passage]:
    """Return the passages in the order given, less any that a writer has just removed."""
    rows = sql.rows(
        """SELECT c.id, d.id, c.ordinal, e.language, d.title,
                  c.raw, p.text, s.name, c.raw_hash, d.name
           FROM json_each(%s) j CROSS JOIN corpus_chunk c ON c.id = j.value
           CROSS JOIN corpus_baseprose p ON p.id = c.prose_id
           CROSS JOIN corpus_document d ON d.id = c.document_id AND NOT d.hidden
           CROSS JOIN corpus_source s ON s.id = d.source_id
           CROSS JOIN search_entry e ON e.document_id = d.id""",
        [sql.array(chunk_ids)],
    )
    by_id = {row[0]: Passage._make((*row[:5], unpack_prose(*row[5:7]), *row[7:])) for row in rows}
    return [by_id[chunk_id] for chunk_id in chunk_ids if chunk_id in by_id]


def opening_chunks(document_ids: Collection[int]) -> dict[int, int]:
    """Return each document's first indexed chunk that has prose, if any has, by chunk id."""
    rows = sql.rows(
        """SELECT (SELECT c.id FROM corpus_chunk c JOIN search_passage p ON p.chunk_id = c.id
                   WHERE c.document_id = j.value
                   ORDER BY p.precedence >> 32 = 0, c.ordinal LIMIT 1),
                  j.value
           FROM json_each(%s) j""",
        [sql.array(document_ids)],
    )
    return {chunk_id: document_id for chunk_id, document_id in rows if chunk_id}
