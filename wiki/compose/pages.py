"""Document, category and community pages."""

from collections.abc import Mapping, Sequence

from corpus.convert.result import ConvertedDocument
from wiki.compose.draft import Draft, link
from wiki.slugs import PageKind, make_slug

SOURCES_SHOWN = 25


def document_page(source_name: str, document: ConvertedDocument) -> Draft:
    record = document.record
    body = "".join(
        f"<!-- passage {ordinal} -->\n\n{chunk.markdown}\n\n"
        for ordinal, chunk in enumerate(document.chunks)
        if chunk.markdown
    )
    frontmatter = {
        "source_path": f"{source_name}/{record.name}",
        "node_id": record.external_id,
        "node_type": "document",
    }
    slug = make_slug(PageKind.DOCUMENT, source_name, record.name)
    title = record.title or record.name
    return Draft(slug, PageKind.DOCUMENT, source_name, title, record.language, body, frontmatter)


def group_page(kind: PageKind, source_name: str, title: str, names: Sequence[str]) -> Draft:
    """List the documents of a category or community; a community also lists its sources."""
    members = {make_slug(PageKind.DOCUMENT, source_name, name): name for name in sorted(names)}
    body = "## Members\n\n" + _list(members)
    frontmatter = {"members": sorted(members)}
    if kind == PageKind.COMMUNITY:
        frontmatter["sources"] = sorted(f"{source_name}/{name}" for name in names)
        body += "\n" + sources_footer(frontmatter["sources"])
    return Draft(
        make_slug(kind, source_name, title), kind, source_name, title, "", body, frontmatter
    )


def sources_footer(paths: Sequence[str]) -> str:
    lines = [f"- `{path}`\n" for path in paths[:SOURCES_SHOWN]]
    if len(paths) > SOURCES_SHOWN:
        lines.append(f"- …and {len(paths) - SOURCES_SHOWN} more\n")
    return "## Sources\n\n" + "".join(lines)


def _list(titles: Mapping[str, str]) -> str:
    return "".join(f"- {link(title, slug)}\n" for slug, title in titles.items())
