"""Wikitext: cut a page between its top-level blocks, and convert each chunk."""

import re
from collections.abc import Iterator

from corpus.convert import dialect, v1
from corpus.convert.account import context_hash
from corpus.convert.result import Context, ConvertedChunk, LinkKind, LinkMention
from corpus.policy import Policy
from corpus.records import Format
from corpus.titles import normalise_title

CHUNK_CHARACTERS = 2000
_STRUCTURE = re.compile(
    r"(?P<open>\{\{|\[\[|^\{\||<!--|<ref\b[^<>]*(?<!/)>)|(?P<close>\}\}|\]\]|^\|\}(?!\})|-->|</ref>)"
    r"|(?P<heading>\n(?===))|(?P<blank>\n\n(?=[^\n=]))",
    re.MULTILINE,
)
_HEADING = re.compile(r"(={1,6})(.+?)\1 *$", re.MULTILINE)
_LINK = re.compile(r"\[\[([^\[\]|#\n]+)")


def convert(raw: str, policy: Policy, context: Context) -> list[ConvertedChunk]:
    chunks, offset = [], 0
    path: dict[int, str] = {}
    for piece in _cut(raw):
        prose, tallies = v1.convert(piece)
        markdown = dialect.escape(prose)
        if heading := _HEADING.match(piece):
            level = len(heading[1])
            path = {n: text for n, text in path.items() if n < level}
            path[level] = v1.convert(heading[2])[0]
            markdown = f"{'#' * level} {markdown}"
        chunks.append(
            ConvertedChunk(
                raw=piece,
                offset=offset,
                headings=tuple(path.values()),
                prose=prose,
                markdown=markdown,
                tallies=tuple(tallies),
                links=tuple(_links(piece, policy)),
                context_hash=context_hash(Format.WIKITEXT, {}),
            )
        )
        offset += len(piece.encode())
    return chunks


def _cut(raw: str) -> Iterator[str]:
    start = depth = 0
    for match in _STRUCTURE.finditer(raw):
        if match["open"] or match["close"]:
            depth = max(0, depth + (1 if match["open"] else -1))
        elif not depth and (match["heading"] or match.end() - start > CHUNK_CHARACTERS):
            yield raw[start : match.end()]
            start = match.end()
    yield raw[start:]


def _links(raw: str, policy: Policy) -> Iterator[LinkMention]:
    category_names = {"category", dict(policy.namespaces).get(14, "category").lower()}
    for target in _LINK.findall(raw):
        prefix, colon, name = target.partition(":")
        if colon and prefix.strip().lower() in category_names:
            yield LinkMention(LinkKind.CATEGORY, normalise_title(name, policy.capital_links))
        elif not colon:
            yield LinkMention(LinkKind.PAGE, normalise_title(target, policy.capital_links))
