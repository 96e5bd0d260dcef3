"""Finding groups of a readable size with the Leiden algorithm."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from wiki.graph.network import Network, Vertex
from wiki.slugs import PageKind

LARGEST = 60
"""A group with more vertices is clustered again, on its own."""

_LARGEST_CATEGORY = 60
"""A category with more members, such as "Living people", says little about its members."""

_MOST_EDGES = 1_500_000
"""Bounds the memory that the library takes; `bench.projection` shows the peak."""


class Topology:
    """The part of a network that is clustered, with its links taken in both directions.

    Small categories and tags take part as vertices, so that they draw their members together.
    """

    def __init__(self, network: Network, member_kind: str) -> None:
        self.network = network
        self.members = {vertex.id for vertex in network.of_kind(member_kind)}
        self.ids = self.members | {
            category.id
            for category in network.of_kind(PageKind.CATEGORY)
            if 2 <= len(category.incoming) <= _LARGEST_CATEGORY
            and category.incoming[0] in self.members
        }

    def neighbours(self, vertex_id: int) -> list[int]:
        """A vertex that links both ways is listed twice."""
        vertex, ids = self.network[vertex_id], self.ids
        return [other for other in vertex.outgoing + vertex.incoming if other in ids]

    def degree(self, vertex_id: int) -> int:
        vertex = self.network[vertex_id]
        return len(vertex.outgoing) + len(vertex.incoming)

    def slug(self, vertex_id: int) -> str:
        return self.network[vertex_id].slug

    def in_order(self, ids: Iterable[int]) -> list[int]:
        return sorted(ids, key=self.slug)

    def components(self, ids: Collection[int]) -> Iterator[set[int]]:
        """Yield the connected parts of a group."""
        left = set(ids)
        for start in self.in_order(ids):
            if start not in left:
                continue
            left.remove(start)
            part = [start]
            for vertex_id in part:
                reached = left.intersection(self.neighbours(vertex_id))
                left -= reached
                part += reached
            yield set(part)


def cluster(topology: Topology, ids: Collection[int]) -> Iterator[set[int]]:
    """Yield the groups among some vertices. One with no link to the others is in none."""
    groups = _leiden([topology.network[vertex_id] for vertex_id in topology.in_order(ids)])
    for group in groups:
        if LARGEST < len(group) < len(ids):
            yield from cluster(topology, group)
        else:
            yield group


def _leiden(vertices: list[Vertex]) -> list[set[int]]:
    # Its edge-list interface needs neither numpy nor scipy, whose import would cost more than
    # clustering a small wiki does.
    from graspologic_native import leiden

    labels = {vertex.id: str(place) for place, vertex in enumerate(vertices)}
    heads = [[labels[head] for head in vertex.outgoing if head in labels] for vertex in vertices]
    kept = _links_kept(Counter(map(len, heads)))
    edges = [
        (tail, head, 1.0)
        for tail, found in zip(labels.values(), heads, strict=True)
        for head in found[:kept]
    ]
    if not edges:
        return []
    numbers = leiden(edges, seed=1)[1]
    groups = defaultdict(set)
    for vertex_id, label in labels.items():
        if label in numbers:
            groups[numbers[label]].add(vertex_id)
    return list(groups.values())


def _links_kept(degrees: Counter[int]) -> int:
    """Return how many of each page's links fit in memory. The first say most about a page."""
    kept = max(degrees, default=0)
    while kept > 3 and sum(min(d, kept) * count for d, count in degrees.items()) > _MOST_EDGES:
        kept = kept * 9 // 10
    return kept
