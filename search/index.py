"""Keeping the index in step with the corpus.

The FTS5 tables keep no copy of their text, so a row can only be deleted by giving its terms again.
Wrong terms would corrupt ranking in silence. So removal analyses the stored document afresh, and
checks the result against the digest that was taken when it was added.
"""

import json
import zlib
from collections import Counter
from collections.abc import Sequence

from corpus.models import Document
from corpus.store import sql
from corpus.store.reading import chunk_ids, load_document
from search.analysis.analyser import VERSION
from search.analysis.documents import Analysis, PassageTerms, analyse
from search.titles import name_key, names_of
from search.vocabulary import StaleIndexError, check_version

_ADD, _DELETE = 1, -1


class SearchIndex:
    """The `corpus.store.index.Index` of this app. It remembers nothing past a `flush`."""

    analyser = staticmethod(analyse)

    def __init__(self) -> None:
        self._added: dict[int, Analysis] = {}
        self._deleted: list[tuple[int, PassageTerms]] = []
        self._frequencies: Counter[str] = Counter()
        self._passages: Counter[str] = Counter()
        self._characters: Counter[str] = Counter()

    def add(self, document_id: int, analysis: Analysis) -> None:
        self._added[document_id] = analysis

    def remove(self, document_ids: Sequence[int]) -> None:
        for document_id in document_ids:
            self._added.pop(document_id, None)
        ids = [sql.array(document_ids)]
        chosen = "document_id IN (SELECT value FROM json_each(%s))"
        digests = dict(
            sql.rows(f"SELECT document_id, digest FROM search_entry WHERE {chosen}", ids)
        )
        if not digests:
            return
        check_version()
        chunks = chunk_ids(digests)
        for document in Document.objects.filter(pk__in=digests):
            analysis = analyse(load_document(document))
            if analysis.digest != digests[document.pk]:
                raise StaleIndexError(f"The search index does not match {document.path}.")
            self._deleted += [(chunks[document.pk][p.ordinal], p) for p in analysis.passages]
            self._count(analysis, _DELETE)
        sql.execute(
            f"""DELETE FROM search_passage
                WHERE chunk_id IN (SELECT id FROM corpus_chunk WHERE {chosen})""",
            ids,
        )
        sql.execute(f"DELETE FROM search_name WHERE {chosen}", ids)
        sql.execute(f"DELETE FROM search_entry WHERE {chosen}", ids)

    def flush(self) -> None:
        # Other statements make FTS5 write out what it has in memory, so its rows go in together.
        try:
            _write_terms(self._deleted, "delete")
            if self._added:
                check_version()
                sql.execute(
                    """INSERT OR IGNORE INTO search_indexstate (id, analyser, complete)
                       VALUES (1, %s, TRUE)""",
                    [VERSION],
                )
                _write_terms(self._write_entries(), None)
            self._write_counts()
        finally:
            for buffer in vars(self).values():
                buffer.clear()

    def _write_entries(self) -> list[tuple[int, PassageTerms]]:
        """Write the rows of the added documents, and return their passages by chunk id."""
        entries, passages, names, terms = [], [], [], []
        chunks = chunk_ids(self._added)
        for document_id, path, texts in names_of(self._added):
            analysis = self._added[document_id]
            self._count(analysis, _ADD)
            entries.append((document_id, analysis.language, analysis.digest))
            names += [(document_id, key, text) for text in texts if (key := name_key(text))]
            for passage in analysis.passages:
                chunk_id = chunks[document_id][passage.ordinal]
                passages.append((chunk_id, document_id, _precedence(path, passage)))
                terms.append((chunk_id, passage))
        sql.insert_rows("search_entry (document_id, language, digest)", entries)
        sql.insert_rows("search_passage (chunk_id, document_id, precedence)", passages)
        sql.insert_rows("search_name (document_id, key, text)", names)
        return terms

    def _count(self, analysis: Analysis, sign: int) -> None:
        lengths = [passage.length for passage in analysis.passages]
        self._passages[analysis.language] += sign * len(lengths)
        self._characters[analysis.language] += sign * sum(lengths)
        if sign == _ADD:
            self._frequencies.update(analysis.counted.split())
        else:
            self._frequencies.subtract(analysis.counted.split())

    def _write_counts(self) -> None:
        if not self._passages:
            return
        sql.execute_many(
            """INSERT INTO search_language (code, passages, characters) VALUES (%s, %s, %s)
               ON CONFLICT DO UPDATE SET passages = passages + excluded.passages,
                                         characters = characters + excluded.characters""",
            ((code, count, self._characters[code]) for code, count in self._passages.items()),
        )
        sql.execute("DELETE FROM search_language WHERE passages = 0")
        # In order, so that each page of the table is visited once. `OR FAIL` spares SQLite from
        # copying those pages to a journal: after an error the whole transaction is undone anyway.
        sql.execute(
            """INSERT OR FAIL INTO search_term (term, passages)
               SELECT key, value FROM json_each(%s) WHERE value != 0 ORDER BY key
               ON CONFLICT DO UPDATE SET passages = passages + excluded.passages""",
            [json.dumps(self._frequencies, ensure_ascii=False)],
        )
        if self._deleted:
            sql.execute(
                """DELETE FROM search_term
                   WHERE passages = 0 AND term IN (SELECT value FROM json_each(%s))""",
                [sql.array(term for term, change in self._frequencies.items() if change < 0)],
            )


def _precedence(path: str, passage: PassageTerms) -> int:
    """Put shorter passages first, as BM25 would, and those of one length in a fixed order."""
    return passage.length << 32 | zlib.crc32(f"{path}#{passage.ordinal}".encode())


def _write_terms(passages: list[tuple[int, PassageTerms]], command: str | None) -> None:
    """Insert rows, or with the command `delete` take them out."""
    passages = sorted(passages)
    sql.execute_many(
        """INSERT INTO search_text (search_text, rowid, body, title, further)
           VALUES (%s, %s, %s, %s, %s)""",
        ((command, row, p.body, p.title, p.further) for row, p in passages if p.body or p.title),
    )
    sql.execute_many(
        "INSERT INTO search_dropped (search_dropped, rowid, terms) VALUES (%s, %s, %s)",
        ((command, row, p.dropped) for row, p in passages if p.dropped),
    )
