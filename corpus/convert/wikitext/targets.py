"""Where a wikilink leads."""

import re
from functools import lru_cache

from corpus import titles
from corpus.convert import dialect
from corpus.convert.result import LinkKind
from corpus.convert.wikitext.marks import SILENT, SPOKEN, readable
from corpus.convert.wikitext.settings import Settings

# Beside the namespaces' own numbers.
INTERLANGUAGE, INTERWIKI, OWN_LANGUAGE = -10, -11, -12
_SPECIAL = -1
_WITHOUT_PAGES = (INTERLANGUAGE, INTERWIKI, titles.FILE, titles.MEDIA, _SPECIAL)


Target = tuple[str, str]
"""A destination in Markdown, and the title to list among the chunk's links, if there is one."""

# Nine titles in ten need nothing done to them but a capital.
_ORDINARY = re.compile(rb"(?:[A-Za-z\d(),.'-]++(?: (?!$))?|[\xe4-\xed]..|\xe3[\x81-\x83].)+")


@lru_cache(maxsize=4096)
def namespace_of_prefix(prefix: bytes, settings: Settings) -> int:
    key = titles.namespace_key(readable(prefix))
    if key in settings.namespace_numbers:
        return settings.namespace_numbers[key]
    if key in settings.other_languages:
        return INTERLANGUAGE
    if key in settings.other_wikis:
        return INTERWIKI
    return OWN_LANGUAGE if key == settings.language else titles.MAIN


@lru_cache(maxsize=16384)
def resolve(written: bytes, settings: Settings) -> Target | None:
    """Return a link's target, or None if it is no page of this wiki."""
    if _ORDINARY.fullmatch(written):
        title = written.decode()
        title = title[0].upper() + title[1:] if settings.capital_links else title
        # Letters are left as they are: percent-encoding would make Chinese nine bytes a character.
        address = title.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
        return f"page:{address}", title
    if SILENT in written or SPOKEN in written:
        return None
    title, _, heading = titles.unescape_title(readable(written)).partition("#")
    title = title.lstrip(" :")
    prefix, colon, rest = title.partition(":")
    namespace = namespace_of_prefix(prefix.encode(), settings) if colon else titles.MAIN
    if namespace in _WITHOUT_PAGES:
        return None
    title = titles.normalise_title(rest if namespace else title, settings.capital_links)
    if namespace == titles.CATEGORY:
        return (dialect.destination(LinkKind.CATEGORY, title), "") if title else None
    if namespace > 0:
        title = (
            f"{settings.namespace_names.get(namespace) or titles.normalise_title(prefix)}:{title}"
        )
    heading = heading.replace("_", " ").strip()
    return (dialect.destination(LinkKind.PAGE, title, heading), title) if title or heading else None


def category(written: bytes, settings: Settings) -> str:
    name = titles.unescape_title(readable(written)).partition("#")[0]
    return titles.normalise_title(name, settings.capital_links)
