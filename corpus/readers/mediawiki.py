"""MediaWiki XML exports, streamed in constant memory."""

from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from corpus.errors import InputError
from corpus.readers.compression import Stream
from corpus.readers.inputs import Input, ReadOptions
from corpus.records import Format, Item, Record, Site, Skipped, SourceKind, TemplatePage
from corpus.titles import redirect_target

TEMPLATE_NAMESPACE = 10
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def read_dump(stream: Stream, options: ReadOptions) -> Input:
    elements = _elements(stream)
    root = next(elements, None)
    if root is None or not root.tag.endswith("mediawiki"):
        raise InputError(f"{stream.path} is not a MediaWiki export.")
    first = next(elements, Element("siteinfo"))
    site = _site(stream, root.get(_XML_LANG, ""), first)
    wanted = {0} | {n for n, name in site.namespaces.items() if name in options.namespaces}
    pages = (element for element in chain([first], elements) if element.tag.endswith("page"))
    return Input(site, (_item(page, wanted) for page in pages), stream.share_read)


def _elements(stream: Stream) -> Iterator[Element]:
    """Yield the root when it opens, then each of its children when it closes."""
    parser: XMLPullParser = XMLPullParser(["start", "end"])
    open_elements: list[Element] = []
    try:
        for block in stream:
            parser.feed(block)
            for event, element in parser.read_events():  # type: ignore[misc]
                assert isinstance(element, Element)
                if event == "start":
                    open_elements.append(element)
                else:
                    open_elements.pop()
                if len(open_elements) == 1:
                    yield element
                    del open_elements[0][:]
        parser.close()
    except ParseError as error:
        raise InputError(f"{stream.path} is not whole XML: {error}.") from None


def _site(stream: Stream, language: str, info: Element) -> Site:
    dbname = info.findtext("{*}dbname", "")
    base = info.findtext("{*}base", "")
    return Site(
        kind=SourceKind.DUMP,
        name=dbname or stream.path.name.partition(".")[0],
        location=str(stream.path.resolve()),
        dbname=dbname,
        title=info.findtext("{*}sitename", ""),
        language=language,
        base_url=base[: base.rfind("/") + 1],
        namespaces={
            int(entry.get("key", 0)): entry.text or "" for entry in info.iterfind(".//{*}namespace")
        },
        capital_links=info.findtext("{*}case") != "case-sensitive",
    )


def _item(page: Element, wanted: set[int]) -> Item:
    title = page.findtext("{*}title", "")
    namespace = int(page.findtext("{*}ns", "0"))
    revision = page.findall("{*}revision")[-1]
    text, timestamp = revision.findtext("{*}text", ""), revision.findtext("{*}timestamp", "")
    if namespace == TEMPLATE_NAMESPACE:
        return TemplatePage(title.partition(":")[2], text, timestamp)
    if namespace not in wanted:
        return Skipped(title, "namespace")
    redirect = page.find("{*}redirect")
    return Record(
        external_id=page.findtext("{*}id", title),
        name=title,
        title=title,
        text=text,
        format=Format.WIKITEXT,
        namespace=namespace,
        revision=revision.findtext("{*}id", ""),
        timestamp=timestamp,
        redirect=redirect_target(text) or ("" if redirect is None else redirect.get("title", "")),
    )
