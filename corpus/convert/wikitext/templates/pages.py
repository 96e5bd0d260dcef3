"""A dump's own `Template:` pages, as they read when another page includes them."""

import re
from functools import lru_cache
from typing import NamedTuple

from corpus import titles
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates import names

_ONLY_INCLUDED = re.compile(rb"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.DOTALL)
_NOT_INCLUDED = re.compile(
    rb"<noinclude\s*>.*?(?:</noinclude\s*>|\Z)|</?includeonly\s*>", re.DOTALL | re.IGNORECASE
)
_CALL = re.compile(rb"(?<!\{)\{\{(?:\{\{\{\|(?:safe)?subst:\}\}\})?([^{}|<]++)")
_NOTICE = re.compile(
    rb"""\s*+(?:\{\||<(?:table|div)\b)[^\n>]{0,300}?\b(?:class|id)\s*=\s*["']?[\w -]{0,100}?"""
    rb"\b(?:navbox|noprint|metadata|[aimot]mbox|stub|NavFrame|sisterproject)\b"
)
_CATEGORY_LIKE = re.compile(rb"\[\[([^\[\]|:]++):[^\[\]]*+\]\]")


class Included(NamedTuple):
    source: bytes
    nodes: list[tree.Node]


@lru_cache(maxsize=1024)
def included(text: str) -> Included:
    source = text.encode(errors="replace")
    if parts := _ONLY_INCLUDED.findall(source):
        source = b"".join(parts)
    source = _NOT_INCLUDED.sub(b"", source)
    return Included(source, tree.parse(source))


def redirect(text: str, settings: Settings) -> str:
    """Return the name of the template that a page redirects to, or ""."""
    target = titles.redirect_target(text)
    return target and names.name_of(target.partition("#")[0].encode(), settings).text


def templates_called(text: str, settings: Settings) -> set[str]:
    if target := redirect(text, settings):
        return {target}
    heads = _CALL.findall(text.encode(errors="replace"))
    heads += _CALL.findall(included(text).source) if "include" in text else []
    called = (names.name_of(head, settings) for head in set(heads))
    return {name.text for name in called if name.kind == names.TEMPLATE}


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
