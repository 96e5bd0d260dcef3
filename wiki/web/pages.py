"""A wiki page of any kind, and what stands in for one that is missing."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import strip_tags

from corpus.models import Chunk, Document
from corpus.readers.notes import FORMATS
from search.analysis import guess_language
from search.quarantine import Quarantine
from search.titles import near_titles
from wiki.compose.groups import SOURCES_SHOWN
from wiki.graph import queries
from wiki.models import Page
from wiki.rendering import render_body
from wiki.slugs import PageKind, document_url, split_slug
from wiki.web import maps
from wiki.web.errors import whole_number

BACKLINKS_SHOWN = 20
_DEEPEST_IN_CONTENTS = 3
# Characters of HTML, most of which are addresses.
_LANGUAGE_SAMPLE = 10_000


def page(request: HttpRequest, slug: str) -> HttpResponse:
    found = queries.follow(slug)
    document = document_of(found) if found else None
    offset = whole_number(request, "backlinks", 0)
    if found is None or (found.kind == PageKind.DOCUMENT and document is None):
        return render(request, "wiki/missing.html", _missing_context(slug, offset), status=404)
    if found.slug != slug:
        # Not permanent: a wiki may give a redirect's title to a page of its own.
        return redirect(found)
    context = page_context(found, document, Quarantine.load())
    return render(request, "wiki/page.html", context | backlinks_context(slug, offset))


def document_of(page: Page) -> Document | None:
    """Return the document behind a page, unless it was hidden or removed since the last build."""
    if page.kind != PageKind.DOCUMENT:
        return None
    identity = {"source__name": page.source_name, "external_id": page.frontmatter.get("node_id")}
    return Document.objects.published().select_related("source").filter(**identity).first()


def page_context(page: Page, document: Document | None, quarantine: Quarantine) -> dict[str, Any]:
    facts = page.frontmatter
    sources = raw_urls(facts.get("sources", ()), page.source_name)
    body = render_body(
        page.body,
        title=page.title,
        existing=queries.existing,
        paths=sources,
        notices=_notices(document, quarantine) if document else None,
    )
    listed = SOURCES_SHOWN if page.kind == PageKind.COMMUNITY else 0
    own_path = facts.get("source_path", "")
    return {
        "page": page,
        "language": page.language or guess_language(strip_tags(body.html[:_LANGUAGE_SAMPLE])),
        "facts": facts,
        "document": document,
        "html": body.html,
        "contents": [heading for heading in body.headings if heading.level <= _DEEPEST_IN_CONTENTS],
        "raw_url": raw_urls([own_path], page.source_name)[own_path],
        "unlisted_sources": list(sources.items())[listed:],
        "search_within": _search_within(page),
        "community": queries.community_of(page.slug),
        "categories": queries.categories_of(page.slug),
        "neighbourhood": maps.neighbourhood(queries.neighbours(page.slug, maps.MOST_NEIGHBOURS)),
    }


def backlinks_context(slug: str, offset: int = 0, limit: int = BACKLINKS_SHOWN) -> dict[str, Any]:
    backlinks = queries.backlinks(slug, limit, offset)
    end = offset + limit
    return {"backlinks": backlinks, "more_backlinks": end if end < backlinks.total else 0}


def raw_urls(paths: Iterable[str], source_name: str) -> dict[str, str]:
    within = {"source": source_name} if source_name else {}
    return {path: reverse("raw", query={"path": path, **within}) for path in paths}


def _search_within(page: Page) -> dict[str, str]:
    if page.kind == PageKind.CATEGORY:
        return {"source": page.source_name, "category": split_slug(page.slug)[2]}
    return {"community": page.slug} if page.kind == PageKind.COMMUNITY else {}


def _notices(document: Document, quarantine: Quarantine) -> dict[int, str]:
    chunks = Chunk.objects.filter(document=document).select_related("prose")
    return {
        chunk.ordinal: f"Quarantined. {reason} It is no witness, and is kept from agents' searches."
        for chunk in chunks
        if (reason := quarantine.reason(document.source.name, chunk.raw_hash, chunk.text))
    }


def _missing_context(slug: str, offset: int) -> dict[str, Any]:
    _, source_name, name = split_slug(slug)
    title = name or slug
    # A note is addressed by its path, but its title is its file's name.
    file = PurePosixPath(title)
    wanted = file.stem if file.suffix.lower() in FORMATS else title
    near = [
        (found, document_url(found.document.source.name, found.document.name))
        for found in near_titles(wanted, source=source_name)
    ]
    return {"title": title, "near": near} | backlinks_context(slug, offset)
