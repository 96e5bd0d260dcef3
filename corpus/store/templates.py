"""A dump's own `Template:` pages, and the documents that go stale when one changes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from corpus import codec
from corpus.convert.result import Context
from corpus.hashing import sha256
from corpus.models import Document, Source
from corpus.records import TemplatePage
from corpus.revisions import Revision
from corpus.store import sql
from corpus.store.transactions import short_transaction, write_in_turns
from corpus.titles import normalise_title

_CACHED_TEMPLATES = 20_000


def context_of(document: Document) -> Context:
    """Return what converting a stored document may look up."""
    return Context(document.title, StoredTemplates(document.source))


class StoredTemplates(Mapping[str, str]):
    """A source's templates by name, read when they are asked for."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._has_any = source.templates.exists()
        self._text = lru_cache(_CACHED_TEMPLATES)(self._read)

    def __getitem__(self, name: str) -> str:
        text = self._text(name) if self._has_any else None
        if text is None:
            raise KeyError(name)
        return text

    def __iter__(self) -> Iterator[str]:
        return iter(self._source.templates.values_list("name", flat=True))

    def __len__(self) -> int:
        return self._source.templates.count()

    def __bool__(self) -> bool:
        return self._has_any

    def differ_from(self, given: Mapping[str, str], names: Iterable[str]) -> bool:
        """Whether a conversion that looked these names up in `given` is out of date."""
        return self._has_any and any(self.get(name) != given.get(name) for name in names)

    def update(self, pages: Sequence[TemplatePage]) -> None:
        """Store the pages that are new or changed, unless a newer revision is stored."""
        if not pages:
            return
        capital = self._source.policy.value.capital_links
        latest = {
            normalise_title(page.name, capital): page
            for page in sorted(pages, key=lambda page: page.timestamp)
        }
        found = self._source.templates.filter(name__in=latest)
        stored = {n: rest for n, *rest in found.values_list("name", "timestamp", "content_hash")}
        rows, reworded = [], []
        for name, page in latest.items():
            state = [page.timestamp, sha256(page.text)]
            timestamp, content_hash = before = stored.get(name, ["", ""])
            if state != before and not Revision(page.timestamp, "").is_before(
                Revision(timestamp, "")
            ):
                rows.append((self._source.pk, name, *state, codec.pack(page.text)))
                if content_hash != state[1]:
                    reworded.append(name)
        if rows:
            self._mark_users(reworded)
            with short_transaction():
                sql.execute_many(
                    """INSERT OR REPLACE INTO corpus_template
                           (source_id, name, timestamp, content_hash, text)
                       VALUES (%s, %s, %s, %s, %s)""",
                    rows,
                )
            self._has_any = True
            self._text.cache_clear()

    def remove_except(self, kept: Collection[str]) -> None:
        for names in sql.slices([name for name in self if name not in kept]):
            self._mark_users(names)
            with short_transaction():
                self._source.templates.filter(name__in=names).delete()
        self._text.cache_clear()

    def _mark_users(self, names: Sequence[str]) -> None:
        """This goes before the templates change, so that a killed run leaves no user unmarked."""
        users = sql.rows(
            f"""SELECT DISTINCT d.id
                FROM corpus_templateuse u CROSS JOIN corpus_document d ON d.id = u.document_id
                WHERE u.name IN ({sql.marks(names)}) AND d.source_id = %s AND NOT d.stale""",
            [*names, self._source.pk],
        )
        write_in_turns(
            sql.slices([document_id for (document_id,) in users]),
            lambda ids: Document.objects.filter(pk__in=ids).update(stale=True),
        )

    def _read(self, name: str) -> str | None:
        found = sql.rows(
            "SELECT text FROM corpus_template WHERE source_id = %s AND name = %s",
            [self._source.pk, name],
        )
        return codec.unpack(found[0][0]) if found else None
