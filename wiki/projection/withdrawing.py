"""Taking a hidden document down at once, while another job holds the store."""

from django.db import transaction

from corpus.models import Change
from corpus.store.changes import note_change
from wiki.graph.storage import vertex_at, vertices_by_id
from wiki.models import Community, GraphVertex, OldAddress, Page
from wiki.slugs import INDEX_SLUG, PageKind, slug_range, split_slug


@transaction.atomic
def withdraw(source_name: str, external_id: str) -> None:
    """Remove a document's page, and until the next projection those that name or quote it."""
    rows = GraphVertex.objects.filter(source_name=source_name, external_id=external_id)
    slug = rows.filter(kind=PageKind.DOCUMENT).values_list("slug", flat=True).first()
    rows.exclude(leads_to="").update(leads_to="")
    vertex = vertex_at(slug) if slug else None
    if vertex is None:
        return
    communities = Community.objects.filter(source_name=source_name)
    named = {
        name
        for name, namesakes, anchor in communities.values_list("slug", "namesakes", "anchor")
        if vertex.key in namesakes or anchor == external_id
    }
    categories = (v.slug for v in vertices_by_id(vertex.outgoing) if v.kind == PageKind.CATEGORY)
    slugs = {vertex.slug, INDEX_SLUG, *vertex.listed_in, *categories, *named}
    if named:
        pages = Page.objects.filter(slug__range=slug_range(PageKind.COMMUNITY, source_name))
        neighbours = pages.values_list("slug", "frontmatter__related")
        slugs.update(name for name, related in neighbours if named.intersection(related or ()))
    Page.objects.filter(slug__in=slugs).delete()
    Page.objects.filter(kind=PageKind.SYNTHESIS, source_name__in=[source_name, ""]).delete()
    for address in OldAddress.objects.filter(source_name=source_name):
        if address.target == vertex.slug or vertex.key in address.namesakes:
            address.delete()
    note_change(
        source_name, Change.Subject.DOCUMENT, external_id, split_slug(vertex.slug)[2], removed=True
    )
