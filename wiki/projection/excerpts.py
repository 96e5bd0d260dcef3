"""What other pages say of a document or entity: its lead sentence, its terms and its path."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from corpus.convert.result import LinkKind
from corpus.hashing import sha256
from corpus.links import without_extension
from corpus.models import Source
from corpus.packing import PackedChunk, unpack_chunk
from corpus.records import GraphNode, SourceKind
from corpus.store import sql
from corpus.store.reading import load_packed_chunks
from search.quarantine import Quarantine
from wiki.compose.draft import PageRef, Statement
from wiki.compose.leads import first_sentence, lead_sentence, shorten
from wiki.compose.terms import phrases_of
from wiki.graph.network import Vertex
from wiki.graph.resolving import Entry
from wiki.projection.documents import Documents
from wiki.projection.entities import Entities
from wiki.slugs import PageKind, make_slug

_CHUNKS_SEARCHED = 3
_PAGES_SEARCHED = 30
# A wiki's commonest categories are about upkeep, such as "Stubs", and not about a subject.
_NOT_TERMS = (LinkKind.CATEGORY, LinkKind.IMAGE)


class Excerpts:
    def __init__(self, source: Source, documents: Documents, entities: Entities) -> None:
        self._source = source
        self._entries, self._links_of = documents.entries, documents.links
        self._entities = entities

    def leads(self, vertices: Sequence[Vertex], wanted: int) -> list[Statement]:
        """Quote the first few of these pages that have something of their own to say."""
        found: dict[str, Statement] = {}
        for batch in sql.slices(vertices[:_PAGES_SEARCHED], wanted):
            for statement in self._leads(batch):
                found.setdefault(statement.text, statement)
                if len(found) == wanted:
                    return list(found.values())
        return list(found.values())

    def source_paths(self, vertices: Sequence[Vertex]) -> list[str]:
        nodes = self.nodes(vertices).values()
        return [node.source_path for node in nodes] + [*map(self._path, self._documents(vertices))]

    def mentions(self, vertices: Sequence[Vertex]) -> Iterator[list[str]]:
        """Yield each page's candidates for key terms: what it is called and what it links to."""
        for node in self.nodes(vertices).values():
            kind = node.type.lower()
            named = (phrase for phrase in phrases_of(node.name) if phrase.lower() not in kind)
            yield [*named, *phrases_of(node.description)]
        entries = self._documents(vertices)
        links = self._links_of([entry.id for entry in entries])
        for entry in entries:
            targets = [target for kind, target, _, _ in links[entry.id] if kind not in _NOT_TERMS]
            if self._source.kind != SourceKind.DUMP:
                targets = [without_extension(target.rpartition("/")[2]) for target in targets]
            yield [*phrases_of(entry.title), *targets, entry.title]

    def nodes(self, vertices: Sequence[Vertex]) -> dict[str, GraphNode]:
        ids = [vertex.external_id for vertex in vertices if vertex.kind != PageKind.DOCUMENT]
        return self._entities.nodes(ids) if ids else {}

    def _leads(self, vertices: Sequence[Vertex]) -> Iterator[Statement]:
        nodes = self.nodes(vertices)
        entries = {vertex.id: self._document_of(vertex, nodes) for vertex in vertices}
        chunks = load_packed_chunks([e.id for e in entries.values() if e], _CHUNKS_SEARCHED)
        for vertex in vertices:
            entry = entries[vertex.id]
            if entry:
                statement = self._document_lead(entry, chunks[entry.id])
            else:
                statement = self._node_lead(vertex.page, nodes[vertex.external_id])
            if statement:
                yield statement

    def _document_of(self, vertex: Vertex, nodes: dict[str, GraphNode]) -> Entry | None:
        """An entity with no description, such as a paper, speaks through a file of its own name."""
        if vertex.kind == PageKind.DOCUMENT:
            return self._entries[vertex.external_id]
        node = nodes[vertex.external_id]
        entry = self._entries.get(node.source_path)
        is_own = entry and not entry.redirect and entry.title.casefold() == node.name.casefold()
        return entry if is_own and not node.description else None

    def _document_lead(self, entry: Entry, chunks: Sequence[PackedChunk]) -> Statement | None:
        passages = (
            (ordinal, chunk.markdown, chunk.prose)
            for ordinal, chunk in enumerate(map(unpack_chunk, chunks))
            if not self._is_held(chunk.raw, chunk.prose)
        )
        if lead := lead_sentence(entry.title, passages):
            page = PageRef(make_slug(PageKind.DOCUMENT, self._source.name, entry.name), entry.title)
            return Statement(lead[1], page, self._path(entry), lead[0])
        return None

    def _node_lead(self, page: PageRef, node: GraphNode) -> Statement | None:
        text = shorten(first_sentence(node.description))
        is_quotable = text and not self._is_held(text, text)
        return Statement(text, page, node.source_path) if is_quotable else None

    def _is_held(self, raw: str, prose: str) -> bool:
        """Agents read these pages first, so a quarantined passage is never lifted onto one."""
        return bool(self._quarantine.reason(self._source.name, sha256(raw), prose))

    @cached_property
    def _quarantine(self) -> Quarantine:
        return Quarantine.load()

    def _documents(self, vertices: Sequence[Vertex]) -> list[Entry]:
        return [self._entries[v.external_id] for v in vertices if v.kind == PageKind.DOCUMENT]

    def _path(self, entry: Entry) -> str:
        return f"{self._source.name}/{entry.name}"
