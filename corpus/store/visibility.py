"""Hiding and publishing stored documents."""

from django.db import transaction

from corpus import curation
from corpus.models import Change, Document
from corpus.store.changes import note_change
from corpus.store.index import Index
from corpus.store.reading import load_document


@transaction.atomic
def refresh_document(document: Document, index: Index) -> None:
    """Bring a document's visibility and index entries in line with its curation."""
    source_name, was_hidden = document.source.name, document.hidden
    index.remove([document.pk])
    document.hidden = document.draft or curation.decided(
        curation.Field.HIDDEN, source_name, document.external_id, default=False
    )
    document.save(update_fields=["hidden"])
    if not document.hidden:
        index.add(document.pk, index.analyser(load_document(document)))
    index.flush()
    if not (was_hidden and document.hidden):
        key = (document.external_id, document.name)
        note_change(source_name, Change.Subject.DOCUMENT, *key, removed=document.hidden)
