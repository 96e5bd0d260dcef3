"""The wiki as static HTML, which works from a folder or from any host.

Pages come from the live site's templates. Their links are then turned from the live site's
addresses into relative paths, so that no template has to know where it will stand.
"""

import base64
import html
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from corpus.errors import SourcefoldError
from corpus.models import Image
from search.quarantine import Quarantine
from wiki.exports.llms import llms_txt
from wiki.exports.names import file_names, image_name
from wiki.graph import queries
from wiki.models import Page
from wiki.raw import open_path
from wiki.slugs import IMAGE_PREFIX, PageKind, make_slug, slug_of_url
from wiki.web.home import home_context
from wiki.web.lists import Listing, list_context
from wiki.web.pages import backlinks_context, document_of, page_context

_STATIC = Path(__file__).resolve().parent.parent / "static"
_ASSETS = ("contents.js", "icon.svg", "page.css", "picture.svg", "site.css", "theme.js")
# There is no second page of backlinks to go to, so the first is longer than on the live site.
_BACKLINKS_SHOWN = 100
# Text cannot match either of these, since its `<` is escaped, and its `"` in attributes.
_TAG = re.compile(r'<(?:a|img|link|script)\s(?:"[^"]*"|[^">])*>')
_LOCAL_ADDRESS = re.compile(r' (href|src)="(/(?!/)[^"]*)"')


def site_files(source: str = "") -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file, for the whole wiki or for one source."""
    pages = Page.objects.filter(source_name=source) if source else Page.objects.all()
    home = home_context(source)
    lists = {key: each for stored, _ in home["sources"] for key, each in _lists_of(stored.name)}
    site = _Site(source, pages.values_list("slug", flat=True), lists)

    yield site.render("index.html", "wiki/home.html", home)
    for listing in lists.values():
        yield site.render(site.files[listing.url], "wiki/list.html", list_context(listing))
    quarantine = Quarantine.load()
    for page in pages.order_by("slug").iterator(chunk_size=100):
        document = document_of(page)
        if document or page.kind != PageKind.DOCUMENT:
            context = page_context(page, document, quarantine)
            context |= backlinks_context(page.slug, limit=_BACKLINKS_SHOWN)
            yield site.render(site.pages[page.slug], "wiki/page.html", context)
    for name, image_id in sorted(site.images.items()):
        yield name, bytes(Image.objects.get(pk=image_id).content)
    for name in _ASSETS:
        yield f"static/wiki/{name}", (_STATIC / "wiki" / name).read_bytes()
    yield "llms.txt", llms_txt(home["sources"], pages, site.pages).encode()


def _lists_of(source_name: str) -> Iterator[tuple[str, Listing]]:
    """Yield each page of a source's lists, with a slug from which to name its file."""
    yield make_slug(PageKind.INDEX, source_name, "index"), Listing(source_name)
    for listing, _ in list_context(Listing(source_name))["tabs"]:
        number = 0
        while listing:
            number += 1
            yield make_slug(listing.kind, source_name, str(number)), listing
            listing = list_context(listing)["next"]


class _Site:
    """Knows which file stands for each address of the live site."""

    def __init__(self, only_source: str, slugs: Iterable[str], lists: dict[str, Listing]) -> None:
        self.only_source = only_source
        self.pages = {slug: f"wiki/{name}.html" for slug, name in file_names(slugs).items()}
        self.redirects = dict(queries.redirects())
        self.files = {
            lists[key].url: f"pages/{name}.html" for key, name in file_names(lists).items()
        }
        self.files[reverse("home")] = "index.html"
        self.images: dict[str, int] = {}

    def render(self, file: str, template: str, context: dict[str, Any]) -> tuple[str, bytes]:
        def relocated(found: re.Match[str]) -> str:
            target = self._address_from(file, html.unescape(found[2]))
            return f' {found[1]}="{html.escape(target)}"' if target else ""

        options = {"exported": True, "only_source": self.only_source}
        text = render_to_string(template, context | options)
        return file, _TAG.sub(lambda tag: _LOCAL_ADDRESS.sub(relocated, tag[0]), text).encode()

    def _address_from(self, file: str, live_address: str) -> str:
        """Return what `file` must link to, or "" for something that the export does not hold."""
        address, mark, fragment = live_address.partition("#")
        target = self._file_for(address)
        if not target or target.startswith("data:"):
            return target
        relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{file}"))
        return quote(relative) + mark + fragment

    def _file_for(self, address: str) -> str:
        if address.startswith(settings.STATIC_URL):
            return address.removeprefix("/")
        if address.startswith(IMAGE_PREFIX):
            return self._image_for(unquote(address.removeprefix(IMAGE_PREFIX)))
        is_raw = address.startswith(f"{reverse('raw')}?")
        if slug := _page_behind(address) if is_raw else slug_of_url(address):
            return self.pages.get(slug) or self.pages.get(self.redirects.get(slug, ""), "")
        return self.files.get(address, "")

    def _image_for(self, path: str) -> str:
        source_name, _, name = path.partition("/")
        image = queries.shown_image(source_name, name)
        if image is None:
            return ""
        if image.media_type == "image/svg+xml":
            # As a file it could be opened by itself and run a script; a host sends no policy.
            return f"data:image/svg+xml;base64,{base64.b64encode(image.content).decode()}"
        self.images[image_name(source_name, name)] = image.pk
        return image_name(source_name, name)


def _page_behind(raw_address: str) -> str:
    """Lead a source path to its page. Raw text is not published: it holds a note's comments."""
    query = parse_qs(urlsplit(raw_address).query)
    try:
        document = open_path(query.get("path", [""])[0], query.get("source", [""])[0])
    except SourcefoldError:
        return ""
    return make_slug(PageKind.DOCUMENT, document.source.name, document.name)
