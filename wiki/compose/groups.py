"""The pages of categories and communities."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wiki.compose.draft import (
    Draft,
    Origin,
    PageRef,
    Statement,
    bullets,
    cited,
    code,
    draft,
    inline,
    links,
    more,
    paragraphs,
    section,
)
from wiki.compose.terms import key_terms

SOURCES_SHOWN = 25
_BYTES_FOR_A_MEMBER = 50


class CategoryFacts(NamedTuple):
    page: PageRef
    origin: Origin
    members: Sequence[PageRef]

    @property
    def weight(self) -> int:
        return _BYTES_FOR_A_MEMBER * len(self.members)

    def compose(self) -> Draft:
        blocks = [section("Members", bullets(links(self.members)))]
        return draft(self.page, self.origin, blocks, members=_slugs(self.members))


class CommunityFacts(NamedTuple):
    page: PageRef
    origin: Origin
    description: str
    mentions: Sequence[Sequence[str]]
    """Each member's candidates for key terms."""
    leads: Sequence[Statement]
    members: Sequence[PageRef]
    related: Sequence[PageRef]
    source_paths: Sequence[str]

    @property
    def weight(self) -> int:
        return _BYTES_FOR_A_MEMBER * (len(self.members) + sum(map(len, self.mentions)))

    def compose(self) -> Draft:
        sources = sorted({path for path in self.source_paths if path.strip()})
        terms = key_terms(self.mentions)
        blocks = [
            paragraphs(self.description),
            f"**Key terms:** {' · '.join(map(inline, terms))}" if terms else "",
            section("Central pages", bullets(map(cited, self.leads))),
            section("Members", bullets(links(self.members))),
            section("Related communities", bullets(links(self.related))),
            sources_footer(sources),
        ]
        return draft(
            self.page,
            self.origin,
            blocks,
            key_terms=terms,
            members=_slugs(self.members),
            related=_slugs(self.related),
            sources=sources,
        )


def sources_footer(paths: Sequence[str]) -> str:
    shown = map(code, paths[:SOURCES_SHOWN])
    return section("Sources", bullets([*shown, *more(len(paths) - SOURCES_SHOWN)]))


def _slugs(pages: Iterable[PageRef]) -> list[str]:
    return sorted(page.slug for page in pages)
