"""Old addresses: the slugs of renamed documents, and of communities that gave way to others."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from corpus.store import sql
from wiki.graph.network import Network, Vertex
from wiki.models import Community, OldAddress
from wiki.projection.communities import Communities


class Address(NamedTuple):
    target: str
    namesakes: list[str]


def address_changes(
    source_name: str,
    network: Network,
    communities: Communities,
    moves: Sequence[tuple[Vertex, Vertex]],
    hidden: Collection[str],
) -> dict[str, Address | None]:
    """Keep an address while it is free, its page exists, and it names nothing that is hidden."""
    rows = OldAddress.objects.filter(source_name=source_name)
    stored = {row[0]: Address(*row[1:]) for row in rows.values_list("slug", "target", "namesakes")}
    new = {old.slug: Address(now.slug, []) for old, now in moves}
    new.update(_successions(network, communities.stored, communities.shown))
    onward = {
        slug: address._replace(target=new[address.target].target)
        for slug, address in stored.items()
        if address.target in new
    }
    renamed = {old.key: now.key for old, now in moves}
    live = {vertex.slug for vertex in network.vertices.values()} | communities.shown.keys()
    changes = {}
    for slug, (target, keys) in (stored | onward | new).items():
        namesakes = [renamed.get(key, key) for key in keys]
        is_kept = slug not in live and target in live and not any(k in hidden for k in namesakes)
        address = Address(target, namesakes) if is_kept else None
        if address != stored.get(slug):
            changes[slug] = address
    return changes


def save_addresses(source_name: str, changes: Mapping[str, Address | None]) -> None:
    sql.execute_many("DELETE FROM wiki_oldaddress WHERE slug = %s", [(slug,) for slug in changes])
    sql.execute_many(
        """INSERT INTO wiki_oldaddress (slug, source_name, target, namesakes)
           VALUES (%s, %s, %s, %s)""",
        [(s, source_name, a.target, sql.array(a.namesakes)) for s, a in changes.items() if a],
    )


def _successions(
    network: Network, stored: Mapping[str, Community], shown: Collection[str]
) -> Iterator[tuple[str, Address]]:
    """Lead from each community that is gone to the one that took in most of its members."""
    heirs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, after in network.edits():
        if before and after and after.communities:
            for slug in before.listed_in:
                if slug in stored and slug not in shown:
                    heirs[slug].update(after.listed_in)
    for slug, votes in heirs.items():
        yield slug, Address(max(sorted(votes), key=votes.__getitem__), stored[slug].namesakes)
