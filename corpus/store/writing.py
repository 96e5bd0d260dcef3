"""Writing prepared documents. The caller holds the transaction."""

from corpus import curation
from corpus.ingest.prepare import Prepared
from corpus.models import Change, Document, Source
from corpus.packing import PackedChunk
from corpus.store import sql
from corpus.store.changes import note_change
from corpus.store.index import Index
from corpus.store.removal import clear_documents


class DocumentWriter:
    def __init__(self, source: Source, index: Index) -> None:
        self._source = source
        self._index = index
        self._converter = source.policy.value.converter
        self._hidden = curation.decisions(curation.Field.HIDDEN, source.name)

    def write(self, prepared: Prepared, replaces: Document | None) -> None:
        if replaces:
            clear_documents([replaces.pk], self._index)
        document = self._document(prepared, replaces)
        document.save()
        self._write_chunks(document.pk, prepared.chunks)
        sql.execute_many(
            """INSERT INTO corpus_link (document_id, kind, target, key, ordinal, position)
               VALUES (%s, %s, %s, %s, %s, %s)""",
            ((document.pk, *link) for link in prepared.links),
        )
        if not document.hidden:
            self._index.add(document.pk, prepared.analysis)
        if not document.hidden or (replaces and not replaces.hidden):
            subject = Change.Subject.DOCUMENT
            key = (document.external_id, document.name)
            note_change(self._source.name, subject, *key, removed=document.hidden)

    def _document(self, prepared: Prepared, replaces: Document | None) -> Document:
        record = prepared.record
        return Document(
            pk=replaces.pk if replaces else None,
            source=self._source,
            external_id=record.external_id,
            name=record.name,
            title=record.title,
            format=record.format,
            language=record.language,
            namespace=record.namespace,
            revision=record.revision,
            timestamp=record.timestamp,
            redirect=record.redirect,
            aliases=list(record.aliases),
            metadata=dict(record.metadata),
            content_hash=prepared.content_hash,
            size=sum(chunk.size for chunk in prepared.chunks),
            policy_id=self._source.policy_id,
            draft=record.hidden,
            hidden=record.hidden or self._hidden.get(record.external_id, False),
        )

    def _write_chunks(self, document_id: int, chunks: list[PackedChunk]) -> None:
        sql.execute_many(
            """INSERT INTO corpus_chunk
                   (document_id, ordinal, headings, offset, size, raw, raw_hash, prose_id)
               VALUES (%s, %s, %s, %s, %s, %s, %s, %s)""",
            (
                (document_id, n, c.headings, c.offset, c.size, c.raw, c.raw_hash, self._prose_id(c))
                for n, c in enumerate(chunks)
            ),
        )

    def _prose_id(self, chunk: PackedChunk) -> int:
        """Return the cache row for a chunk, adding it on a miss."""
        key = [chunk.raw_hash, self._source.policy_id, chunk.context_hash]
        if cached := sql.rows(
            """SELECT id FROM corpus_baseprose
               WHERE raw_hash = %s AND policy_id = %s AND context_hash = %s""",
            key,
        ):
            return cached[0][0]
        prose_id = sql.insert(
            """INSERT INTO corpus_baseprose (raw_hash, policy_id, context_hash, text, markup)
               VALUES (%s, %s, %s, %s, %s)""",
            [*key, chunk.prose, chunk.markup],
        )
        sql.execute_many(
            """INSERT INTO corpus_lossevent
                   (prose_id, converter, kind, name, stage, mode, count, size, ranges)
               VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
            ((prose_id, self._converter, *row) for row in chunk.loss_rows),
        )
        return prose_id
