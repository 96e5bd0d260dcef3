"""The page of a graph's node."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.records import GraphNode
from wiki.compose.draft import (
    Draft,
    Origin,
    PageRef,
    bullets,
    curators_note,
    draft,
    inline,
    links,
    more,
    paragraphs,
    section,
)

RELATIONS_SHOWN = 25


class Relation(NamedTuple):
    """An edge, seen from one end."""

    type: str
    other: PageRef
    other_type: str


def entity_page(
    page: PageRef,
    origin: Origin,
    node: GraphNode,
    outgoing: Sequence[Relation],
    incoming: Sequence[Relation],
    note: str = "",
) -> Draft:
    neighbours = {relation.other: relation.other_type for relation in (*outgoing, *incoming)}
    types = sorted(Counter(neighbours.values()).items())
    blocks = [
        curators_note(note),
        paragraphs(node.description),
        section("Outgoing relations", *_by_type(outgoing)),
        section("Incoming relations", *_by_type(incoming)),
        section("Connected types", bullets(f"**{inline(name)}** ({n})" for name, n in types)),
    ]
    return draft(
        page,
        origin,
        blocks,
        source_path=node.source_path,
        node_id=node.id,
        node_type=node.type,
        aliases=sorted(set(node.aliases)),
    )


def _by_type(relations: Sequence[Relation]) -> Iterator[str]:
    groups = defaultdict(list)
    for relation in relations:
        groups[relation.type].append(relation.other)
    for name, pages in sorted(groups.items()):
        items = [*links(pages)[:RELATIONS_SHOWN], *more(len(pages) - RELATIONS_SHOWN)]
        yield section(name, bullets(items), level=3)
