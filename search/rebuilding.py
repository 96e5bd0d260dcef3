"""Rebuilding the index from the stored prose."""

from functools import partial

from django.db import transaction

from corpus.ingest.report import OnProgress, ignore_progress
from corpus.models import Document
from corpus.store import sql
from corpus.store.opening import writing
from corpus.store.reading import load_document
from corpus.store.transactions import write_in_turns
from search.analysis.analyser import VERSION
from search.index import SearchIndex
from search.models import Entry, IndexState

_BATCH = 1000


def reindex(on_progress: OnProgress = ignore_progress) -> int:
    """Index every published document afresh, and return their number.

    Until it ends, searches say that the index is being rebuilt, rather than give part of an answer.
    """
    with writing("reindex"):
        _clear()
        ids = list(Document.objects.published().order_by("pk").values_list("pk", flat=True))
        index = SearchIndex()
        for start in range(0, len(ids), _BATCH):
            on_progress("Indexing", start, start / len(ids))
            write_in_turns(ids[start : start + _BATCH], partial(_index, index), index.flush)
        IndexState.objects.update(complete=True)
    return Entry.objects.count()


@transaction.atomic
def _clear() -> None:
    for table in ("search_text", "search_dropped"):
        sql.execute(f"INSERT INTO {table} ({table}) VALUES ('delete-all')")
    for table in ("term", "name", "passage", "entry", "language"):
        sql.execute(f"DELETE FROM search_{table}")
    IndexState(pk=1, analyser=VERSION, complete=False).save()


def _index(index: SearchIndex, document_id: int) -> None:
    # A curator may have hidden the document meanwhile, or changed it and so indexed it.
    document = Document.objects.published().filter(pk=document_id).first()
    if document and not Entry.objects.filter(pk=document_id).exists():
        index.add(document_id, index.analyser(load_document(document)))
