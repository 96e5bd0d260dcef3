"""Slugs: a readable, one-to-one spelling of a page's kind, source and name."""

import re
from enum import StrEnum
from urllib.parse import quote, unquote

PAGE_PREFIX = "/wiki/"
IMAGE_PREFIX = "/image/"
INDEX_SLUG = "index"

# `_` stands for a space and `~` escapes; the rest mean something in a URL or cannot be seen.
_ESCAPED = re.compile(r"[_~%?#\\\x00-\x1f\x7f]")
_ESCAPE = re.compile(r"~([0-9A-F]{2})")
_REWRITTEN = frozenset({"", ".", ".."})


class PageKind(StrEnum):
    DOCUMENT = "document"
    ENTITY = "entity"
    CATEGORY = "category"
    COMMUNITY = "community"
    SYNTHESIS = "synthesis"
    INDEX = "index"


def make_slug(kind: PageKind, source_name: str, name: str) -> str:
    return f"{kind}/{encode_name(source_name)}/{encode_name(name)}"


def split_slug(slug: str) -> tuple[str, str, str]:
    """Return the kind, source and name that a slug spells. Parts that it lacks are empty."""
    kind, source_name, name = [*slug.split("/", 2), "", ""][:3]
    return kind, _decode(source_name), _decode(name)


def slug_range(kind: PageKind, source_name: str) -> tuple[str, str]:
    """Return the bounds between which a source's slugs of one kind sort."""
    stem = f"{kind}/{encode_name(source_name)}"
    return stem + "/", stem + chr(ord("/") + 1)


def overview_slug(source_name: str) -> str:
    return make_slug(PageKind.SYNTHESIS, source_name, "Overview")


def topic_slug(title: str) -> str:
    """A topic belongs to no source."""
    return make_slug(PageKind.SYNTHESIS, "", title)


def page_url(slug: str) -> str:
    return PAGE_PREFIX + quote(slug)


def slug_of_url(url: str) -> str | None:
    """Return the slug that a link in a page's body points to, or `None` for other links."""
    path = url.partition("#")[0]
    return unquote(path.removeprefix(PAGE_PREFIX)) if path.startswith(PAGE_PREFIX) else None


def document_url(source_name: str, name: str, ordinal: int | None = None) -> str:
    """Address a document's page, or with `ordinal` the place on it of one chunk."""
    url = page_url(make_slug(PageKind.DOCUMENT, source_name, name))
    return url if ordinal is None else f"{url}#passage-{ordinal}"


def image_url(source_name: str, name: str) -> str:
    return IMAGE_PREFIX + quote(f"{source_name}/{name}")


def encode_name(name: str) -> str:
    """Spell one part of a slug. It never holds a space."""
    text = _ESCAPED.sub(_escape, name).replace(" ", "_")
    # Browsers and proxies rewrite empty, `.` and `..` segments of a path.
    if not _REWRITTEN.isdisjoint(text.split("/")):
        text = text.replace("/", "~2F").replace(".", "~2E")
    return text or "~"


def _escape(match: re.Match[str]) -> str:
    return f"~{ord(match[0]):02X}"


def _decode(text: str) -> str:
    spaced = text.replace("_", " ")
    return "" if text == "~" else _ESCAPE.sub(lambda match: chr(int(match[1], 16)), spaced)
