"""A source's communities: their rows, and their pages."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from corpus import curation
from corpus.curation import Field
from corpus.models import Source
from corpus.records import SourceKind
from corpus.store import sql
from wiki.compose.draft import Origin, PageRef
from wiki.compose.groups import CommunityFacts
from wiki.compose.synthesis import Sized
from wiki.graph.clustering import Topology
from wiki.graph.communities import (
    Decisions,
    Group,
    StoredPart,
    clustered_groups,
    curate,
    given_groups,
    smallest_shown,
)
from wiki.graph.network import Network, Vertex
from wiki.models import Community, ProjectionState
from wiki.projection.excerpts import Excerpts
from wiki.slugs import PageKind

_LEADS = 5
_RELATED = 5
_FIELDS = ("title", "description", "size", "anchor", "name", "namesakes", "members")


class Communities:
    def __init__(self, source: Source, network: Network) -> None:
        self._source = source
        self._network = network
        self.stored = {row.slug: row for row in Community.objects.filter(source_name=source.name)}
        self._rows: dict[str, Community] = {}
        self.shown: dict[str, Group] = {}

    def update(
        self, state: ProjectionState, renamed: Mapping[str, str], hidden: Collection[str]
    ) -> None:
        """Find the communities. A `clustered_size` of 0 in the state has them found afresh."""
        groups = given_groups(self._network)
        if groups:
            state.clustered_size = 0
        else:
            groups = self._cluster(state, renamed, hidden)
        fields = (Field.PIN, Field.COMMUNITY_NAME, Field.COMMUNITY_DESCRIPTION)
        decisions = Decisions(*(curation.decisions(field, self._source.name) for field in fields))
        curate(groups, self._network, decisions, smallest_shown(state.clustered_size))
        self._rows = {group.slug: self._row(group) for group in groups}
        self.shown = {group.slug: group for group in groups if group.is_shown}

    def save(self) -> None:
        kept = {slug for slug in self._rows if not self._differs(slug, _FIELDS)}
        sql.execute_many(
            "DELETE FROM wiki_community WHERE slug = %s", [(s,) for s in self.stored.keys() - kept]
        )
        Community.objects.bulk_create(row for s, row in self._rows.items() if s not in kept)

    def largest_first(self) -> list[Sized]:
        groups = sorted(self.shown.values(), key=lambda group: (-len(group.members), group.slug))
        return [Sized(PageRef(group.slug, group.title), len(group.members)) for group in groups]

    def affected_by(self, changed: Iterable[int]) -> set[str]:
        """Return the communities whose pages may differ, given the members that changed."""
        network = self._network
        members = [network[vertex_id] for vertex_id in changed]
        slugs = {slug for slug in self.shown if self._differs(slug, ("title", "description"))}
        # A page names the communities that its members link to.
        linked = [m for s in slugs if self._differs(s, ("title",)) for m in self.shown[s].members]
        for before, after in network.edits():
            if before and (not after or before.communities != after.communities):
                members.append(before)
            if after and (not before or before.communities != after.communities):
                members.append(after)
                linked.append(after)
        members += [network[tail] for tail in {t for head in linked for t in head.incoming}]
        slugs.update(vertex.slug for vertex in members if vertex.kind == PageKind.COMMUNITY)
        slugs.update(slug for vertex in members for slug in vertex.listed_in)
        return slugs & self.shown.keys()

    def facts(
        self, slugs: Iterable[str], excerpts: Excerpts, origin: Origin
    ) -> Iterator[CommunityFacts]:
        for slug in sorted(slugs):
            group = self.shown[slug]
            members = self.central_first(slug)
            given = excerpts.nodes([group.given] if group.given else []).values()
            yield CommunityFacts(
                page=PageRef(slug, group.title),
                origin=origin,
                description=group.description or "".join(node.description for node in given),
                mentions=list(excerpts.mentions(members)),
                leads=excerpts.leads(members, _LEADS),
                members=[member.page for member in members],
                related=self._related(group),
                source_paths=excerpts.source_paths(members),
            )

    def central_first(self, slug: str) -> list[Vertex]:
        """Order members by what happens inside the community alone, so that the order is steady."""
        group = self.shown[slug]
        ids = {member.id for member in group.members}
        namesakes = {key: place for place, key in enumerate(group.part.namesakes)}

        def rank(member: Vertex) -> tuple[int, int, str]:
            inner = len(ids.intersection(member.incoming)) + len(ids.intersection(member.outgoing))
            return namesakes.get(member.key, len(namesakes)), -inner, member.slug

        return sorted(group.members, key=rank)

    def _cluster(
        self, state: ProjectionState, renamed: Mapping[str, str], hidden: Collection[str]
    ) -> list[Group]:
        is_graph = self._source.kind == SourceKind.GRAPH
        topology = Topology(self._network, PageKind.ENTITY if is_graph else PageKind.DOCUMENT)
        parts = [StoredPart(r.slug, r.name, r.namesakes, r.members) for r in self.stored.values()]
        if len(topology.members) >= 2 * state.clustered_size:
            parts, state.clustered_size = [], len(topology.members)
        if renamed:
            parts = [_rekeyed(part, renamed) for part in parts]
        # An interrupted run has stored its partition already; moving again could end elsewhere.
        relinked = {} if state.interrupted else self._network.relinked()
        return clustered_groups(topology, self._source.name, parts, relinked, hidden)

    def _related(self, group: Group) -> list[PageRef]:
        heads = (self._network[head] for member in group.members for head in member.outgoing)
        links = Counter(slug for head in heads for slug in head.listed_in)
        del links[group.slug]
        closest = sorted(links, key=lambda slug: (-links[slug], slug))[:_RELATED]
        return [PageRef(slug, self.shown[slug].title) for slug in closest]

    def _row(self, group: Group) -> Community:
        return Community(
            slug=group.slug,
            source_name=self._source.name,
            title=group.title,
            description=group.description,
            size=len(group.members) if group.is_shown else None,
            anchor=group.anchor,
            name=group.part.name,
            namesakes=group.part.namesakes,
            members=group.part.members,
        )

    def _differs(self, slug: str, fields: Iterable[str]) -> bool:
        old, new = self.stored.get(slug), self._rows[slug]
        return old is None or any(getattr(old, name) != getattr(new, name) for name in fields)


def _rekeyed(part: StoredPart, renamed: Mapping[str, str]) -> StoredPart:
    """Let a note that moved keep its place."""
    return replace(
        part,
        namesakes=[renamed.get(key, key) for key in part.namesakes],
        members=[renamed.get(key, key) for key in part.members],
    )
