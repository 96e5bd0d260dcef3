"""A source's documents, redirects and categories: their place in the graph, and their pages."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from corpus import curation
from corpus.hashing import canonical_json
from corpus.links import link_key
from corpus.models import Source
from corpus.store import sql
from corpus.store.reading import load_packed_chunks
from wiki.compose.documents import Destination, DocumentFacts
from wiki.compose.draft import Origin
from wiki.graph.network import REDIRECT, Network, Vertex, numbers, vertex_key
from wiki.graph.resolving import GROUPS, Entry, group_name
from wiki.graph.storage import load_resolver
from wiki.projection.pending import Pending
from wiki.slugs import PageKind, make_slug, split_slug

_BATCH = 100
_REMEMBERED_LINKS = 300_000
"""The graph, a document's page and its community's page each need them. More are read again."""

LinkRow = tuple[str, str, int, int]
"""Kind, target, chunk and position."""


class Documents:
    def __init__(self, source: Source, network: Network) -> None:
        self._source = source
        self._network = network
        self._resolver = load_resolver(source)
        self.entries = {entry.external_id: entry for entry in self._resolver.entries}
        self._vertices: dict[int, Vertex] = {}
        """Those of articles, by document id."""
        self._links: dict[int, list[LinkRow]] = {}
        self._links_read = 0

    def update(self, pending: Pending) -> set[int]:
        """Bring the vertices in line, and return those whose links and pages may have changed."""
        changed = self._update_vertices(pending)
        if not pending.everything:
            changed |= self._linking_to_changed_names(pending.images)
        return {self._vertices[document_id].id for document_id in changed}

    def relink(self, changed: Collection[int]) -> None:
        document_ids = sorted(pk for pk, vertex in self._vertices.items() if vertex.id in changed)
        for ids in sql.slices(document_ids, _BATCH):
            for document_id, links in self.links(ids).items():
                self._relink(self._vertices[document_id], links)

    def facts(self, vertices: Iterable[Vertex], origin: Origin) -> Iterator[DocumentFacts]:
        notes = curation.decisions(curation.Field.NOTE, self._source.name)
        entries = sorted(self.entries[vertex.external_id] for vertex in vertices)
        for batch in sql.slices(entries, _BATCH):
            ids = [entry.id for entry in batch]
            chunks, links, stated = load_packed_chunks(ids), self.links(ids), _stated(ids)
            for entry in batch:
                language, revision = stated[entry.id]
                yield DocumentFacts(
                    page=self._vertices[entry.id].page,
                    origin=origin,
                    external_id=entry.external_id,
                    name=entry.name,
                    language=language,
                    revision=revision,
                    aliases=entry.aliases,
                    note=notes.get(entry.external_id, ""),
                    chunks=chunks[entry.id],
                    destinations=dict(self._destinations(entry.name, links[entry.id])),
                )

    def links(self, document_ids: Sequence[int]) -> dict[int, list[LinkRow]]:
        links = load_links(pk for pk in document_ids if pk not in self._links)
        self._links_read += sum(map(len, links.values()))
        if self._links_read <= _REMEMBERED_LINKS:
            self._links.update(links)
        return {pk: self._links.get(pk) or links[pk] for pk in document_ids}

    def _destinations(
        self, origin: str, links: Iterable[LinkRow]
    ) -> Iterator[tuple[tuple[str, str], Destination]]:
        for kind, target, _, _ in links:
            if found := self._resolver.resolve(kind, target, origin):
                yield (kind, target), (found.entry.name, found.heading, False)
            elif kind not in GROUPS and (picture := self._resolver.image(target, origin)):
                yield (kind, target), (picture, "", True)

    def _update_vertices(self, pending: Pending) -> set[int]:
        """Give each entry a vertex, and return the ids of the articles that changed."""
        network = self._network
        for vertex in network.of_kind(PageKind.DOCUMENT, REDIRECT):
            entry = self.entries.get(vertex.external_id)
            if entry is None or bool(entry.redirect) != (vertex.kind == REDIRECT):
                network.remove(vertex)
        stored = {vertex.external_id: vertex for vertex in network.of_kind(PageKind.DOCUMENT)}
        changed = set()
        for entry in self.entries.values():
            if entry.redirect:
                continue
            found = stored.get(entry.external_id)
            if found is None or pending.everything or entry.external_id in pending.documents:
                found = self._put(PageKind.DOCUMENT, entry, fingerprint=entry.fingerprint)
                changed.add(entry.id)
            self._vertices[entry.id] = found
        for entry in self.entries.values():
            if entry.redirect:
                self._update_redirect(entry, pending)
        return changed

    def _update_redirect(self, entry: Entry, pending: Pending) -> None:
        """Where a redirect ends depends on other documents, so each is followed every time."""
        leads_to = ""
        if target := self._resolver.follow(entry):
            leads_to = f"{self._vertices[target.entry.id].slug}#{target.heading}"
        vertex = self._network.find(vertex_key(REDIRECT, entry.external_id))
        if vertex is None or pending.everything or entry.external_id in pending.documents:
            vertex = self._put(REDIRECT, entry)
        self._network.update(vertex, leads_to=leads_to)

    def _put(self, kind: str, entry: Entry, **values: str) -> Vertex:
        return self._network.put(
            kind,
            entry.external_id,
            slug=make_slug(PageKind.DOCUMENT, self._source.name, entry.name),
            title=entry.title,
            signature=canonical_json(entry.aliases) if entry.aliases else "",
            **values,
        )

    def _linking_to_changed_names(self, images: Iterable[str]) -> set[int]:
        """Return the articles with a link that may now mean something else."""
        names, tails = set(images), set[int]()
        for vertex in self._network.new_faces():
            if vertex.kind in (PageKind.DOCUMENT, REDIRECT):
                names |= {split_slug(vertex.slug)[2], vertex.title}
                names.update(json.loads(vertex.signature or "[]"))
                tails.update(vertex.incoming)
        found = sql.rows(
            """SELECT DISTINCT document_id FROM corpus_link
               WHERE key IN (SELECT value FROM json_each(%s))""",
            [sql.array(map(link_key, names))],
        )
        named = {document_id for (document_id,) in found}
        return {pk for pk, vertex in self._vertices.items() if pk in named or vertex.id in tails}

    def _relink(self, vertex: Vertex, links: Iterable[LinkRow]) -> None:
        origin = self.entries[vertex.external_id].name
        resolve = self._resolver.resolve
        places: dict[int, tuple[int, int]] = {}
        for kind, target, ordinal, position in links:
            if kind in GROUPS:
                head = self._category(group_name(kind, target))
            elif found := resolve(kind, target, origin):
                head = self._vertices[found.entry.id]
            else:
                continue
            if head is not vertex:
                places.setdefault(head.id, (ordinal, position))
        mentions = numbers([number for place in places.values() for number in place])
        self._network.update(vertex, outgoing=numbers(places), mentions=mentions.tobytes())

    def _category(self, name: str) -> Vertex:
        return self._network.find(vertex_key(PageKind.CATEGORY, name)) or self._network.put(
            PageKind.CATEGORY,
            name,
            slug=make_slug(PageKind.CATEGORY, self._source.name, name),
            title=name,
        )


def _stated(document_ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    found = sql.rows(
        """SELECT id, language, revision FROM corpus_document
           WHERE id IN (SELECT value FROM json_each(%s))""",
        [sql.array(document_ids)],
    )
    return {pk: (language, revision) for pk, language, revision in found}


def load_links(document_ids: Iterable[int]) -> defaultdict[int, list[LinkRow]]:
    """Return each document's links, in the order in which it makes them."""
    links = defaultdict(list)
    for row in sql.rows(
        """SELECT document_id, kind, target, ordinal, position FROM corpus_link
           WHERE document_id IN (SELECT value FROM json_each(%s)) ORDER BY document_id, id""",
        [sql.array(document_ids)],
    ):
        links[row[0]].append(row[1:])
    return links
