"""One source's graph in memory. It remembers what each vertex was, so that edits can be traced."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from wiki.compose.draft import PageRef
from wiki.slugs import PageKind

REDIRECT = "redirect"
"""The one kind of vertex that has no page."""

numbers = partial(array, "I")
"""Make a list of ids that takes four bytes for each, in memory and in the store."""


@dataclass(slots=True)
class Vertex:
    """A document, redirect, entity, category, or community that a graph file gave."""

    id: int
    """Depends on the order of insertion, so it must never decide an order."""
    kind: str
    external_id: str
    slug: str = ""
    title: str = ""
    signature: str = ""
    """What else other pages depend on: a document's other names, or an entity's type."""
    fingerprint: str = ""
    """Recognises a note that has moved."""
    leads_to: str = ""
    """A redirect's final slug, and any `#heading`."""
    communities: str = ""
    """The slugs of the community pages that list it, with spaces between them."""
    outgoing: "array[int]" = field(default_factory=numbers)
    """In the order of first mention."""
    incoming: "array[int]" = field(default_factory=numbers)
    """In the order of their slugs."""
    mentions: bytes = b""
    """For each of a document's outgoing links, the chunk and character at which it stands."""

    @property
    def key(self) -> str:
        return vertex_key(self.kind, self.external_id)

    @property
    def page(self) -> PageRef:
        return PageRef(self.slug, self.title)

    @property
    def listed_in(self) -> list[str]:
        return self.communities.split(" ") if self.communities else []

    @property
    def face(self) -> tuple[str, str, str, str]:
        """All that decides whether and how another page links to it."""
        return self.slug, self.title, self.signature, self.leads_to


def vertex_key(kind: str, external_id: str) -> str:
    """Identify a vertex in a way that outlives its row."""
    return f"{kind}/{external_id}"


class Network:
    def __init__(self, vertices: Iterable[Vertex] = (), next_id: int = 1) -> None:
        self.vertices = {vertex.id: vertex for vertex in vertices}
        self._by_key = {vertex.key: vertex for vertex in self.vertices.values()}
        self._next_id = next_id
        self._former: dict[int, Vertex | None] = {}

    def __getitem__(self, vertex_id: int) -> Vertex:
        return self.vertices[vertex_id]

    def find(self, key: str) -> Vertex | None:
        return self._by_key.get(key)

    def find_leaf(self, external_id: str) -> Vertex | None:
        """Return the entity, or else the document, that a curator's decision is about."""
        keys = (vertex_key(kind, external_id) for kind in (PageKind.ENTITY, PageKind.DOCUMENT))
        return next(filter(None, map(self.find, keys)), None)

    def of_kind(self, *kinds: str) -> list[Vertex]:
        return [vertex for vertex in self.vertices.values() if vertex.kind in kinds]

    def put(self, kind: str, external_id: str, **values: Any) -> Vertex:
        """Add a vertex, or update the one that has this identity."""
        vertex = self.find(vertex_key(kind, external_id))
        if vertex is None:
            vertex = Vertex(self._next_id, str(kind), external_id)
            self._next_id += 1
            self.vertices[vertex.id] = self._by_key[vertex.key] = vertex
            self._former[vertex.id] = None
        self.update(vertex, **values)
        return vertex

    def update(self, vertex: Vertex, **values: Any) -> None:
        for name, value in values.items():
            if getattr(vertex, name) != value:
                if vertex.id not in self._former:
                    self._former[vertex.id] = replace(vertex)
                setattr(vertex, name, value)

    def remove(self, vertex: Vertex) -> None:
        """Forget a vertex. The caller relinks those that pointed at it."""
        self._former.setdefault(vertex.id, vertex)
        del self.vertices[vertex.id], self._by_key[vertex.key]

    def edits(self) -> Iterator[tuple[Vertex | None, Vertex | None]]:
        """Yield each changed vertex as it was and as it is, with `None` where it did not exist."""
        for vertex_id, before in self._former.items():
            after = self.vertices.get(vertex_id)
            if before != after:
                yield before, after

    def new_faces(self) -> list[Vertex]:
        """Return both states of each vertex that came, went, or now looks different to others."""
        return [
            vertex
            for before, after in self.edits()
            if not (before and after and before.face == after.face)
            for vertex in (before, after)
            if vertex
        ]

    def relinked(self) -> dict[int, set[int]]:
        """Return the vertices whose own links changed, each with the heads that it won or lost."""
        return {
            after.id: set(before.outgoing).symmetric_difference(after.outgoing)
            for before, after in self.edits()
            if before and after and before.outgoing != after.outgoing
        }

    def moves(self) -> Iterator[tuple[Vertex, Vertex]]:
        """Pair each renamed document's former state with its new one.

        A wiki's page keeps its id. A note is known by its content, or failing that by its title.
        """
        gone, come = [], []
        for before, after in self.edits():
            if before and after:
                if before.slug != after.slug:
                    yield before, after
            elif before and before.kind == PageKind.DOCUMENT:
                gone.append(before)
            elif after and after.kind == PageKind.DOCUMENT:
                come.append(after)
        for trait in ("fingerprint", "title") if gone else ():
            old, new = _unique_by(trait, gone), _unique_by(trait, come)
            shared = old.keys() & new.keys()
            yield from ((old[value], new[value]) for value in shared)
            gone = [vertex for vertex in gone if getattr(vertex, trait) not in shared]
            come = [vertex for vertex in come if getattr(vertex, trait) not in shared]

    def mirror_links(self) -> None:
        """Derive `incoming` from `outgoing`, and drop the categories that are left empty."""
        incoming = {vertex_id: numbers() for vertex_id in self.vertices}
        for tail in sorted(self.vertices.values(), key=lambda vertex: vertex.slug):
            tail_id = tail.id
            for head in tail.outgoing:
                incoming[head].append(tail_id)
        for vertex in list(self.vertices.values()):
            tails = incoming.pop(vertex.id)
            if vertex.kind == PageKind.CATEGORY and not tails:
                self.remove(vertex)
            elif tails != vertex.incoming:
                self.update(vertex, incoming=tails)


def _unique_by(trait: str, vertices: list[Vertex]) -> dict[str, Vertex]:
    uses = Counter(getattr(vertex, trait) for vertex in vertices)
    return {getattr(v, trait): v for v in vertices if uses[getattr(v, trait)] == 1}
