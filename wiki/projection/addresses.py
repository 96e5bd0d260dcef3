"""Old addresses: the slugs of renamed documents, and of communities that gave way to others."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from wiki.graph.network import Network, Vertex
from wiki.models import Community, OldAddress
from wiki.projection.communities import Communities


def update_addresses(
    source_name: str,
    network: Network,
    communities: Communities,
    moves: Sequence[tuple[Vertex, Vertex]],
    hidden: Collection[str],
) -> None:
    """Keep an address while it is free, its page exists, and it names nothing that is hidden."""
    new = [OldAddress(slug=old.slug, target=now.slug, namesakes=[]) for old, now in moves]
    new += _successions(network, communities.stored, communities.shown)
    stored = list(OldAddress.objects.filter(source_name=source_name))
    if not new and not stored:
        return
    onward = {address.slug: address.target for address in new}
    renamed = {old.key: now.key for old, now in moves}
    live = {vertex.slug for vertex in network.vertices.values()} | communities.shown.keys()
    before = {address.slug: (address.target, address.namesakes) for address in stored}
    after = {slug: (onward.get(target, target), keys) for slug, (target, keys) in before.items()}
    after |= {address.slug: (address.target, address.namesakes) for address in new}
    for slug, (target, keys) in after.items():
        namesakes = [renamed.get(key, key) for key in keys]
        if slug in live or target not in live or any(key in hidden for key in namesakes):
            OldAddress.objects.filter(slug=slug).delete()
        elif before.get(slug) != (target, namesakes):
            values = {"source_name": source_name, "target": target, "namesakes": namesakes}
            OldAddress.objects.update_or_create(slug=slug, defaults=values)


def _successions(
    network: Network, stored: Mapping[str, Community], shown: Collection[str]
) -> Iterator[OldAddress]:
    """Lead from each community that is gone to the one that took in most of its members."""
    heirs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, after in network.edits():
        if before and after and after.communities:
            for slug in before.listed_in:
                if slug in stored and slug not in shown:
                    heirs[slug].update(after.listed_in)
    for slug, votes in heirs.items():
        heir = max(sorted(votes), key=votes.__getitem__)
        yield OldAddress(slug=slug, target=heir, namesakes=stored[slug].namesakes)
