"""A composed page, and the pieces of Markdown that every kind of page uses."""

from dataclasses import dataclass
from typing import Any

from corpus.convert.dialect import escape_inline
from wiki.slugs import PageKind, page_url


@dataclass(frozen=True, slots=True)
class Draft:
    slug: str
    kind: PageKind
    source_name: str
    title: str
    language: str
    body: str
    frontmatter: dict[str, Any]


def link(title: str, slug: str) -> str:
    return f"[{escape_inline(title)}]({page_url(slug)})"
