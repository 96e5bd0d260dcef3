"""A document's page. Composing one needs nothing but its `DocumentFacts`, so workers can do it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corpus.convert.dialect import quoted
from corpus.convert.result import LinkKind
from corpus.packing import PackedChunk, unpack_markup
from wiki.compose.draft import Origin, PageRef, curators_note, draft
from wiki.compose.packing import PackedPage, pack_page
from wiki.compose.passages import passage_blocks
from wiki.graph.resolving import GROUPS, group_name, missing_name
from wiki.slugs import PageKind, encode_name, image_url, make_slug, page_url, slug_range

_PLAIN_NAME = re.compile("[A-Za-z0-9 -]+")


class Destination(NamedTuple):
    """The document or picture that a link was found to mean."""

    name: str
    heading: str = ""
    is_picture: bool = False


class DocumentFacts(NamedTuple):
    page: PageRef
    origin: Origin
    name: str
    chunks: Sequence[PackedChunk]
    destinations: Mapping[tuple[str, str], Destination]
    """By the link's kind and target. A link that is not here is broken."""
    note: str
    fields: Mapping[str, object]
    """Front matter."""


def document_pages(documents: Sequence[DocumentFacts]) -> list[PackedPage]:
    return [_document_page(facts) for facts in documents]


def _document_page(facts: DocumentFacts) -> PackedPage:
    chunks = [unpack_markup(chunk) for chunk in facts.chunks]
    groups = {(kind, to) for chunk in chunks for kind, to, _ in chunk.links if kind in GROUPS}
    page = draft(
        facts.page,
        facts.origin,
        [curators_note(facts.note), *passage_blocks(chunks, _Addresses(facts).url)],
        categories=sorted(name for kind, name in groups if kind == LinkKind.CATEGORY),
        tags=sorted(name for kind, name in groups if kind == LinkKind.TAG),
        **facts.fields,
    )
    return pack_page(page)


class _Addresses:
    def __init__(self, facts: DocumentFacts) -> None:
        self._source_name = facts.origin.name
        self._name = facts.name
        self._destinations = facts.destinations
        self._prefix = page_url(slug_range(PageKind.DOCUMENT, facts.origin.name)[0])

    def url(self, kind: str, target: str, heading: str) -> str:
        if found := self._destinations.get((kind, target)):
            if found.is_picture:
                return image_url(self._source_name, found.name)
            if found.heading and not heading:
                heading = f"#{quoted(found.heading)}"
            return self._document_url(found.name) + heading
        if kind in GROUPS:
            name = group_name(kind, target)
            return page_url(make_slug(PageKind.CATEGORY, self._source_name, name))
        if kind == LinkKind.IMAGE:
            return image_url(self._source_name, target.lstrip("./"))
        name = missing_name(kind, target, self._name) if target else self._name
        return self._document_url(name) + heading

    def _document_url(self, name: str) -> str:
        """An article has hundreds of links, so the commonest names skip both encodings."""
        if _PLAIN_NAME.fullmatch(name):
            return self._prefix + name.replace(" ", "_")
        return self._prefix + quoted(encode_name(name))
