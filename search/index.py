"""Keeping the FTS5 table in step with the corpus."""

from collections.abc import Sequence

from corpus.store import sql
from corpus.store.reading import chunk_ids
from search.analysis.documents import analyse


class SearchIndex:
    """The `corpus.store.index.Index` of this app."""

    analyser = staticmethod(analyse)

    def add(self, document_id: int, analysis: list[str]) -> None:
        for chunk_id, text in zip(chunk_ids(document_id), analysis, strict=False):
            if text:
                rowid = sql.insert("INSERT INTO search_passage (chunk_id) VALUES (%s)", [chunk_id])
                sql.execute("INSERT INTO search_text (rowid, terms) VALUES (%s, %s)", [rowid, text])

    def remove(self, document_ids: Sequence[int]) -> None:
        passages = """SELECT p.id FROM search_passage p JOIN corpus_chunk c ON c.id = p.chunk_id
                      WHERE c.document_id IN (SELECT value FROM json_each(%s))"""
        ids = [sql.array(document_ids)]
        sql.execute(f"DELETE FROM search_text WHERE rowid IN ({passages})", ids)
        sql.execute(f"DELETE FROM search_passage WHERE id IN ({passages})", ids)

    def flush(self) -> None:
        """Nothing is buffered."""
