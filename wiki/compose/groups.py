"""The pages of categories and communities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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

SOURCES_SHOWN = 25


@dataclass(frozen=True, slots=True)
class CommunityFacts:
    page: PageRef
    description: str
    key_terms: Sequence[str]
    leads: Sequence[Statement]
    members: Sequence[PageRef]
    related: Sequence[PageRef]
    source_paths: Iterable[str]


def category_page(page: PageRef, origin: Origin, members: Sequence[PageRef]) -> Draft:
    blocks = [section("Members", bullets(links(members)))]
    return draft(page, origin, blocks, members=_slugs(members))


def community_page(facts: CommunityFacts, origin: Origin) -> Draft:
    sources = sorted({path for path in facts.source_paths if path.strip()})
    terms = " · ".join(map(inline, facts.key_terms))
    blocks = [
        paragraphs(facts.description),
        terms and f"**Key terms:** {terms}",
        section("Central pages", bullets(map(cited, facts.leads))),
        section("Members", bullets(links(facts.members))),
        section("Related communities", bullets(links(facts.related))),
        sources_footer(sources),
    ]
    return draft(
        facts.page,
        origin,
        blocks,
        key_terms=list(facts.key_terms),
        members=_slugs(facts.members),
        related=_slugs(facts.related),
        sources=sources,
    )


def sources_footer(paths: Sequence[str]) -> str:
    shown = map(code, paths[:SOURCES_SHOWN])
    return section("Sources", bullets([*shown, *more(len(paths) - SOURCES_SHOWN)]))


def _slugs(pages: Iterable[PageRef]) -> list[str]:
    return sorted(page.slug for page in pages)
