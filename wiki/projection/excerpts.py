"""What other pages say of a document or entity: its lead sentence, its terms and its path."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from corpus.convert.result import ConvertedChunk, LinkKind
from corpus.hashing import sha256
from corpus.links import without_extension
from corpus.models import Source
from corpus.records import GraphNode, SourceKind
from search.quarantine import Quarantine
from wiki.compose.draft import Statement
from wiki.compose.leads import first_sentence, lead_sentence, shorten
from wiki.compose.terms import words_of
from wiki.graph.network import Vertex
from wiki.graph.storage import batches
from wiki.projection.documents import Documents, chunks_of, load_links
from wiki.projection.entities import Entities
from wiki.slugs import PageKind

_CHUNKS_SEARCHED = 3
_PAGES_SEARCHED = 30


class Excerpts:
    def __init__(self, source: Source, documents: Documents, entities: Entities) -> None:
        self._source = source
        self._entries = documents.entries
        self._entities = entities

    def leads(self, vertices: Sequence[Vertex], wanted: int) -> list[Statement]:
        """Quote the first few of these pages that have something of their own to say."""
        found: dict[str, Statement] = {}
        for batch in batches(vertices[:_PAGES_SEARCHED], wanted):
            for statement in self._leads(batch):
                found.setdefault(statement.text, statement)
                if len(found) == wanted:
                    return list(found.values())
        return list(found.values())

    def source_paths(self, vertices: Sequence[Vertex]) -> list[str]:
        nodes = self.nodes(vertices).values()
        return [node.source_path for node in nodes] + [*map(self._path, _documents(vertices))]

    def mentions(self, vertices: Sequence[Vertex]) -> Iterator[list[str]]:
        """Yield each page's candidates for key terms: what it is called and what it links to."""
        for node in self.nodes(vertices).values():
            yield [*words_of(node.name), *words_of(node.description)]
        documents = _documents(vertices)
        links = load_links(self._document_id(vertex) for vertex in documents)
        for vertex in documents:
            targets = [
                target if self._source.kind == SourceKind.DUMP else _file_title(target)
                for kind, target, _, _ in links[self._document_id(vertex)]
                if kind != LinkKind.IMAGE
            ]
            yield [*words_of(vertex.title), *targets, vertex.title]

    def nodes(self, vertices: Sequence[Vertex]) -> dict[str, GraphNode]:
        ids = [vertex.external_id for vertex in vertices if vertex.kind != PageKind.DOCUMENT]
        return self._entities.nodes(ids) if ids else {}

    def _leads(self, vertices: Sequence[Vertex]) -> Iterator[Statement]:
        nodes = self.nodes(vertices)
        chunks = chunks_of(map(self._document_id, _documents(vertices)), _CHUNKS_SEARCHED)
        for vertex in vertices:
            if vertex.kind == PageKind.DOCUMENT:
                if lead := self._document_lead(vertex, chunks[self._document_id(vertex)]):
                    yield lead
                continue
            node = nodes[vertex.external_id]
            text = shorten(first_sentence(node.description))
            if text and not self._is_held(text, text):
                yield Statement(text, vertex.page, node.source_path)

    def _document_lead(self, vertex: Vertex, chunks: Sequence[ConvertedChunk]) -> Statement | None:
        fallback = None
        for ordinal, chunk in enumerate(chunks):
            text, is_sentence = lead_sentence(chunk.markdown, chunk.prose)
            if text and not self._is_held(chunk.raw, chunk.prose):
                statement = Statement(text, vertex.page, self._path(vertex), ordinal)
                if is_sentence:
                    return statement
                fallback = fallback or statement
        return fallback

    def _is_held(self, raw: str, prose: str) -> bool:
        """Agents read these pages first, so a quarantined passage is never lifted onto one."""
        return bool(self._quarantine.reason(self._source.name, sha256(raw), prose))

    @cached_property
    def _quarantine(self) -> Quarantine:
        return Quarantine.load()

    def _document_id(self, vertex: Vertex) -> int:
        return self._entries[vertex.external_id].id

    def _path(self, vertex: Vertex) -> str:
        return f"{self._source.name}/{self._entries[vertex.external_id].name}"


def _documents(vertices: Sequence[Vertex]) -> list[Vertex]:
    return [vertex for vertex in vertices if vertex.kind == PageKind.DOCUMENT]


def _file_title(target: str) -> str:
    return without_extension(target.rpartition("/")[2])
