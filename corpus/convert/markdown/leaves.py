"""Turning each block into changes to the prose, and lines of the page."""

import re
from collections.abc import Callable
from itertools import pairwise

from corpus.convert.markdown import tables, writing
from corpus.convert.markdown.inline import InlineScanner, Surroundings
from corpus.convert.markdown.structure import Change, Kind, Leaf, Line, Piece, around
from corpus.convert.whitespace import CELL_BREAK


class LeafConverter:
    """Gathers the `changes` and inline `pieces` of the leaves that it is given."""

    def __init__(self, surroundings: Surroundings) -> None:
        self.changes: list[Change] = []
        self.pieces: list[Piece] = []
        self._around, self._text = surroundings, surroundings.text

    def convert(self, leaf: Leaf) -> list[str]:
        """Return the leaf's lines of Markdown."""
        return _CONVERTERS[leaf.kind](self, leaf)

    def _inline(self, start: int, end: int, is_cell: bool = False) -> str:
        pieces = InlineScanner(self._around, start, end, is_cell).pieces
        self.pieces += pieces
        self.changes += (change for piece in pieces for change in piece.changes)
        return writing.inline_markdown(self._text, start, end, pieces)

    def _drop(self, leaf: Leaf, kind: str) -> None:
        self.changes.append(Change(leaf.start, leaf.end, kind))

    def _keep_lines(self, leaf: Leaf, kind: str) -> tuple[int, int]:
        """Drop the markup before and after a leaf's lines, and return their range."""
        kept = (leaf.lines[0].start, leaf.lines[-1].end) if leaf.lines else (leaf.end, leaf.end)
        self.changes += around(leaf.start, leaf.end, kept, kind)
        return kept

    def paragraph(self, leaf: Leaf) -> list[str]:
        return writing.paragraph_lines(self._inline(leaf.start, leaf.end))

    def heading(self, leaf: Leaf) -> list[str]:
        title = " ".join(self._inline(*self._keep_lines(leaf, "heading")).split())
        return [f"{leaf.info} {re.sub(r'#$', '&#35;', title)}"] if title else []

    def callout(self, leaf: Leaf) -> list[str]:
        title = " ".join(self._inline(*self._keep_lines(leaf, "callout")).split())
        return [f"{leaf.info} {title}".rstrip()]

    def code(self, leaf: Leaf) -> list[str]:
        self._keep_lines(leaf, "code")
        lines = [line.indent + self._text[line.start : line.end] for line in leaf.lines]
        while lines and not lines[-1].strip():
            lines.pop()
        return writing.fenced(lines, leaf.info) if lines else []

    def math(self, leaf: Leaf) -> list[str]:
        if "math" in self._around.without:
            self._drop(leaf, "math")
        else:
            self._keep_lines(leaf, "math")
        lines = (self._text[line.start : line.end].strip() for line in leaf.lines)
        tex = list(filter(None, lines))
        return ["$$", *tex, "$$"] if tex else []

    def table(self, leaf: Leaf) -> list[str]:
        if "tables" in self._around.without:
            self._drop(leaf, "table")
        header, delimiters, *body = leaf.lines
        self.changes.append(Change(header.end, delimiters.end, "table_markup"))
        rows = [self._row(row) for row in (header, *body)]
        cells = tables.cells_of(self._text, delimiters)
        alignments = [tables.alignment(self._text[cell.start : cell.end]) for cell in cells]
        # The renderer would drop the cells of a row that is wider than the header.
        extra = max(map(len, rows)) - len(alignments)
        rows[:1] = [*rows[0], *[""] * extra], [*alignments, *["---"] * extra]
        return [writing.table_row(row) for row in rows]

    def _row(self, row: Line) -> list[str]:
        cells = tables.cells_of(self._text, row)
        kept = (cells[0].start, cells[-1].end) if cells else (row.end, row.end)
        self.changes += around(row.start, row.end, kept, "table_markup")
        for left, right in pairwise(cells):
            self.changes.append(Change(left.end, right.start, "table_markup", CELL_BREAK))
        return [self._inline(cell.start, cell.end, is_cell=True) for cell in cells]

    def rule(self, leaf: Leaf) -> list[str]:
        self._drop(leaf, "horizontal_rule")
        return ["___"]  # Unlike the other two rules, this cannot be read as part of a list.

    def comment(self, leaf: Leaf) -> list[str]:
        self._drop(leaf, "comment")
        return []

    def definition(self, leaf: Leaf) -> list[str]:
        self._drop(leaf, "link_definition")
        return []


_CONVERTERS: dict[Kind, Callable[[LeafConverter, Leaf], list[str]]] = {
    Kind.PARAGRAPH: LeafConverter.paragraph,
    Kind.HEADING: LeafConverter.heading,
    Kind.CALLOUT: LeafConverter.callout,
    Kind.TABLE: LeafConverter.table,
    Kind.CODE: LeafConverter.code,
    Kind.MATH: LeafConverter.math,
    Kind.COMMENT: LeafConverter.comment,
    Kind.DEFINITION: LeafConverter.definition,
    Kind.RULE: LeafConverter.rule,
}
