"""Where a note is cut into chunks: before headings, and else between top-level blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from corpus.convert.markdown.structure import Kind, Leaf
from corpus.convert.paragraphs import CHUNK_CHARACTERS, LONG_BLOCK_CHARACTERS, cuts_within

_UNCUT = re.compile("%%|<!--|;base64,")
_NO_PROSE = (Kind.COMMENT, Kind.DEFINITION, Kind.RULE)
_TOGGLES = ("`", "**", "$$")
_OPEN_ADDRESS = re.compile(r"\]\([^()]*$")


def cuts(text: str, leaves: Sequence[Leaf]) -> Iterator[int]:
    """Yield the start of each chunk but the first. A heading stays with what follows it."""
    chunk_start, has_body, in_list = 0, False, False
    for start, group in groupby(leaves, _top_level_start):
        first, *others = group
        end = others[-1].end if others else first.end
        is_top = not first.containers
        if is_top and first.kind in _NO_PROSE:
            continue
        is_heading = is_top and first.kind is Kind.HEADING
        is_item = not is_top and not first.containers[0].is_quote
        limit = LONG_BLOCK_CHARACTERS if is_item and in_list else CHUNK_CHARACTERS
        if has_body and (is_heading or end - chunk_start > limit):
            yield (chunk_start := start)
        # A cut inside a comment or a pasted image would turn the rest of it into prose.
        if is_top and first.kind is Kind.PARAGRAPH and not _UNCUT.search(text, start, end):
            for chunk_start in cuts_within(text, first.start, first.end, _is_whole):
                yield chunk_start
        has_body = not is_heading
        in_list = is_item


def _top_level_start(leaf: Leaf) -> int:
    return leaf.containers[0].line_start if leaf.containers else leaf.line_start


def _is_whole(piece: str) -> bool:
    """Whether no link, code, emphasis or formula is left open at the end of a piece."""
    return (
        piece.count("[") <= piece.count("]")
        and not any(piece.count(mark) % 2 for mark in _TOGGLES)
        and not _OPEN_ADDRESS.search(piece)
    )
