"""Deleting documents and sources. Their curation stays."""

from collections.abc import Sequence

from django.db import transaction

from corpus.models import Change, Document, Source
from corpus.store import sql
from corpus.store.changes import note_change
from corpus.store.index import Index

_BATCH = 200


def clear_documents(document_ids: Sequence[int], index: Index) -> None:
    """Delete all that hangs from documents, except the cached prose."""
    index.remove(document_ids)
    for table in ("corpus_chunk", "corpus_link", "corpus_templateuse"):
        sql.execute(
            f"DELETE FROM {table} WHERE document_id IN (SELECT value FROM json_each(%s))",
            [sql.array(document_ids)],
        )


def remove_documents(source: Source, document_ids: Sequence[int], index: Index) -> None:
    for start in range(0, len(document_ids), _BATCH):
        batch = document_ids[start : start + _BATCH]
        with transaction.atomic():
            clear_documents(batch, index)
            documents = Document.objects.filter(pk__in=batch)
            for external_id, name in documents.published().values_list("external_id", "name"):
                note_change(source.name, Change.Subject.DOCUMENT, external_id, name, removed=True)
            documents.delete()
            index.flush()


def remove_source(source: Source, index: Index) -> None:
    remove_documents(source, list(source.documents.values_list("pk", flat=True)), index)
    with transaction.atomic():
        for table in ("corpus_template", "corpus_image", "corpus_node", "corpus_edge"):
            sql.execute(f"DELETE FROM {table} WHERE source_id = %s", [source.pk])
        note_change(source.name, Change.Subject.SOURCE, removed=True)
        source.delete()
