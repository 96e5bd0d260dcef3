"""A dump's own `Template:` pages, as they read when another page includes them."""

import re
from functools import lru_cache
from typing import NamedTuple

from corpus import titles
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.marks import GAP
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates import names

_ONLY_INCLUDED = re.compile(rb"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.DOTALL)
_NOT_INCLUDED = re.compile(
    rb"<noinclude\s*>.*?(?:</noinclude\s*>|\Z)|</?includeonly\s*>", re.DOTALL | re.IGNORECASE
)
_CALL = re.compile(
    rb"\{\{(?<!\{\{\{)(?:\{\{\{\|(?:safe)?subst:\}\}\}|<includeonly>\w+:</includeonly>)?([^{}|<]++)"
)
_NOTICE = re.compile(
    rb"""\s*+(?:\{\||<(?:table|div)\b)[^\n>]{0,300}?\b(?:class|id)\s*=\s*["']?[\w -]{0,100}?"""
    rb"\b(?:navbox|noprint|metadata|[aimot]mbox|stub|NavFrame|sisterproject)\b"
)
_UNSEEN = re.compile(
    rb"""<[^<>]*+> | ="[^"\n]*+" | \n\|-[^\n]* | \{\|[^\n]*
    | \[\[[^\[\]|:]++:[^\[\]]*+\]\] | \[(?<!\[\[)[^\s\[\]<]++(?=[ <])""",
    re.VERBOSE,
)
_CATEGORY_LIKE = re.compile(rb"\[\[([^\[\]|:]++):[^\[\]]*+\]\]")


class Included(NamedTuple):
    source: bytes
    nodes: list[tree.Node]
    redirect: str = ""
    """The name of the template that it redirects to, if it does."""


@lru_cache(maxsize=1024)
def included(text: str, settings: Settings) -> Included:
    if target := titles.redirect_target(text):
        return Included(b"", [], names.name_of(target.partition("#")[0].encode(), settings).text)
    source = text.encode(errors="replace")
    if parts := _ONLY_INCLUDED.findall(source):
        source = b"".join(parts)
    source = _NOT_INCLUDED.sub(b"", source)
    return Included(source, tree.parse(source))


def templates_called(text: str, settings: Settings) -> set[str]:
    if target := titles.redirect_target(text):
        heads = [target.partition("#")[0].encode()]
    else:
        heads = _CALL.findall(text.encode(errors="replace"))
    called = (names.name_of(head, settings) for head in set(heads))
    return {name.text for name in called if name.kind == names.TEMPLATE}


def shows_gap(expanded: bytes) -> bool:
    """Say whether something unknown stands where a reader would see it, and not in markup."""
    return GAP in expanded and GAP in _UNSEEN.sub(b"", expanded)


def without_notice(expanded: bytes, settings: Settings) -> bytes:
    """Reduce a navigation box or a maintenance notice to the categories that it adds."""
    if not _NOTICE.match(expanded):
        return expanded
    return b"".join(
        link[0]
        for link in _CATEGORY_LIKE.finditer(expanded)
        if settings.namespace_numbers.get(titles.namespace_key(link[1].decode(errors="ignore")))
        == titles.CATEGORY
    )
