"""Storing the pages that differ, and taking the snapshot."""

import hashlib
from collections.abc import Iterable, Sequence

from corpus.batching import batched_by
from corpus.ingest.report import OnProgress
from corpus.store import sql
from corpus.store.transactions import short_transaction
from wiki.compose.packing import PackedPage
from wiki.projection.pending import Horizon
from wiki.projection.withdrawing import held_back
from wiki.slugs import PageKind, slug_range

# A commit rewrites each index page that it touched, so few large ones beat many small ones.
_COMMIT_BYTES = 5_000_000
_ROW_BYTES = 1500
_CHOSEN = "FROM wiki_page WHERE slug IN (SELECT value FROM json_each(%s))"
_COLUMNS = ", ".join(PackedPage._fields)
_UPSERT = f"""INSERT INTO wiki_page ({_COLUMNS}) VALUES ...
    ON CONFLICT (slug) DO UPDATE
    SET {", ".join(f"{column} = excluded.{column}" for column in PackedPage._fields[1:])}"""


def snapshot_of(digests: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def stored_slugs(source_name: str, kinds: Iterable[PageKind] = PageKind) -> set[str]:
    statement = "SELECT slug FROM wiki_page WHERE slug > %s AND slug < %s"
    return {s for kind in kinds for (s,) in sql.rows(statement, slug_range(kind, source_name))}


def stored_pages(condition: str, value: str) -> list[PackedPage]:
    found = sql.rows(f"SELECT {_COLUMNS} FROM wiki_page WHERE {condition}", [value])
    return [PackedPage(*row) for row in found]


class PageWriter:
    """Pages are composed and compared outside any transaction, which keeps each one short."""

    def __init__(self, horizon: Horizon, on_progress: OnProgress, *, dry_run: bool) -> None:
        self._horizon = horizon
        self.dry_run = dry_run
        self.written = self.removed = 0
        self._on_progress = on_progress
        self._unstored: set[bytes] = set()
        self._outdated: set[bytes] = set()

    def write(self, pages: Iterable[PackedPage], expected: int = 0) -> None:
        done = 0
        for batch in batched_by(pages, lambda page: _ROW_BYTES + len(page.body), _COMMIT_BYTES):
            self._write_batch(batch)
            done += len(batch)
            self._on_progress("Projecting", done, min(done / expected, 1) if expected else None)

    def remove(self, slugs: Sequence[str]) -> None:
        for batch in sql.slices(slugs):
            self.removed += len(batch)
            if self.dry_run:
                found = sql.rows(f"SELECT digest {_CHOSEN}", [sql.array(batch)])
                self._outdated.update(digest for (digest,) in found)
            else:
                with short_transaction():
                    sql.execute(f"DELETE {_CHOSEN}", [sql.array(batch)])

    def digests(self) -> list[bytes]:
        """Return every page's digest; after a dry run, as it would be."""
        stored = sql.rows("SELECT digest FROM wiki_page ORDER BY digest")
        return [*(digest for (digest,) in stored if digest not in self._outdated), *self._unstored]

    def _write_batch(self, pages: list[PackedPage]) -> None:
        slugs = sql.array(page.slug for page in pages)
        stored = {
            p.slug: p for p in stored_pages("slug IN (SELECT value FROM json_each(%s))", slugs)
        }
        differing = [page for page in pages if not _is_same(stored.get(page.slug), page)]
        if self.dry_run:
            self.written += len(differing)
            self._unstored.update(page.digest for page in differing)
            self._outdated.update(stored[p.slug].digest for p in differing if p.slug in stored)
        elif differing:
            self._store(differing)

    def _store(self, pages: list[PackedPage]) -> None:
        with short_transaction():
            # A curator may hide a document at any time. The next projection fills the gaps.
            if held := held_back(pages, self._horizon):
                pages = [page for page in pages if page.slug not in held]
                sql.execute(f"DELETE {_CHOSEN}", [sql.array(held)])
            sql.write_rows(_UPSERT, pages)
        self.written += len(pages)


def _is_same(stored: PackedPage | None, page: PackedPage) -> bool:
    """Another zlib may pack the same body otherwise, and a damaged one has the right hash."""
    if stored is None or stored._replace(body=page.body) != page:
        return False
    return stored.body == page.body or stored.is_sound
