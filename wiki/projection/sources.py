"""Projecting one source.

Everything is worked out in memory first, so a dry run takes the same path and only skips the
writes. The partition is stored in one transaction, which also marks the source as interrupted
until its pages and vertices are stored too. After a crash, the next run goes over the whole source.
"""

from collections.abc import Collection, Iterable, Iterator
from heapq import nsmallest
from itertools import chain, islice

from django.db import transaction

from corpus.batching import batched_by
from corpus.ingest.workers import Workers
from corpus.models import Source
from corpus.store import sql
from corpus.store.transactions import short_transaction, write_in_turns
from wiki.compose.draft import Draft, Origin
from wiki.compose.groups import CategoryFacts
from wiki.compose.packing import Facts, PackedPage, compose_pages, pack_page
from wiki.compose.synthesis import Outline, Sized, overview_page
from wiki.graph.network import Vertex, vertex_key
from wiki.graph.storage import load_network, save_network
from wiki.models import Community, GraphVertex, OldAddress, ProjectionState
from wiki.projection.addresses import address_changes, save_addresses
from wiki.projection.communities import Communities
from wiki.projection.documents import Documents
from wiki.projection.entities import Entities
from wiki.projection.excerpts import Excerpts
from wiki.projection.pending import Pending
from wiki.projection.writing import PageWriter, stored_slugs
from wiki.slugs import PageKind, overview_slug

_TASK_WEIGHT = 1_000_000
"""About a tenth of a second's work."""
_PAGE_WEIGHT = 1500
_THEMES = 30
_LANDMARKS = 10
_CATEGORIES = 15


def origin_of(source: Source) -> Origin:
    return Origin(source.name, source.language, source.licence, source.base_url)


class SourceProjection:
    def __init__(self, source: Source, state: ProjectionState, writer: PageWriter) -> None:
        self._source = source
        self._state = state
        self._writer = writer
        self._origin = origin_of(source)
        self._network = load_network(source.name)
        self._documents = Documents(source, self._network)
        self._entities = Entities(source, self._network)
        self._communities = Communities(source, self._network)
        self._excerpts = Excerpts(source, self._documents, self._entities)

    def run(self, pending: Pending, workers: Workers) -> Outline:
        stored = stored_slugs(self._source.name)
        changed = self._documents.update(pending) | self._entities.update(pending)
        # A document's page needs nothing of the graph, so workers compose while that is worked out.
        documents = self._stale(PageKind.DOCUMENT, changed, stored)
        document_pages = _begin_composing(self._documents.facts(documents, self._origin), workers)
        self._documents.relink(changed)
        self._network.mirror_links()
        self._regroup()
        self._writer.remove(sorted(stored - self._wanted()))  # First: it may have been hidden.

        groups = (
            self._stale_categories(pending, stored),
            self._stale_communities(changed, pending, stored),
        )
        group_pages = _begin_composing(self._group_facts(*groups), workers)
        entities, outline = self._stale(PageKind.ENTITY, changed, stored), self._outline()
        drafts = chain(self._entities.drafts(entities, self._origin), [self._overview(outline)])
        expected = sum(map(len, (documents, *groups, entities))) + 1
        self._writer.write(chain(document_pages, group_pages, map(pack_page, drafts)), expected)
        if not self._writer.dry_run:
            save_network(self._source.name, self._network)
        return outline

    def _regroup(self) -> None:
        moves, hidden = list(self._network.moves()), self._hidden_keys()
        self._communities.update(self._state, {old.key: new.key for old, new in moves}, hidden)
        if self._writer.dry_run:
            return
        name = self._source.name
        addresses = address_changes(name, self._network, self._communities, moves, hidden)
        with short_transaction():
            self._state.interrupted = True
            self._state.save()
            save_addresses(name, addresses)
            self._communities.save()

    def _hidden_keys(self) -> set[str]:
        """A note that is moved and hidden in one step is known by its title."""
        titles = dict(
            self._source.documents.filter(hidden=True).values_list("external_id", "title")
        )
        nodes = self._source.nodes.filter(private=True).values_list("external_id", flat=True)
        gone = [before for before, after in self._network.edits() if before and not after]
        hidden_titles = set(titles.values())
        return {
            *(vertex_key(PageKind.DOCUMENT, key) for key in titles),
            *(vertex_key(k, key) for key in nodes for k in (PageKind.ENTITY, PageKind.COMMUNITY)),
            *(vertex.key for vertex in gone if vertex.title in hidden_titles),
        }

    def _wanted(self) -> set[str]:
        vertices = self._network.of_kind(PageKind.DOCUMENT, PageKind.ENTITY, PageKind.CATEGORY)
        slugs = (vertex.slug for vertex in vertices)
        return {*slugs, *self._communities.shown, overview_slug(self._source.name)}

    def _stale(self, kind: PageKind, changed: Collection[int], stored: set[str]) -> list[Vertex]:
        """Return the vertices of a kind whose pages may differ, or are missing."""
        return [v for v in self._network.of_kind(kind) if v.id in changed or v.slug not in stored]

    def _stale_categories(self, pending: Pending, stored: set[str]) -> list[Vertex]:
        network = self._network
        if pending.everything:
            return network.of_kind(PageKind.CATEGORY)
        renamed = {head for vertex in network.new_faces() for head in vertex.outgoing}
        regrouped = {after.id for _, after in network.edits() if after}
        return self._stale(PageKind.CATEGORY, renamed | regrouped, stored)

    def _stale_communities(
        self, changed: Collection[int], pending: Pending, stored: set[str]
    ) -> set[str]:
        shown = self._communities.shown.keys()
        if pending.everything or pending.quotes:
            return set(shown)
        return self._communities.affected_by(changed) | (shown - stored)

    def _group_facts(self, categories: Iterable[Vertex], communities: set[str]) -> Iterator[Facts]:
        for category in categories:
            members = [self._network[member].page for member in category.incoming]
            yield CategoryFacts(category.page, self._origin, members)
        yield from self._communities.facts(communities, self._excerpts, self._origin)

    def _outline(self) -> Outline:
        counts = (len(self._network.of_kind(kind)) for kind in (PageKind.DOCUMENT, PageKind.ENTITY))
        documents, entities = counts
        communities = self._communities.largest_first()
        return Outline(self._origin, self._source.title, documents, entities, communities)

    def _overview(self, outline: Outline) -> Draft:
        def best_linked(count: int, *kinds: PageKind) -> list[Vertex]:
            vertices = self._network.of_kind(*kinds)
            return nsmallest(count, vertices, key=lambda v: (-len(v.incoming), v.slug))

        themes = []
        for theme in outline.communities[:_THEMES]:
            leads = self._excerpts.leads(self._communities.central_first(theme.page.slug), 1)
            themes.append((theme, leads[0] if leads else None))
        leaves = best_linked(3 * _LANDMARKS, PageKind.DOCUMENT, PageKind.ENTITY)
        categories = [
            Sized(category.page, len(category.incoming))
            for category in best_linked(_CATEGORIES, PageKind.CATEGORY)
        ]
        return overview_page(outline, themes, self._excerpts.leads(leaves, _LANDMARKS), categories)


def _begin_composing(facts: Iterable[Facts], workers: Workers) -> Iterator[PackedPage]:
    """Hand the workers their first tasks now, and the others as the pages are taken."""
    tasks = batched_by(facts, lambda each: _PAGE_WEIGHT + each.weight, _TASK_WEIGHT)
    pages = chain.from_iterable(workers.map(compose_pages, tasks))
    return chain(list(islice(pages, 1)), pages)


def forget_source(state: ProjectionState, writer: PageWriter) -> None:
    """Remove all that was derived from a source that is gone."""
    name = state.source_name
    if not writer.dry_run:
        state.interrupted = True
        state.save()
    writer.remove(sorted(stored_slugs(name)))
    if writer.dry_run:
        return
    ids = GraphVertex.objects.filter(source_name=name).values_list("pk", flat=True)
    statement = "DELETE FROM wiki_graphvertex WHERE id IN (SELECT value FROM json_each(%s))"
    write_in_turns(
        sql.slices(list(ids), 1000), lambda batch: sql.execute(statement, [sql.array(batch)])
    )
    with transaction.atomic():
        Community.objects.filter(source_name=name).delete()
        OldAddress.objects.filter(source_name=name).delete()
        state.delete()
