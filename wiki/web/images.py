"""The pictures of a notes folder."""

from django.http import HttpRequest, HttpResponse

from corpus.errors import NotFoundError
from wiki.graph.queries import shown_image
from wiki.web.caching import Entry, revalidated

# An SVG file that is opened by itself is a document, which could otherwise run a script.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


def image(request: HttpRequest, source: str, name: str) -> HttpResponse:
    found = shown_image(source, name)
    if found is None:
        raise NotFoundError(f"No page shows an image at “{source}/{name}”.")
    entry = Entry(bytes(found.content), f'"{found.content_hash}"')
    response = revalidated(request, entry, found.media_type)
    response["Content-Security-Policy"] = _POLICY
    return response
