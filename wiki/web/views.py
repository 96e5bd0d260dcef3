"""The home, search and wiki pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from corpus.summary import summarise_sources
from search.results import QueryError, SearchRequest
from search.searching import search
from wiki.models import Page
from wiki.rendering import render_body
from wiki.slugs import PageKind, document_url


def home(request: HttpRequest) -> HttpResponse:
    communities = Page.objects.filter(kind=PageKind.COMMUNITY).only("slug", "title")
    context = {"sources": summarise_sources(), "communities": communities}
    return render(request, "wiki/home.html", context)


def page(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Page, slug=slug)
    return render(request, "wiki/page.html", {"page": found, "html": render_body(found.body).html})


def search_page(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    try:
        hits = search(SearchRequest(query)).hits
    except QueryError as error:
        return render(request, "wiki/search.html", {"query": query, "error": error}, status=400)
    results = [
        (hit, document_url(hit.document.source.name, hit.document.name, hit.ordinal))
        for hit in hits
    ]
    return render(request, "wiki/search.html", {"query": query, "results": results})
