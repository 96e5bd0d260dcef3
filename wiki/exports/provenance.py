"""What travels with exported text: its licence, and where it came from."""

from typing import Any

from corpus.convert.dialect import escape_inline
from corpus.models import Source
from wiki.models import Page
from wiki.slugs import PageKind

LICENCES_FILE = "LICENCES.md"


def origin_marks(page: Page) -> dict[str, Any]:
    """Mark a copy, so that an export which is ingested again cannot corroborate its original."""
    if page.kind == PageKind.DOCUMENT:
        return {"sourcefold_origin": page.frontmatter["source_path"]}
    return {"sourcefold_derived": True}


def licences(source_name: str) -> bytes:
    sources = Source.objects.filter(name=source_name) if source_name else Source.objects.all()
    lines = "".join(_credit(source) for source in sources.order_by("name"))
    return (
        "---\nsourcefold_derived: true\n---\n"
        "The text in this export was converted from these sources, and keeps their licences. "
        "Where a page has an `upstream_url`, the history at that address names its authors.\n\n"
        f"{lines}"
    ).encode()


def _credit(source: Source) -> str:
    facts = filter(None, [source.title, source.base_url, f"licence: {source.licence or 'unknown'}"])
    return f"- {escape_inline(source.name)}: {escape_inline(', '.join(facts))}\n"
