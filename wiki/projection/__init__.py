"""Bringing the stored pages in line with the corpus and its curation."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction

from corpus.convert.result import LinkKind
from corpus.hashing import canonical_json, sha256
from corpus.ingest.report import OnProgress, ignore_progress
from corpus.models import Link, Source
from corpus.store.reading import load_document
from wiki.compose.draft import Draft
from wiki.compose.pages import document_page, group_page
from wiki.models import Build, Page
from wiki.slugs import PageKind


@dataclass(frozen=True, slots=True)
class Projection:
    written: int
    unchanged: int
    removed: int
    changed: bool
    snapshot: str


@transaction.atomic
def project(
    *, recluster: bool = False, check: bool = False, on_progress: OnProgress = ignore_progress
) -> Projection:
    """Write the pages that differ. With `check`, only count them."""
    stored = {s: rest for s, *rest in Page.objects.values_list("slug", "body_hash", "frontmatter")}
    states, written = {}, 0
    for draft in (draft for source in Source.objects.all() for draft in _drafts(source)):
        state = states[draft.slug] = [sha256(draft.body), draft.frontmatter]
        if stored.pop(draft.slug, None) != state:
            written += 1
            _store(draft)
        on_progress("Projecting", len(states), None)
    for slug in stored:
        Page.objects.filter(slug=slug).delete()
    counts = {"written": written, "unchanged": len(states) - written, "removed": len(stored)}
    snapshot, changed = sha256(canonical_json(states)), bool(written or stored)
    if changed:
        Build.objects.create(**counts, snapshot=snapshot)
    transaction.set_rollback(check)
    return Projection(**counts, changed=changed, snapshot=snapshot)


def _store(draft: Draft) -> None:
    fields = {name: getattr(draft, name) for name in draft.__slots__}
    Page.objects.update_or_create(
        slug=draft.slug, defaults=fields | {"body_hash": sha256(draft.body)}
    )


def _drafts(source: Source) -> Iterator[Draft]:
    names = set()
    for document in source.documents.articles():
        names.add(document.name)
        yield document_page(source.name, load_document(document, losses=False))
    links = Link.objects.filter(document__source=source, document__hidden=False)
    categories, edges = defaultdict(list), set()
    for name, kind, target in links.values_list("document__name", "kind", "target"):
        if kind == LinkKind.CATEGORY:
            categories[target].append(name)
        elif target in names and target != name:
            edges.add((min(name, target), max(name, target)))
    for title, members in categories.items():
        yield group_page(PageKind.CATEGORY, source.name, title, members)
    degree = Counter(name for edge in edges for name in edge)
    for members in _communities(sorted(edges)):
        title = ", ".join(sorted(members, key=lambda name: (-degree[name], name))[:3])
        yield group_page(PageKind.COMMUNITY, source.name, title, members)


def _communities(edges: list[tuple[str, str]]) -> list[list[str]]:
    if not edges:
        return []
    from graspologic_native import leiden

    groups = defaultdict(list)
    for name, number in leiden([(a, b, 1.0) for a, b in edges], seed=1)[1].items():
        groups[number].append(name)
    return list(groups.values())
