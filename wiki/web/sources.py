"""A document's raw text: by itself, beside its prose, and cited."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from corpus.convert.account import CHUNK_BORDER, joined_prose
from corpus.convert.result import ConvertedChunk
from corpus.errors import SourcefoldError
from corpus.hashing import sha256
from corpus.models import Document
from corpus.store.read_only import one_snapshot
from corpus.store.reading import load_document, raw_text
from search.analysis import guess_language
from search.citations import cite
from wiki.raw import open_path
from wiki.slugs import document_url
from wiki.web.alignment import Fate, Piece, align, loss_totals, prose_between
from wiki.web.errors import whole_number

_LONGEST_QUOTE = 1000


def raw(request: HttpRequest) -> HttpResponse:
    return HttpResponse(raw_text(_named_document(request)), "text/plain; charset=utf-8")


def source_view(request: HttpRequest) -> HttpResponse:
    document = _named_document(request)
    chunks = load_document(document).chunks
    passages = [(ordinal, list(align(chunk))) for ordinal, chunk in enumerate(chunks) if chunk.raw]
    context = {
        "passages": passages,
        "shares": _shares([piece for _, pieces in passages for piece in pieces]),
        "losses": loss_totals(chunks),
    }
    return render(request, "wiki/source.html", context | _document_context(document, chunks))


@one_snapshot()
def citation(request: HttpRequest) -> HttpResponse:
    document = _named_document(request)
    start, end = whole_number(request, "start", 0), whole_number(request, "end", document.size)
    stored = load_document(document)
    cited = _text_between(stored.record.text, start, end)
    reference = replace(cite(document, stored.chunks[0]), start=start, end=end, hash=sha256(cited))
    parts = (prose_between(align(chunk), start, end) for chunk in stored.chunks)
    quote = CHUNK_BORDER.join(filter(None, parts)).strip()
    context = {
        "citation": reference,
        "quote": quote if len(quote) <= _LONGEST_QUOTE else "",
        "as_json": json.dumps(asdict(reference), ensure_ascii=False, indent=2),
    }
    return render(request, "wiki/cite.html", context | _document_context(document, stored.chunks))


def _named_document(request: HttpRequest) -> Document:
    if not request.GET.get("path"):
        raise SourcefoldError("The address needs a “path”, such as enwiki/Alabama.")
    return open_path(request.GET["path"], request.GET.get("source", ""))


def _document_context(document: Document, chunks: Sequence[ConvertedChunk]) -> dict[str, Any]:
    return {
        "document": document,
        "language": document.language or guess_language(joined_prose(chunks)),
        "page_url": document_url(document.source.name, document.name),
    }


def _text_between(text: str, start: int, end: int) -> str:
    encoded = text.encode()
    if not start < end <= len(encoded):
        raise SourcefoldError(f"Bytes {start} to {end} are no part of its {len(encoded)} bytes.")
    try:
        return encoded[start:end].decode()
    except UnicodeDecodeError:
        raise SourcefoldError(f"Bytes {start} to {end} cut a character in two.") from None


def _shares(pieces: Sequence[Piece]) -> list[tuple[Fate, int, int]]:
    """Return each fate with where its bytes start and how many there are, on a stacked bar."""
    sizes: Counter[Fate] = Counter()
    for piece in pieces:
        sizes[piece.fate] += piece.end - piece.start
    fates = [fate for fate in Fate if sizes[fate]]
    return [(fate, sum(sizes[f] for f in fates[:n]), sizes[fate]) for n, fate in enumerate(fates)]
