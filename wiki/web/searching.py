"""The search page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from corpus.errors import SourcefoldError
from corpus.models import Source
from search.results import SearchRequest
from wiki import finding
from wiki.graph.queries import community_map
from wiki.models import Page
from wiki.web.errors import whole_number

PAGE_SIZE = 10
_FILTERS = ("source", "language", "category", "community")
_COMMUNITIES_OFFERED = 50


def search_page(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    chosen = {name: request.GET.get(name, "") for name in _FILTERS}
    dropped = bool(request.GET.get("dropped"))
    context = {"query": query, "chosen": chosen, "dropped": dropped} | _choices(chosen)
    if query.strip():
        try:
            context |= _results(query, chosen, dropped, whole_number(request, "offset", 0))
        except SourcefoldError as error:
            return render(request, "wiki/search.html", context | {"error": error}, status=400)
    return render(request, "wiki/search.html", context)


def _results(query: str, chosen: dict[str, str], dropped: bool, offset: int) -> dict[str, Any]:
    request = SearchRequest(
        query,
        source=chosen["source"],
        language=chosen["language"],
        category=chosen["category"],
        limit=PAGE_SIZE,
        offset=offset,
        dropped=dropped,
        # A person sees what is quarantined, with a notice; only agents are spared it.
        quarantined=True,
    )
    results = finding.find(request, community=chosen["community"])
    return {
        "results": results,
        "hits": [(hit, finding.hit_url(hit), finding.snippet(hit)) for hit in results.hits],
        "notice": finding.notice(results),
        "offset": offset,
        "previous": max(offset - PAGE_SIZE, 0),
        "next": offset + PAGE_SIZE,
    }


def _choices(chosen: dict[str, str]) -> dict[str, Any]:
    """List what each filter offers. What the address chose is always there, to be seen."""
    stored = list(Source.objects.values_list("name", "language"))
    largest = community_map(chosen["source"], _COMMUNITIES_OFFERED)
    communities = {community.slug: community.title for community in largest}
    if (slug := chosen["community"]) and slug not in communities:
        titles = Page.objects.filter(slug=slug).values_list("title", flat=True)
        communities[slug] = titles.first() or slug
    return {
        "sources": sorted({chosen["source"], *(name for name, _ in stored)} - {""}),
        "languages": sorted({chosen["language"], *(language for _, language in stored)} - {""}),
        "communities": list(communities.items()),
    }
