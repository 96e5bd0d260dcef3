"""Markdown notes: CommonMark, with GitHub's tables and footnotes and Obsidian's additions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from corpus.convert.account import context_hash
from corpus.convert.edits import WHITESPACE, as_losses
from corpus.convert.markdown import links
from corpus.convert.markdown.blocks import BlockParser
from corpus.convert.markdown.cutting import cuts
from corpus.convert.markdown.inline import Surroundings
from corpus.convert.markdown.leaves import LeafConverter
from corpus.convert.markdown.prose import Prose
from corpus.convert.markdown.structure import Change, Kind, Leaf
from corpus.convert.markdown.writing import BlockWriter
from corpus.convert.result import Context, ConvertedChunk, Footnote, LinkKind, LinkMention
from corpus.frontmatter import FrontMatter, read_front_matter
from corpus.policy import Policy
from corpus.records import Format

_LONE_RETURN = re.compile(r"\r(?!\n)")
_LONGEST_HEADING = 200


def convert(raw: str, policy: Policy, context: Context) -> list[ConvertedChunk]:
    """Cut a note, then read each chunk by itself, so that its result can be cached alone."""
    text = _LONE_RETURN.sub("\n", raw)
    front = read_front_matter(text)
    leaves = BlockParser(text, _body_start(text, front)).leaves
    definitions = _definitions(leaves)
    borders = [0, *cuts(text, leaves), len(raw)]
    del leaves
    chunks, offset = [], 0
    path: dict[int, str] = {}
    for start, end in pairwise(borders):
        chunk, headings = _convert_chunk(
            raw[start:end], policy, definitions, None if start else front
        )
        for level, title in headings:
            path = {above: path[above] for above in path if above < level} | {level: title}
        chunks.append(replace(chunk, offset=offset, headings=tuple(filter(None, path.values()))))
        offset += len(chunk.raw.encode())
    return chunks


def _body_start(text: str, front: FrontMatter | None) -> int:
    return (front.end or text.startswith("\ufeff")) if front else 0


def _definitions(leaves: Sequence[Leaf]) -> dict[str, str]:
    found: dict[str, str] = {}
    for leaf in leaves:
        if leaf.kind is Kind.DEFINITION:
            found.setdefault(links.label_key(leaf.label), leaf.info)
        for container in leaf.containers:
            if container.footnote:
                found[links.label_key(f"^{container.footnote}")] = ""
    return found


def _convert_chunk(
    raw: str, policy: Policy, by_label: dict[str, str], front: FrontMatter | None
) -> tuple[ConvertedChunk, list[tuple[int, str]]]:
    """Return a chunk, and the level and prose of its headings. Only the first has `front`."""
    text = _LONE_RETURN.sub("\n", raw)
    body = _body_start(text, front)
    blocks, definitions = BlockParser(text, body), links.Definitions(by_label)
    converter = LeafConverter(
        Surroundings(_blanked(text, blocks.markers), definitions, policy.without)
    )
    markdown, defined = _write(blocks.leaves, converter)
    returns = (Change(*found.span(), WHITESPACE, b"\n") for found in _LONE_RETURN.finditer(raw))
    prose = Prose(
        raw, [Change(0, body, "front_matter"), *blocks.markers, *converter.changes, *returns]
    )
    headings = [leaf for leaf in blocks.leaves if leaf.kind is Kind.HEADING and not leaf.containers]
    marked = [piece for piece in converter.pieces if piece.links or piece.footnote]
    at = prose.positions(
        [piece.start for piece in marked]
        + [place for leaf in headings for place in (leaf.start, leaf.end)]
        + [place for place, _ in defined]
    )
    mentions = [LinkMention(*link, at[piece.start]) for piece in marked for link in piece.links]
    uses = [(piece.start, piece.footnote) for piece in marked if piece.footnote]
    lookups = definitions.lookups | ({"": "front matter"} if body else {})
    chunk = ConvertedChunk(
        raw=raw,
        offset=0,
        headings=(),
        prose=prose.text,
        markdown=markdown,
        losses=as_losses(prose.edits),
        links=(*mentions, *(_front_links(front, text) if front else ())),
        footnotes=tuple(note._replace(position=at[place]) for place, note in uses + defined),
        context_hash=context_hash(Format.MARKDOWN, lookups),
    )
    titles = (prose.text[at[leaf.start] : at[leaf.end]][:_LONGEST_HEADING] for leaf in headings)
    return chunk, [
        (len(leaf.info), " ".join(title.split()))
        for leaf, title in zip(headings, titles, strict=True)
    ]


def _blanked(text: str, markers: Sequence[Change]) -> str:
    """Overwrite the markers of quotes and lists, so that a paragraph is one range of the text."""
    parts: list[str] = []
    at = 0
    for start, end, _, _ in markers:
        parts += text[at:start], " " * (end - start)
        at = end
    return "".join([*parts, text[at:]])


def _write(
    leaves: Sequence[Leaf], converter: LeafConverter
) -> tuple[str, list[tuple[int, Footnote]]]:
    """Return the Markdown, and apart from it each footnote that is defined, with its place."""
    page = BlockWriter()
    notes: dict[tuple[int, str], list[str]] = defaultdict(list)
    for leaf in leaves:
        lines = converter.convert(leaf)
        if note := next((each for each in leaf.containers if each.footnote), None):
            notes[note.line_start, note.footnote] += _as_one_line(leaf, lines)
        else:
            page.write(lines, leaf.containers, leaf.after_blank)
    return str(page), [
        (place, Footnote(links.footnote_key(links.label_key(f"^{label}")), " ".join(lines)))
        for (place, label), lines in notes.items()
    ]


def _as_one_line(leaf: Leaf, lines: list[str]) -> list[str]:
    """A footnote is inline Markdown, so its code and formulas lose their lines."""
    words = " ".join(lines[1:-1] if leaf.kind in (Kind.CODE, Kind.MATH) else lines).split()
    if words and leaf.kind is Kind.CODE:
        return [lines[-1], *words, lines[-1]]
    return [f"${' '.join(words)}$"] if words and leaf.kind is Kind.MATH else words


def _front_links(front: FrontMatter, text: str) -> Iterator[LinkMention]:
    """Yield the tags, and the wikilinks that Obsidian also follows from a note's fields."""
    targets = (match[2].partition("#")[0] for match in links.WIKILINK.finditer(text, 0, front.end))
    for kind, names in ((LinkKind.TAG, front.tags), (LinkKind.PAGE, targets)):
        for name in names:
            yield from (LinkMention(*link) for link in links.page_address(kind, name).links)
