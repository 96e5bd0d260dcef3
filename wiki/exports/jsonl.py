"""`export jsonl`: passages with citations, for a vector store."""

import json
from collections.abc import Iterator

from corpus.models import Document
from corpus.store.reading import load_document
from search.quarantine import Quarantine
from wiki.passages import document_key, passage_json


def passage_lines(source: str = "") -> Iterator[bytes]:
    """Yield a line for each passage, except the quarantined: a model is their likely reader."""
    documents = Document.objects.articles().select_related("source", "policy")
    if source:
        documents = documents.filter(source__name=source)
    quarantine = Quarantine.load()
    for document in documents.order_by("source__name", "name").iterator():
        about = {
            "document_id": document_key(document.source.name, document.external_id),
            "title": document.title,
            "language": document.language,
            "sourcefold_origin": document.path,
        }
        for ordinal, chunk in enumerate(load_document(document, losses=False).chunks):
            passage = passage_json(document, ordinal, chunk, quarantine)
            if chunk.prose and not passage.pop("quarantine"):
                yield json.dumps(passage | about, ensure_ascii=False).encode() + b"\n"
