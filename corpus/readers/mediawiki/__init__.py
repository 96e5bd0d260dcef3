"""MediaWiki XML exports of every schema, and fragments of them, streamed in constant memory."""

import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from corpus.errors import InputError
from corpus.readers.inputs import Input, ReadOptions
from corpus.readers.mediawiki.pages import Page, StubError, Wiki
from corpus.readers.mediawiki.scanning import Piece, Scanner, parse
from corpus.readers.mediawiki.siteinfo import read_site, wanted_namespaces
from corpus.readers.stream import Stream
from corpus.records import Item

_START = re.compile(
    rb"(?P<prolog>(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)*+)"
    rb"<(?P<prefix>\w+:|)(?:mediawiki[\s>]|siteinfo>|page>\s*<(?P=prefix)(?:title|ns|id)>)",
    re.DOTALL,
)
_SITEINFO = re.compile(rb"<siteinfo>.*</siteinfo>", re.DOTALL)


def is_dump(head: bytes) -> bool:
    return _START.match(head) is not None


def read_dump(stream: Stream, options: ReadOptions) -> Input:
    start = _START.match(stream.head)
    assert start is not None
    if b"<!ENTITY" in start["prolog"]:
        raise InputError(f"{stream.label} defines XML entities, which no MediaWiki export does.")
    scanner = Scanner(stream, start["prefix"])
    pieces = iter(scanner)
    opening = [next(pieces)]
    if opening[0].tag == "mediawiki":
        opening.append(next(pieces))
    if not opening[-1].tag:
        raise InputError(f"{stream.label} is cut off at {scanner.position}, before any page.")
    site = read_site(stream, opening[0].attributes, _siteinfo(stream, opening[-1]))
    wiki = Wiki(site, wanted_namespaces(site, options.namespaces))
    return Input(site, _items(scanner, chain(opening, pieces), wiki), stream.share_read)


def _siteinfo(stream: Stream, piece: Piece) -> Element:
    found = _SITEINFO.match(piece.content, max(piece.content.find(b"<siteinfo>"), 0))
    try:
        return parse(piece._replace(content=found[0]))[0] if found else Element("siteinfo")
    except ValueError as error:
        raise InputError(f"The <siteinfo> of {stream.label} cannot be read. {error}") from None


def _items(scanner: Scanner, pieces: Iterator[Piece], wiki: Wiki) -> Iterator[Item]:
    stream = scanner.stream
    page: Page | None = None
    count, previous, in_root = 0, "", False
    for piece in pieces:
        if previous == "page" or (page is None and piece.tag == "revision"):
            count += 1
            page = Page(wiki, count, piece)
        elif previous == "mediawiki":
            _refuse_another_wiki(stream, piece, wiki)
        if not piece.tag:
            break
        if page and _ends(page, previous, piece, stream):
            yield page.item()
            page = None
        in_root = piece.tag == "mediawiki" or (in_root and piece.tag != "/mediawiki")
        previous = piece.tag
    if in_root or (page and page.title):
        place = f"inside “{page.title}”" if page and page.title else "before </mediawiki>"
        raise InputError(
            f"{stream.label} is cut off at {scanner.position}, {place}. "
            f"Whole pages before that: {count - bool(page):,}."
        )


def _ends(page: Page, previous: str, piece: Piece, stream: Stream) -> bool:
    """Give a page its next piece, and say whether that is its last."""
    if (previous == "revision") != (piece.tag == "/revision"):
        page.fault = page.fault or "Its XML is broken: a <revision> is not opened or not closed."
    elif previous == "revision":
        try:
            page.add_revision(piece)
        except StubError:
            raise InputError(
                f"{stream.label} is a stub dump, which has no text; use a pages-articles dump."
            ) from None
    if piece.tag in ("page", "mediawiki", "/mediawiki"):
        page.fault = page.fault or "Its XML is broken: it has no </page>."
    return not piece.tag.endswith("revision")


def _refuse_another_wiki(stream: Stream, piece: Piece, wiki: Wiki) -> None:
    """Parts of one dump may be joined end to end, but two wikis' page ids would collide."""
    dbname = _siteinfo(stream, piece).findtext("dbname", "").strip()
    if piece.tag and dbname != wiki.site.dbname:
        raise InputError(
            f"{stream.label} goes on from the wiki {wiki.site.dbname!r} to {dbname!r}; "
            "ingest each from a file of its own."
        )
