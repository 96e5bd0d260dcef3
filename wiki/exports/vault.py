"""`export vault`: Markdown with front matter and wikilinks."""

from collections.abc import Iterator

import yaml

from corpus.models import Image
from wiki.exports.folder import File
from wiki.exports.names import file_names, image_name
from wiki.exports.obsidian import Vault, as_obsidian
from wiki.exports.provenance import LICENCES_FILE, licences, origin_marks
from wiki.graph import queries
from wiki.models import Page

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def vault_files(source: str = "") -> Iterator[File]:
    pages = Page.objects.filter(source_name=source) if source else Page.objects.all()
    notes = file_names(pages.values_list("slug", flat=True))
    redirects = dict(queries.redirects())
    images: dict[str, int] = {}

    def file_of_image(path: str) -> str | None:
        source_name, _, name = path.partition("/")
        image = queries.shown_image(source_name, name)
        if image is None:
            return None
        file = image_name(source_name, name)
        images[file] = image.pk
        return file

    vault = Vault(lambda slug: notes.get(redirects.get(slug, slug)), file_of_image)
    for page in pages.order_by("slug").iterator(chunk_size=100):
        body = as_obsidian(page.body, notes[page.slug], vault)
        yield f"{notes[page.slug]}.md", f"---\n{_front_matter(page)}---\n{body}".encode()
    for file, image_id in images.items():
        yield file, bytes(Image.objects.get(pk=image_id).content)
    yield LICENCES_FILE, licences(source)


def _front_matter(page: Page) -> str:
    fields = {"title": page.title, **page.frontmatter, **origin_marks(page)}
    return yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, width=10_000)
