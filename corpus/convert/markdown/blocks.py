"""Block structure, by CommonMark's line-by-line method, with the positions that losses need.

markdown-it-py, which renders the pages, keeps no columns and is quadratic in lazy quotes. The tests
compare the two.
"""

import re

from corpus.convert.markdown import marks
from corpus.convert.markdown.cursor import Cursor
from corpus.convert.markdown.structure import Change, Container, Kind, Leaf, Line
from corpus.convert.markdown.tables import cells_of, is_delimiter_row

MAX_NESTING = 16
"""Deeper markers are text. The renderer stops at 60 levels, of which a list takes two."""


class BlockParser:
    """Finds the `leaves` of a text, and the `markers` of the quotes and lists around them."""

    def __init__(self, text: str, start: int) -> None:
        self.leaves: list[Leaf] = []
        self.markers: list[Change] = []
        self._text = text
        self._last_formula_end = text.rfind("$$")
        self._open: tuple[Container, ...] = ()
        self._leaf: Leaf | None = None
        self._after_blank = False
        self._line = Cursor(text, start)
        while self._line.next_line():
            self._read_line()

    def _read_line(self) -> None:
        depth = self._continue_containers()
        if self._leaf and depth == len(self._open) and self._continue_literal(self._leaf):
            return
        depth = self._open_containers(depth)
        if not self._line.first:
            self._open, self._leaf, self._after_blank = self._open[:depth], None, True
        elif not (self._line.first in marks.LEAF_STARTS and self._open_marked_leaf(depth)):
            self._add_text(depth)

    @property
    def _paragraph(self) -> Leaf | None:
        return self._leaf if self._leaf and self._leaf.kind is Kind.PARAGRAPH else None

    def _take_marker(self, end: int, kind: str) -> None:
        self.markers.append(Change(self._line.at, end, kind))
        self._line.enter(end)

    def _take_quote_marker(self) -> bool:
        if self._line.indent > 3 or self._line.first != ">":
            return False
        self._take_marker(self._line.at + 1, "quote_marker")
        self._line.margin += self._line.indent > 0
        return True

    def _continue_containers(self) -> int:
        for depth, container in enumerate(self._open):
            if container.is_quote:
                if not self._take_quote_marker():
                    return depth
            elif self._line.indent >= container.width:
                self._line.margin += container.width
            elif self._line.first:
                return depth
        return len(self._open)

    def _open_containers(self, depth: int) -> int:
        while depth < MAX_NESTING and self._line.first in marks.MARKER_STARTS:
            if not (container := self._container(depth)):
                break
            self._open, self._leaf = (*self._open[:depth], container), None
            depth += 1
        return depth

    def _container(self, depth: int) -> Container | None:
        margin, start = self._line.margin, self._line.start
        if self._take_quote_marker():
            return Container(start, ">")
        if self._line.indent < 4 and (footnote := self._line.match(marks.FOOTNOTE)):
            self._take_marker(footnote.end(), "footnote_marker")
            self._line.margin = self._line.column
            return Container(start, "", 4, footnote=footnote[1])
        if not (marker := self._list_marker(depth)):
            return None
        self._take_marker(marker.end(), "list_marker")
        self._line.margin += self._line.indent if self._line.first and self._line.indent <= 4 else 1
        width, task = self._line.margin - margin, self._line.match(marks.TASK)
        if task:
            self._take_marker(task.end(), "task_marker")
        return Container(start, marker[0], width, task=task[1] if task else "")

    def _list_marker(self, depth: int) -> re.Match[str] | None:
        marker = self._line.match(marks.LIST_MARKER)
        if not marker or self._line.match(marks.RULE):
            return None
        interrupts = self._paragraph is not None and depth == len(self._open)
        is_bare = not self._text[marker.end() : self._line.end].strip()
        # Outliners indent a sublist by any amount, where CommonMark stops at three columns.
        if self._paragraph and depth and not self._open[depth - 1].is_quote:
            return None if self._line.indent < 4 and is_bare and marker[0] != "-" else marker
        if self._line.indent > 3 or (interrupts and (is_bare or marker[1] not in (None, "1"))):
            return None
        return marker

    def _new_leaf(self, depth: int, kind: Kind, info: str = "") -> Leaf:
        self._open = self._open[:depth]
        leaf = Leaf(
            kind,
            self._open,
            self._line.start,
            self._line.at,
            self._line.end,
            self._after_blank,
            info,
        )
        self.leaves.append(leaf)
        self._leaf, self._after_blank = leaf, False
        return leaf

    def _add_text(self, depth: int) -> None:
        leaf, continues = self._leaf, depth == len(self._open)
        if leaf and self._continue_definition(leaf):
            leaf.end = self._line.end
        elif leaf and (leaf.kind is Kind.PARAGRAPH or (leaf.kind is Kind.TABLE and continues)):
            leaf.add(self._line.rest)
        elif self._line.indent >= 4:
            self._add_literal(self._new_leaf(depth, Kind.CODE), 4)
        else:
            self._new_leaf(depth, Kind.PARAGRAPH).add(self._line.rest)

    def _continue_definition(self, leaf: Leaf) -> bool:
        """Formatters move a long definition's address or title to a line of its own."""
        if leaf.kind is Kind.DEFINITION:
            return self._line.match(marks.TITLE) is not None
        if leaf.kind is not Kind.PARAGRAPH or len(leaf.lines) > 1:
            return False
        label = marks.LABEL.fullmatch(self._text, leaf.start, leaf.end)
        if not label or not (address := self._line.match(marks.ADDRESS)):
            return False
        leaf.kind, leaf.label, leaf.info = Kind.DEFINITION, label[1], address[1]
        return True

    def _open_marked_leaf(self, depth: int) -> bool:
        if self._line.indent > 3:
            return False
        if self._paragraph and depth == len(self._open) and self._retype(self._paragraph):
            return True
        if heading := self._line.match(marks.HEADING):
            self._heading(self._new_leaf(depth, Kind.HEADING, heading[1]), heading.end())
        elif fence := self._line.match(marks.FENCE):
            leaf = self._new_leaf(depth, Kind.CODE, fence[2])
            leaf.closer, leaf.indent = fence[1], self._line.indent
        elif self._line.match(marks.RULE):
            self._new_leaf(depth, Kind.RULE)
        elif self._opens_quote() and (callout := self._line.match(marks.CALLOUT)):
            self._new_leaf(depth, Kind.CALLOUT, callout[0]).add(Line(callout.end(), self._line.end))
        elif not self._paragraph and (definition := self._line.match(marks.DEFINITION)):
            self._new_leaf(depth, Kind.DEFINITION, definition[2]).label = definition[1]
        else:
            return self._open_span(depth)
        return True

    def _opens_quote(self) -> bool:
        inner = self._open[-1] if self._open else None
        return inner is not None and inner.is_quote and inner.line_start == self._line.start

    def _heading(self, leaf: Leaf, start: int) -> None:
        title = self._text[start : self._line.end].rstrip(" \t")
        if (bare := title.rstrip("#"))[-1:] in ("", " ", "\t"):
            title = bare
        leaf.lines.append(Line(start, start + len(title)))

    def _retype(self, paragraph: Leaf) -> bool:
        """Make a heading or a table of the paragraph, if this line says that it is one."""
        header = paragraph.lines[-1]
        if underline := self._line.match(marks.UNDERLINE):
            paragraph.kind, paragraph.info = Kind.HEADING, "#" if underline[1] else "##"
            paragraph.end = self._line.end
            return True
        row = self._line.rest
        if not is_delimiter_row(self._text, row):
            return False
        if len(cells_of(self._text, row)) != len(cells_of(self._text, header)):
            return False
        paragraph.lines.pop()
        paragraph.end = paragraph.lines[-1].end if paragraph.lines else paragraph.start
        table = self._new_leaf(len(self._open), Kind.TABLE)
        table.lines, table.start = [header, row], header.start
        table.line_start = max(paragraph.line_start, self._text.rfind("\n", 0, header.start) + 1)
        if not paragraph.lines:
            table.after_blank = self.leaves.pop(-2).after_blank
        return True

    def _open_span(self, depth: int) -> bool:
        """Open a comment or formula that starts a line; either may hold blank lines."""
        if not (opener := self._line.match(marks.SPAN_OPENER)):
            return False
        closer, kind = marks.SPANS[opener[0]]
        if kind is Kind.MATH and self._last_formula_end < opener.end():
            return False
        close = self._text.find(closer, opener.end(), self._line.end)
        if close >= 0 and self._text[close + len(closer) : self._line.end].strip():
            return False
        if self._paragraph and self._paragraph.leaves_open(self._text, opener[0]):
            return False
        leaf = self._new_leaf(depth, kind)
        leaf.closer = closer
        self._line.advance(opener.end())
        self._continue_span(leaf)
        return True

    def _continue_literal(self, leaf: Leaf) -> bool:
        """Give the line to code, a comment or a formula that is still open."""
        if leaf.kind in (Kind.COMMENT, Kind.MATH):
            self._continue_span(leaf)
        elif leaf.kind is not Kind.CODE:
            return False
        elif not leaf.closer:
            if self._line.indent < 4 and self._line.first:
                return False
            self._add_literal(leaf, 4)
        elif self._line.indent < 4 and self._closes_fence(leaf.closer):
            leaf.end, self._leaf = self._line.end, None
        else:
            self._add_literal(leaf, leaf.indent)
        return True

    def _closes_fence(self, fence: str) -> bool:
        line = self._text[self._line.at : self._line.end].rstrip()
        return line.startswith(fence) and not line.strip(fence[0])

    def _add_literal(self, leaf: Leaf, outdent: int) -> None:
        leaf.add(self._line.literal(outdent))

    def _continue_span(self, leaf: Leaf) -> None:
        close = self._text.find(leaf.closer, self._line.at, self._line.end)
        leaf.add(Line(self._line.at, self._line.end if close < 0 else close))
        if close >= 0:
            leaf.end, self._leaf = close + len(leaf.closer), None
            self._line.advance(leaf.end)
            if self._line.first:
                self._new_leaf(len(self._open), Kind.PARAGRAPH).add(self._line.rest)
                self.leaves[-1].line_start = leaf.line_start
