"""The static site."""

import posixpath
import re
from urllib.parse import unquote

from corpus.models import Source
from tests.site.conftest import PAGES, Elements
from wiki.building import remove
from wiki.exports.site import site_files

PNG = b"\x89PNG\r\n\x1a\n"
NOTES = {
    "deep/er/note.md": '![[a b.png]] ![[d.svg]] [[index]] [[gone]] `<a href="/wiki/index">`',
    "index.md": "[[note]] %%a private remark%%",
    "a b.png": PNG,
    "d.svg": '<svg xmlns="http://www.w3.org/2000/svg"><script>marker()</script></svg>',
    "secret.md": "---\ndraft: true\n---\nQuokka ![[secret.png]] [[index]]",
    "secret.png": PNG,
}
AWKWARD = ["C", "C#", "C++", "AC/DC", "..", "Red Meat", "Red meat", "50%", "Why?", "CON", "北京"]


def targets(name, content):
    """The files that a page links to or loads."""
    addresses = Elements(content.decode()).values("href", "src")
    local = (a.partition("#")[0] for a in addresses if not re.match(r"\w+:|#", a))
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(a))) for a in local}


def test_every_link_is_relative_and_every_file_can_be_reached(store):
    store.dump({**PAGES, **{title: f"Page {n}. [[Kiln]]" for n, title in enumerate(AWKWARD)}})
    store.notes(NOTES)
    written = list(site_files())
    files = dict(written)
    assert len({name.casefold() for name in files}) == len(written)
    reached, waiting = set(), {"index.html"}
    while waiting:
        reached.add(name := waiting.pop())
        if name.endswith(".html"):
            waiting |= targets(name, files[name]) - reached
    assert set(files) - reached == {"llms.txt", "static/wiki/picture.svg"}


def test_a_link_follows_a_redirect_and_text_is_not_taken_for_a_link(pottery):
    pottery.notes(NOTES)
    files = dict(site_files())
    assert b'<a href="Kiln.html">oven</a>' in files["wiki/document/testwiki/Glaze.html"]
    assert b'&lt;a href="/wiki/index"&gt;' in files["wiki/document/notes/deep/er/note.html"]


def test_only_what_pages_show_is_exported_and_no_svg_stands_alone(store):
    store.notes(NOTES)
    files = dict(site_files())
    assert [content for name, content in files.items() if name.startswith("images/")] == [PNG]
    assert b'src="data:image/svg+xml' in files["wiki/document/notes/deep/er/note.html"]
    everything = b"".join([*map(str.encode, files), *files.values()])
    assert re.findall(rb"Quokka|secret|private remark|<form", everything) == []


def test_licence_and_attribution_travel_with_the_text(pottery):
    files = dict(site_files())
    page = files["wiki/document/testwiki/Kiln.html"].decode()
    assert "Licence: CC0 1.0" in page
    assert "https://wiki.example/wiki/Kiln?oldid=1" in page
    guide = files["llms.txt"].decode()
    assert "Licence: CC0 1.0" in guide
    links = [unquote(link) for link in re.findall(r"\]\((.*?)\)", guide)]
    assert len(links) >= 3
    assert set(links) <= set(files)


def test_the_same_corpus_gives_the_same_bytes_whenever_it_was_ingested(pottery):
    first = list(site_files())
    remove(Source.objects.get())
    pages = [(number, *page) for number, page in enumerate(PAGES.items(), 1)]
    pottery.dump(pages[::-1], licence="CC0 1.0")
    Source.objects.update(ingested_at="2001-02-03T04:05:06Z")
    assert list(site_files()) == first


def test_one_source_is_exported_without_a_word_of_the_others(pottery):
    pottery.notes(NOTES)
    files = dict(site_files("notes"))
    assert "wiki/document/notes/index.html" in files
    assert not any(b"testwiki" in name.encode() + content for name, content in files.items())
