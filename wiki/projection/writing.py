"""Storing the pages that differ, and taking the snapshot."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from corpus import codec
from corpus.hashing import canonical_json, sha256
from corpus.ingest.report import OnProgress
from corpus.store import sql
from corpus.store.transactions import short_transaction
from wiki.compose.draft import Draft
from wiki.slugs import PageKind, slug_range

_BATCH_PAGES = 500
_BATCH_CHARACTERS = 2_000_000


def page_digest(slug: str, body_hash: str, frontmatter: str) -> bytes:
    return hashlib.sha256(f"{slug}\n{body_hash}\n{frontmatter}".encode()).digest()[:16]


def snapshot_of(digests: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def stored_slugs(source_name: str, kinds: Iterable[PageKind] = PageKind) -> set[str]:
    statement = "SELECT slug FROM wiki_page WHERE slug > %s AND slug < %s"
    return {s for kind in kinds for (s,) in sql.rows(statement, slug_range(kind, source_name))}


class PageWriter:
    """Pages are composed and compared outside any transaction, which keeps each one short."""

    def __init__(self, on_progress: OnProgress, *, dry_run: bool) -> None:
        self.dry_run = dry_run
        self.written = self.removed = 0
        self._on_progress = on_progress
        self._unstored: set[bytes] = set()
        self._outdated: set[bytes] = set()

    def write(self, drafts: Iterable[Draft], expected: int = 0) -> None:
        done = 0
        for batch in _sized_batches(drafts):
            self._write_batch(batch)
            done += len(batch)
            self._on_progress("Projecting", done, min(done / expected, 1) if expected else None)

    def remove(self, slugs: Sequence[str]) -> None:
        for batch in sql.slices(slugs, _BATCH_PAGES):
            self.removed += len(batch)
            chosen = "FROM wiki_page WHERE slug IN (SELECT value FROM json_each(%s))"
            if self.dry_run:
                found = sql.rows(f"SELECT digest {chosen}", [sql.array(batch)])
                self._outdated.update(digest for (digest,) in found)
            else:
                with short_transaction():
                    sql.execute(f"DELETE {chosen}", [sql.array(batch)])

    def digests(self) -> list[bytes]:
        """Return every page's digest; after a dry run, as it would be."""
        stored = sql.rows("SELECT digest FROM wiki_page ORDER BY digest")
        return [*(digest for (digest,) in stored if digest not in self._outdated), *self._unstored]

    def _write_batch(self, drafts: list[Draft]) -> None:
        found = sql.rows(
            """SELECT slug, kind, source_name, title, language, body_hash, frontmatter, digest, body
               FROM wiki_page WHERE slug IN (SELECT value FROM json_each(%s))""",
            [sql.array(draft.slug for draft in drafts)],
        )
        stored = {row[0]: row for row in found}
        rows = []
        for draft in drafts:
            row, old = _columns(draft), stored.get(draft.slug)
            if old and old[:-1] == row and _holds(old[-1], draft.body):
                continue
            self.written += 1
            if self.dry_run:
                self._unstored.add(row[-1])
                self._outdated.update([old[-2]] if old else [])
            else:
                rows.append((*row, codec.pack(draft.body)))
        if rows:
            with short_transaction():
                _store(rows)


def _store(rows: list[tuple[Any, ...]]) -> None:
    sql.execute_many(
        """INSERT INTO wiki_page
               (slug, kind, source_name, title, language, body_hash, frontmatter, digest, body)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
           ON CONFLICT (slug) DO UPDATE SET
               kind = excluded.kind, source_name = excluded.source_name, title = excluded.title,
               language = excluded.language, body_hash = excluded.body_hash,
               frontmatter = excluded.frontmatter, digest = excluded.digest,
               body = excluded.body""",
        rows,
    )


def _columns(draft: Draft) -> tuple[Any, ...]:
    body_hash, frontmatter = sha256(draft.body), canonical_json(draft.frontmatter)
    labels = (draft.slug, draft.kind.value, draft.source_name, draft.title, draft.language)
    return *labels, body_hash, frontmatter, page_digest(draft.slug, body_hash, frontmatter)


def _holds(packed: bytes, body: str) -> bool:
    """Compare the body itself, not its hash, so that composing a damaged page again mends it."""
    try:
        return codec.unpack(packed) == body
    except (ValueError, TypeError, zlib.error):
        return False


def _sized_batches(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    batch, size = [], 0
    for draft in drafts:
        batch.append(draft)
        size += len(draft.body)
        if len(batch) == _BATCH_PAGES or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
