"""Search as the site, the API, the command and MCP share it."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from corpus.errors import NotFoundError
from corpus.models import Document
from corpus.store.reading import find_document
from search.deadline import bounded_read
from search.results import Hit, SearchRequest, SearchResults
from search.searching import search
from search.titles import Suggestion
from search.verification import Cited, Verification, verify
from wiki.graph.queries import community_document_ids, follow
from wiki.slugs import PageKind, document_url, make_slug, split_slug

SNIPPET_CHARACTERS = 280
_LEAD_IN = 40


def find(request: SearchRequest, community: str = "") -> SearchResults:
    """Search, if a community's slug is given, among its members alone."""
    if community:
        request = replace(request, within=community_document_ids(community))
    return search(request)


def hit_url(hit: Hit) -> str:
    return document_url(hit.document.source.name, hit.document.name, hit.ordinal)


def notice(results: SearchResults) -> str:
    """Say what the reader should know about how a search went, if anything."""
    sentences = [
        f"No passage has “{each.word}”, so “{each.replacement}” was searched for."
        for each in results.corrections
    ]
    if results.found_in_dropped:
        sentences.append("Nothing in the prose matches, but text that conversion dropped does.")
    return " ".join(sentences)


def results_json(results: SearchResults) -> dict[str, Any]:
    return {
        "results": [_hit_json(hit) for hit in results.hits],
        "corrections": [asdict(correction) for correction in results.corrections],
        "found_in_dropped": results.found_in_dropped,
        "message": notice(results),
    }


def suggestion_json(suggestion: Suggestion) -> dict[str, str]:
    document = suggestion.document
    return {
        "name": suggestion.name,
        "title": document.title,
        "path": document.path,
        "url": document_url(document.source.name, document.name),
    }


def snippet(hit: Hit, size: int = SNIPPET_CHARACTERS) -> list[tuple[str, bool]]:
    """Return the stretch with the most varied highlights, as pieces that are marked or not."""
    text = hit.text
    start, end = _best_stretch(hit, size)
    pieces = [("… ", False)] if start else []
    for first, last in hit.highlights:
        if start <= first < end:
            pieces += [(text[start:first], False), (text[first : min(last, end)], True)]
            start = min(last, end)
    pieces += [(text[start:end], False), (" …" if end < len(text) else "", False)]
    return [piece for piece in pieces if piece[0]]


def verify_citations(citations: Sequence[Cited]) -> list[Verification]:
    with bounded_read("Send fewer citations at a time.") as deadline:
        verifications = []
        for cited in citations:
            deadline.check()
            verifications.append(verify(cited, _current_document(cited.path)))
        return verifications


def _current_document(path: str) -> Document | None:
    """Return the article at a path, or the one that its redirect or old address leads to."""
    document = _document_at(path)
    if document is None or document.redirect:
        source_name, _, name = path.partition("/")
        if page := follow(make_slug(PageKind.DOCUMENT, source_name, name)):
            _, source_name, name = split_slug(page.slug)
            return _document_at(f"{source_name}/{name}") or document
    return document


def _document_at(path: str) -> Document | None:
    try:
        return find_document(path)
    except NotFoundError:
        return None


def _best_stretch(hit: Hit, size: int) -> tuple[int, int]:
    text, spans = hit.text, hit.highlights[:200]

    def variety(start: int) -> int:
        inside = {
            text[a:z].lower() for a, z in spans if start <= a and z <= start + size - _LEAD_IN
        }
        return sum(map(len, inside))

    first = max((start for start, _ in spans), key=variety, default=0)
    start = max(min(first - _LEAD_IN, len(text) - size), 0)
    end = start + size
    # Cut between words, where the script has spaces.
    if start and (space := text.find(" ", start, min(first, start + _LEAD_IN))) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - _LEAD_IN // 2, end)) >= 0:
        end = space
    return start, end


def _hit_json(hit: Hit) -> dict[str, Any]:
    return {
        "path": hit.document.path,
        "title": hit.document.title,
        "source": hit.document.source.name,
        "language": hit.language,
        "headings": list(hit.headings),
        "text": hit.text,
        "highlights": [list(span) for span in hit.highlights],
        "score": hit.score,
        "url": hit_url(hit),
        "citation": asdict(hit.citation),
        "quarantine": hit.quarantine,
    }
