"""A source's documents, redirects and categories: their place in the graph, and their pages."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from corpus import curation
from corpus.convert.result import ConvertedChunk, LinkKind
from corpus.hashing import canonical_json
from corpus.links import link_key
from corpus.models import Document, Source
from corpus.store import sql
from corpus.store.reading import load_chunks, upstream_url
from wiki.compose.documents import Addresses, document_blocks
from wiki.compose.draft import Draft, Origin, draft
from wiki.graph.network import REDIRECT, Network, Vertex, numbers, vertex_key
from wiki.graph.resolving import GROUPS, Entry, group_name
from wiki.graph.storage import load_resolver
from wiki.projection.pending import Pending
from wiki.slugs import PageKind, make_slug, split_slug

_BATCH = 100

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

    def update(self, pending: Pending) -> set[int]:
        """Bring the network in line, and return the vertices whose pages may have changed."""
        changed = self._update_vertices(pending)
        if not pending.everything:
            changed |= self._linking_to_changed_names(pending.images)
        for ids in sql.slices(sorted(changed), _BATCH):
            links = load_links(ids)
            for document_id in ids:
                self._relink(self._vertices[document_id], links[document_id])
        return {self._vertices[document_id].id for document_id in changed}

    def drafts(self, vertices: Iterable[Vertex], origin: Origin) -> Iterator[Draft]:
        addresses = Addresses(self._source.name, self._resolver)
        notes = curation.decisions(curation.Field.NOTE, self._source.name)
        by_id = {self.entries[vertex.external_id].id: vertex for vertex in vertices}
        for ids in sql.slices(sorted(by_id), _BATCH):
            chunks = chunks_of(ids)
            documents = self._source.documents.filter(pk__in=ids).order_by("pk")
            for document in documents.only("source", "external_id", "name", "language", "revision"):
                address = partial(addresses.of, document.name)
                note = notes.get(document.external_id, "")
                yield draft(
                    by_id[document.pk].page,
                    replace(origin, language=document.language or origin.language),
                    document_blocks(chunks[document.pk], address, note),
                    **self._front_matter(document, chunks[document.pk]),
                )

    def _front_matter(self, document: Document, chunks: list[ConvertedChunk]) -> dict[str, object]:
        groups = [link for chunk in chunks for link in chunk.links if link.kind in GROUPS]
        return {
            "source_path": document.path,
            "node_id": document.external_id,
            "node_type": "document",
            "revision": document.revision,
            "upstream_url": upstream_url(document),
            "aliases": list(self.entries[document.external_id].aliases),
            "categories": sorted({g.target for g in groups if g.kind == LinkKind.CATEGORY}),
            "tags": sorted({g.target for g in groups if g.kind == LinkKind.TAG}),
        }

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
        names = set(images)
        for vertex in self._network.new_faces():
            if vertex.kind in (PageKind.DOCUMENT, REDIRECT):
                names |= {split_slug(vertex.slug)[2], vertex.title}
                names.update(json.loads(vertex.signature or "[]"))
        found = sql.rows(
            """SELECT DISTINCT document_id FROM corpus_link
               WHERE key IN (SELECT value FROM json_each(%s))""",
            [sql.array(map(link_key, names))],
        )
        return {document_id for (document_id,) in found if document_id in self._vertices}

    def _relink(self, vertex: Vertex, links: Iterable[LinkRow]) -> None:
        origin = self.entries[vertex.external_id].name
        resolve = self._resolver.resolve
        places: dict[int, tuple[int, int]] = {}
        for kind, target, ordinal, position in links:
            if kind in GROUPS:
                head = self._category(group_name(kind, target))
            elif kind != LinkKind.IMAGE and (found := resolve(kind, target, origin)):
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


def chunks_of(
    document_ids: Iterable[int], first: int = 2**31
) -> defaultdict[int, list[ConvertedChunk]]:
    """Return each document's chunks in order, or only its first few."""
    places = sql.rows(
        """SELECT id, document_id FROM corpus_chunk
           WHERE document_id IN (SELECT value FROM json_each(%s)) AND ordinal < %s
           ORDER BY document_id, ordinal""",
        [sql.array(document_ids), first],
    )
    loaded = load_chunks([chunk_id for chunk_id, _ in places], losses=False)
    chunks = defaultdict(list)
    for chunk_id, document_id in places:
        chunks[document_id].append(loaded[chunk_id])
    return chunks
