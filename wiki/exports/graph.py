"""`export graph`: the graph format, beside the raw text that its nodes name."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from corpus.errors import NotFoundError
from corpus.models import Document, Edge, Node, Source
from corpus.records import Format
from corpus.store.reading import raw_text
from wiki.exports.folder import File
from wiki.exports.names import file_names
from wiki.exports.provenance import LICENCES_FILE, licences, origin_marks
from wiki.graph import queries
from wiki.models import Page
from wiki.raw import open_path
from wiki.slugs import PageKind, make_slug

_EXTENSIONS = {Format.WIKITEXT: "wiki", Format.MARKDOWN: "md", Format.PLAIN: "txt"}
_NODE_TYPES = {
    PageKind.DOCUMENT: "Document",
    PageKind.CATEGORY: "Category",
    PageKind.COMMUNITY: "CommunitySummary",
    PageKind.ENTITY: "Entity",
}
_CARRIED = ("source", "language", "licence", "revision", "upstream_url")

Json = dict[str, Any]


def graph_files(graph_name: str, source: str = "") -> Iterator[File]:
    graph = _Graph(Source.objects.filter(name=source) if source else Source.objects.all())
    yield graph_name, graph.text()
    for document in graph.documents.iterator():
        if file := graph.files.get(_slug(document)):
            yield file, raw_text(document).encode()
    yield LICENCES_FILE, licences(source)


class _Graph:
    """The pages as nodes, with their slugs for ids. What has no page is not exported."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._sources = sorted(sources, key=lambda source: source.name)
        names = [source.name for source in self._sources]
        self._pages = Page.objects.filter(source_name__in=names, kind__in=_NODE_TYPES)
        self._slugs = set(self._pages.values_list("slug", flat=True))
        self.documents = Document.objects.articles().filter(source__name__in=names)
        self.documents = self.documents.select_related("source")
        formats = {_slug(document): document.format for document in self.documents.iterator()}
        self.files = {
            slug: f"{name}.{_EXTENSIONS[Format(formats[slug])]}"
            for slug, name in file_names(formats.keys() & self._slugs).items()
        }

    def text(self) -> Iterator[bytes]:
        pages = self._pages.defer("body").order_by("slug")
        yield b'{"nodes": ['
        yield from _items(self._node(page) for page in pages.iterator())
        yield b'\n], "edges": ['
        edges = (edge for source in self._sources for edge in self._edges(source))
        yield from _items(e for e in edges if {e["source"], e["target"]} <= self._slugs)
        yield b"\n]}\n"

    def _node(self, page: Page) -> Json:
        facts = page.frontmatter
        node = {
            "id": page.slug,
            "name": page.title,
            "type": facts["node_type"] if page.kind == PageKind.ENTITY else _type_of(page),
            "aliases": facts.get("aliases"),
            "source_path": self.files.get(page.slug),
            "metadata": {key: facts[key] for key in _CARRIED if key in facts} | origin_marks(page),
        }
        if page.kind == PageKind.ENTITY:
            node |= self._entity_fields(page)
        return {key: value for key, value in node.items() if value}

    def _entity_fields(self, page: Page) -> Json:
        given = Node.objects.get(
            source__name=page.source_name, external_id=page.frontmatter["node_id"]
        )
        path = page.frontmatter.get("source_path", "")
        with suppress(NotFoundError):
            path = self.files.get(_slug(open_path(path, page.source_name)), path)
        metadata = given.metadata | {"licence": page.frontmatter.get("licence", "unknown")}
        return {"description": given.description, "source_path": path, "metadata": metadata}

    def _edges(self, source: Source) -> Iterator[Json]:
        communities = self._pages.filter(kind=PageKind.COMMUNITY, source_name=source.name)
        for slug, facts in communities.order_by("slug").values_list("slug", "frontmatter"):
            for member in facts.get("members", ()):
                yield {"source": slug, "target": member, "type": "summarizes"}
        for slug, target in sorted(set(queries.links_in(source.name))):
            if slug.startswith(PageKind.DOCUMENT):
                kind = "in_category" if target.startswith(PageKind.CATEGORY) else "links_to"
                yield {"source": slug, "target": target, "type": kind}
        for edge in Edge.objects.filter(source=source).order_by("tail", "head", "type").iterator():
            tail, head = (
                make_slug(PageKind.ENTITY, source.name, n) for n in (edge.tail, edge.head)
            )
            evidence = {"evidence": edge.evidence} if edge.evidence else {}
            yield {"source": tail, "target": head, "type": edge.type, **evidence}


def _type_of(page: Page) -> str:
    return _NODE_TYPES[PageKind(page.kind)]


def _slug(document: Document) -> str:
    return make_slug(PageKind.DOCUMENT, document.source.name, document.name)


def _items(values: Iterable[Json]) -> Iterator[bytes]:
    """Write an array's items one to a line, so that no graph has to fit in memory."""
    for number, value in enumerate(values):
        yield (b",\n" if number else b"\n") + json.dumps(value, ensure_ascii=False).encode()
