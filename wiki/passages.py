"""Passages as programs outside take them, from the API or from an export."""

from dataclasses import asdict
from typing import Any

from corpus.convert.result import ConvertedChunk
from corpus.hashing import canonical_json, sha256
from corpus.models import Document
from search.citations import cite
from search.quarantine import Quarantine
from wiki.slugs import document_url


def document_key(source_name: str, external_id: str) -> str:
    """Identify a document opaquely, so that the news of its hiding does not give its name away."""
    return sha256(canonical_json([source_name, external_id]))[:32]


def passage_json(
    document: Document, ordinal: int, chunk: ConvertedChunk, quarantine: Quarantine
) -> dict[str, Any]:
    source_name, citation = document.source.name, cite(document, chunk)
    return {
        "id": f"{document_key(source_name, document.external_id)}-{ordinal}",
        "ordinal": ordinal,
        "headings": chunk.headings,
        "text": chunk.prose,
        "url": document_url(source_name, document.name, ordinal),
        "citation": asdict(citation),
        "quarantine": quarantine.reason(source_name, sha256(chunk.raw), chunk.prose),
    }
