"""Converting one chunk of a note, given only the note's link definitions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from corpus.convert.account import context_hash
from corpus.convert.edits import WHITESPACE, as_losses
from corpus.convert.markdown import links
from corpus.convert.markdown.blocks import BlockParser
from corpus.convert.markdown.inline import Surroundings
from corpus.convert.markdown.leaves import LeafConverter
from corpus.convert.markdown.prose import Prose
from corpus.convert.markdown.structure import Change, Container, Kind, Leaf, Piece
from corpus.convert.markdown.writing import BlockWriter
from corpus.convert.result import ConvertedChunk, Footnote, LinkKind, LinkMention
from corpus.frontmatter import FrontMatter
from corpus.policy import Policy
from corpus.records import Format

_LONE_RETURN = re.compile(r"\r(?!\n)")
_LONGEST_HEADING = 200


def with_newlines(raw: str) -> str:
    """Read a carriage return that ends a line by itself as a newline, keeping every position."""
    return _LONE_RETURN.sub("\n", raw)


def body_start(text: str, front: FrontMatter) -> int:
    return front.end or int(text.startswith("\ufeff"))


def convert_chunk(
    raw: str, policy: Policy, by_label: dict[str, str], front: FrontMatter | None
) -> tuple[ConvertedChunk, list[tuple[int, str]]]:
    """Return a chunk, and the level and prose of its headings. Only the first has `front`."""
    text = with_newlines(raw)
    body = body_start(text, front) if front else 0
    blocks, definitions = BlockParser(text, body), links.Definitions(by_label)
    converter = LeafConverter(
        Surroundings(_blanked(text, blocks.markers), definitions, policy.without)
    )
    markdown, defined = _write(blocks.leaves, converter)
    returns = (Change(*found.span(), WHITESPACE, b"\n") for found in _LONE_RETURN.finditer(raw))
    prose = Prose(
        raw, [Change(0, body, "front_matter"), *blocks.markers, *converter.changes, *returns]
    )
    marked = [piece for piece in converter.pieces + defined if piece.links or piece.footnote]
    at = prose.positions([piece.start for piece in marked])
    mentions = [LinkMention(*link, at[piece.start]) for piece in marked for link in piece.links]
    chunk = ConvertedChunk(
        raw=raw,
        offset=0,
        headings=(),
        prose=prose.text,
        markdown=markdown,
        losses=as_losses(prose.edits),
        links=(*mentions, *(_front_links(front, text) if front else ())),
        footnotes=tuple(
            piece.footnote._replace(position=at[piece.start]) for piece in marked if piece.footnote
        ),
        # The same text is front matter only at the top, and no label is empty.
        context_hash=context_hash(
            Format.MARKDOWN, definitions.lookups | ({"": "top"} if body else {})
        ),
    )
    return chunk, list(_headings(blocks.leaves, prose))


def _headings(leaves: Sequence[Leaf], prose: Prose) -> Iterator[tuple[int, str]]:
    headings = [leaf for leaf in leaves if leaf.kind is Kind.HEADING and not leaf.containers]
    at = prose.positions([place for leaf in headings for place in (leaf.start, leaf.end)])
    for leaf in headings:
        title = prose.text[at[leaf.start] : at[leaf.end]][:_LONGEST_HEADING]
        yield len(leaf.info), " ".join(title.split())


def _blanked(text: str, markers: Sequence[Change]) -> str:
    """Overwrite the markers of quotes and lists, so that a paragraph is one range of the text."""
    parts: list[str] = []
    at = 0
    for start, end, _, _ in markers:
        parts += text[at:start], " " * (end - start)
        at = end
    return "".join([*parts, text[at:]])


def _write(leaves: Sequence[Leaf], converter: LeafConverter) -> tuple[str, list[Piece]]:
    """Return the Markdown, and apart from it a piece for each footnote that is defined."""
    page = BlockWriter()
    notes: dict[Container, BlockWriter] = defaultdict(BlockWriter)
    for leaf in leaves:
        writer, containers = page, leaf.containers
        for depth, container in enumerate(leaf.containers, 1):
            if container.footnote:
                writer, containers = notes[container], leaf.containers[depth:]
        writer.write(converter.convert(leaf), containers, leaf.after_blank)
    defined = []
    for note, writer in notes.items():
        footnote = Footnote(links.footnote_key(links.label_key(note.footnote)), str(writer))
        defined.append(Piece(note.line_start, note.line_start, "", footnote=footnote))
    return str(page), defined


def _front_links(front: FrontMatter, text: str) -> Iterator[LinkMention]:
    """Yield the tags, and the wikilinks that Obsidian also follows from a note's fields."""
    targets = (match[2].partition("#")[0] for match in links.WIKILINK.finditer(text, 0, front.end))
    for kind, names in ((LinkKind.TAG, front.tags), (LinkKind.PAGE, targets)):
        for name in names:
            yield from (LinkMention(*link) for link in links.page_address(kind, name).links)
