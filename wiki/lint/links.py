"""Links and redirects that lead nowhere, or to one of several places."""

from collections.abc import Iterator

from corpus.convert.result import LinkKind
from corpus.models import Source
from corpus.records import SourceKind
from corpus.store import sql
from corpus.titles import namespace_of
from wiki.graph.resolving import GROUPS, Entry, Resolver
from wiki.graph.storage import load_resolver
from wiki.lint.findings import Finding, Kind
from wiki.projection.documents import load_links
from wiki.slugs import PageKind, make_slug

Fault = tuple[Kind, str]


def link_findings(source: Source) -> Iterator[Finding]:
    resolver = load_resolver(source)
    for entries in sql.slices(sorted(resolver.entries, key=lambda entry: entry.name), 200):
        links = load_links(entry.id for entry in entries)
        for entry in entries:
            path = f"{source.name}/{entry.name}"
            if entry.redirect and (fault := _redirect_fault(resolver, entry)):
                yield Finding(fault[0], source.name, path, fault[1])
            slug = make_slug(PageKind.DOCUMENT, source.name, entry.name)
            for kind, target, _, _ in links[entry.id]:
                fault = _link_fault(resolver, kind, target, entry.name)
                if fault and not _is_beside_articles(source, target):
                    yield Finding(fault[0], source.name, path, fault[1], slug)


def _redirect_fault(resolver: Resolver, entry: Entry) -> Fault | None:
    *earlier, last = steps = resolver.chain(entry)
    if not last.redirect:
        return None
    if last in earlier:
        return Kind.REDIRECT_LOOP, f"Redirects loop: {' → '.join(step.name for step in steps)}."
    return Kind.BROKEN_LINK, f"It redirects to “{last.redirect}”, which is missing."


def _link_fault(resolver: Resolver, kind: str, target: str, origin: str) -> Fault | None:
    if kind in GROUPS:
        return None
    found = () if kind == LinkKind.IMAGE else resolver.candidates(kind, target, origin)
    if len(found) > 1:
        others = ", ".join(entry.name for entry in found[1:])
        return Kind.AMBIGUOUS_LINK, f"“{target}” leads to {found[0].name}, but also fits {others}."
    if found:
        broken = resolver.follow(found[0]) is None
        return (Kind.BROKEN_LINK, f"“{target}” is a redirect to no page.") if broken else None
    if resolver.image(target, origin):
        return None
    return Kind.BROKEN_LINK, f"“{target}” is missing."


def _is_beside_articles(source: Source, target: str) -> bool:
    """A link to a talk or help page is not broken just because only articles were ingested."""
    if source.kind != SourceKind.DUMP or ":" not in target:
        return False
    namespaces = dict(source.stated.get("namespaces", ()))
    return namespace_of(target, source.language, namespaces)[0] != 0
