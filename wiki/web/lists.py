"""A source's pages of one kind, in the order of their addresses."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from corpus.errors import SourcefoldError
from corpus.store.reading import find_source
from wiki.graph.queries import community_map
from wiki.models import Page
from wiki.slugs import PageKind, make_slug
from wiki.web import maps

PAGE_SIZE = 300
_PLURALS = {
    PageKind.DOCUMENT: "Documents",
    PageKind.ENTITY: "Entities",
    PageKind.COMMUNITY: "Communities",
    PageKind.CATEGORY: "Categories",
    PageKind.SYNTHESIS: "Syntheses",
}


@dataclass(frozen=True, slots=True)
class Listing:
    source: str
    kind: str = ""
    """By default, the first kind that the source has."""
    after: str = ""

    @property
    def url(self) -> str:
        given = {"source": self.source, "kind": self.kind, "after": self.after}
        return reverse("pages", query={name: value for name, value in given.items() if value})


def page_list(request: HttpRequest) -> HttpResponse:
    listing = Listing(*(request.GET.get(name, "") for name in ("source", "kind", "after")))
    return render(request, "wiki/list.html", list_context(listing))


def list_context(listing: Listing) -> dict[str, Any]:
    if listing.kind and listing.kind not in _PLURALS:
        raise SourcefoldError(f"“kind” must be one of {', '.join(_PLURALS)}.")
    source = find_source(listing.source)
    of_source = Page.objects.filter(source_name=source.name)
    kinds = [kind for kind in _PLURALS if of_source.filter(kind=kind).exists()]
    kind = PageKind(listing.kind or next(iter(kinds), PageKind.DOCUMENT))
    pages = _pages_after(kind, source.name, listing.after)
    has_atlas = kind == PageKind.COMMUNITY and not listing.after
    communities = community_map(source.name, maps.MOST_COMMUNITIES) if has_atlas else []
    return {
        "source": source,
        "kind": kind,
        "tabs": [(Listing(source.name, each), _PLURALS[each]) for each in kinds],
        "pages": pages[:PAGE_SIZE],
        "next": Listing(source.name, kind, pages[-2].slug) if len(pages) > PAGE_SIZE else None,
        "atlas": maps.atlas(communities, {source.name: source.language}),
    }


def _pages_after(kind: PageKind, source_name: str, after: str) -> list[Page]:
    # The slugs of one kind and source share a prefix that ends in "/", and "0" follows "/".
    folder = make_slug(kind, source_name, "").rpartition("/")[0]
    pages = Page.objects.filter(slug__gt=max(after, f"{folder}/"), slug__lt=f"{folder}0")
    return list(pages.order_by("slug").only("slug", "title", "language")[: PAGE_SIZE + 1])
