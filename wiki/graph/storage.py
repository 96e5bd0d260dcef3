"""A network as rows, and the resolver of a stored source."""

import json
from collections.abc import Iterable, Sequence
from operator import attrgetter

from corpus import curation
from corpus.models import Source
from corpus.records import SourceKind
from corpus.store import sql
from corpus.store.transactions import write_in_turns
from wiki.compose.draft import PageRef
from wiki.graph.network import Network, Vertex, numbers
from wiki.graph.resolving import Entry, PathResolver, Resolver, TitleResolver

_COLUMNS = """id, kind, external_id, slug, title, signature, fingerprint, leads_to, communities,
              outgoing, incoming, mentions"""
_values = attrgetter(*Vertex.__slots__)  # SQLite takes an array as the blob of its bytes.


def load_resolver(source: Source) -> Resolver:
    """Know every published document and picture of a source, and no hidden one."""
    extra = curation.decisions(curation.Field.ALIASES, source.name)
    found = sql.rows(
        """SELECT id, external_id, name, title, NULLIF(aliases, '[]'), redirect,
                  substr(content_hash, 1, 16)
           FROM corpus_document WHERE source_id = %s AND NOT hidden""",
        [source.pk],
    )
    entries = [
        Entry(pk, key, name, title or name, _aliases(own, extra.get(key)), redirect, fingerprint)
        for pk, key, name, title, own, redirect, fingerprint in found
    ]
    if source.kind == SourceKind.DUMP:
        return TitleResolver(entries, capital=source.stated.get("capital_links", True))
    return PathResolver(entries, source.images.values_list("name", flat=True))


def _aliases(own: str | None, curated: list[str] | None) -> tuple[str, ...]:
    if not own and not curated:
        return ()
    return tuple(sorted({*json.loads(own or "[]"), *(curated or ())}))


def load_network(source_name: str) -> Network:
    [(last_id,)] = sql.rows("SELECT COALESCE(MAX(id), 0) FROM wiki_graphvertex")
    return Network(_select("source_name = %s", source_name), last_id + 1)


def vertex_at(slug: str) -> Vertex | None:
    return next(iter(_select("slug = %s", slug)), None)


def vertices_by_id(ids: Iterable[int]) -> list[Vertex]:
    """Return the vertices that exist, in the order asked for."""
    wanted = list(ids)
    rows = _select("id IN (SELECT value FROM json_each(%s))", sql.array(wanted))
    found = {vertex.id: vertex for vertex in rows}
    return [found[vertex_id] for vertex_id in wanted if vertex_id in found]


def pages_by_id(ids: Iterable[int]) -> list[PageRef]:
    """Return the pages of those vertices that have one, in the order asked for."""
    found = sql.rows(
        """SELECT p.slug, p.title FROM json_each(%s) j
           CROSS JOIN wiki_graphvertex v ON v.id = j.value
           CROSS JOIN wiki_page p ON p.slug = v.slug ORDER BY j.key""",
        [sql.array(ids)],
    )
    return [PageRef(*row) for row in found]


def save_network(source_name: str, network: Network) -> None:
    """Store what changed."""

    def write(edits: Sequence[tuple[Vertex | None, Vertex | None]]) -> None:
        sql.execute_many(
            "DELETE FROM wiki_graphvertex WHERE id = %s",
            [(before.id,) for before, after in edits if before and not after],
        )
        sql.write_rows(
            f"INSERT OR REPLACE INTO wiki_graphvertex (source_name, {_COLUMNS}) VALUES ...",
            [(source_name, *_values(after)) for _, after in edits if after],
        )

    write_in_turns(sql.slices(list(network.edits()), 1000), write)


def _select(condition: str, value: str) -> list[Vertex]:
    found = sql.rows(f"SELECT {_COLUMNS} FROM wiki_graphvertex WHERE {condition}", [value])
    return [
        Vertex(*row[:9], numbers(row[9]), numbers(row[10]), row[11])  # type: ignore[call-arg]
        for row in found
    ]
