"""A source's communities: those that its graph gives or its partition holds, then curated."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from wiki.graph.clustering import Topology
from wiki.graph.naming import name_parts
from wiki.graph.network import Network, Vertex
from wiki.graph.partition import Part, Partition
from wiki.slugs import PageKind


@dataclass(frozen=True, slots=True)
class StoredPart:
    """A part by the keys of its vertices, which outlive their rows."""

    slug: str
    name: str
    namesakes: list[str]
    members: list[str]


@dataclass(slots=True, eq=False)
class Group:
    """A community as readers see it."""

    part: StoredPart
    title: str
    members: list[Vertex]
    given: Vertex | None = None
    description: str = ""
    anchor: str = ""
    is_shown: bool = True

    @property
    def slug(self) -> str:
        return self.part.slug


@dataclass(frozen=True, slots=True)
class Decisions:
    """What curators decided about communities, each by the external id of an anchor."""

    pins: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)


def given_groups(network: Network) -> list[Group]:
    return [
        Group(
            StoredPart(node.slug, node.title, [node.key], []),
            node.title,
            [network[member] for member in node.outgoing],
            given=node,
        )
        for node in network.of_kind(PageKind.COMMUNITY)
    ]


def clustered_groups(
    topology: Topology,
    source_name: str,
    stored: Sequence[StoredPart],
    relinked: Mapping[int, set[int]],
    hidden: Collection[str],
) -> list[Group]:
    """Bring a partition up to date, or find one if none is stored."""
    network = topology.network
    parts, shaken = [], []
    for row in sorted(stored, key=lambda row: row.slug):
        found = filter(None, map(network.find, row.members))
        part = Part(topology.ids.intersection(vertex.id for vertex in found))
        if not any(key in hidden for key in row.namesakes):
            part.slug, part.name, part.namesakes = row.slug, row.name, row.namesakes
        parts.append(part)
        if len(part.ids) < len(row.members):
            shaken.append(part)
    partition = Partition(topology, parts)
    partition.settle(relinked, shaken)
    parts = [part for part in partition.parts if not part.ids.isdisjoint(topology.members)]
    taken = {part.slug for part in parts}
    name_parts([part for part in parts if not part.slug], topology, source_name, taken)
    return [_group(part, topology) for part in parts]


def curate(groups: Sequence[Group], network: Network, decisions: Decisions, smallest: int) -> None:
    """Lay curation over the groups, and note on each vertex the pages that list it.

    Pins never enter the stored partition, so withdrawing one puts its page back.
    """
    groups = sorted(groups, key=lambda group: group.slug)
    if decisions.pins or decisions.names or decisions.descriptions:
        homes = {m.external_id: group for group in reversed(groups) for m in group.members}
        homes |= {group.given.external_id: group for group in groups if group.given}
        _pin(groups, network, decisions.pins, homes)
        # Going backwards leaves a community that has several anchors with its first.
        for anchor, text in sorted(decisions.descriptions.items(), reverse=True):
            if group := homes.get(anchor):
                group.description, group.anchor = text, anchor
        for anchor, text in sorted(decisions.names.items(), reverse=True):
            if group := homes.get(anchor):
                group.title, group.anchor = text, anchor
    listed_in = defaultdict(list)
    for group in groups:
        group.is_shown = bool(group.given or group.anchor) or len(group.members) >= smallest
        group.anchor = group.anchor or _anchor(group, decisions.pins)
        for member in group.members if group.is_shown else ():
            listed_in[member.id].append(group.slug)
    for vertex in network.vertices.values():
        if (slugs := " ".join(listed_in.get(vertex.id, ()))) != vertex.communities:
            network.update(vertex, communities=slugs)


def smallest_shown(pages: int) -> int:
    """In a large graph, tiny communities are clutter."""
    return 2 if pages < 100 else 3 if pages < 2000 else 5


def _group(part: Part, topology: Topology) -> Group:
    vertices = [topology.network[vertex_id] for vertex_id in part.ids]
    stored = StoredPart(part.slug, part.name, part.namesakes, sorted(v.key for v in vertices))
    return Group(stored, part.name, [v for v in vertices if v.id in topology.members])


def _pin(
    groups: Sequence[Group], network: Network, pins: Mapping[str, str], homes: Mapping[str, Group]
) -> None:
    """Move each pinned page to the community in which clustering left its anchor."""
    moves = {}
    for external_id, anchor in pins.items():
        vertex = network.find_leaf(external_id)
        if vertex and anchor in homes:
            moves[vertex.id] = homes[anchor]
    for group in groups if moves else ():
        group.members = [member for member in group.members if member.id not in moves]
    for vertex_id, group in moves.items():
        group.members.append(network[vertex_id])


def _anchor(group: Group, pinned: Collection[str]) -> str:
    """Choose the member that is least likely to leave: one that the group is named after."""
    if group.given:
        return group.given.external_id
    members = [member for member in group.members if member.external_id not in pinned]
    for key in group.part.namesakes:
        if namesake := next((member for member in members if member.key == key), None):
            return namesake.external_id
    return min((member.external_id for member in members), default="")
