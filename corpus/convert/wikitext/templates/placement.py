"""How a node stands in its line, which decides whether dropping it damages a sentence."""

import re
from collections.abc import Sequence
from functools import cached_property

from corpus.convert.edits import Edit
from corpus.convert.wikitext import tree

# By the first byte of the closing one.
_BRACKETS = {b")": (b"(", b")"), b"\xef": ("（".encode(), "）".encode())}
_SPACES = re.compile(rb"[ \t]*+")
_REST_OF_LINE = re.compile(rb"[ \t\r]*+\n")
# Links to files, categories and other languages, behaviour switches and tags are not text.
_LINE_WITHOUT_TEXT = re.compile(
    rb"^(?:[ \t\r\xff]++|\[\[[^\[\]:|\n]{1,30}:[^\[\]\n]*+\]\]|__[A-Z]++__|<[^<>\n]*+>)+$",
    re.MULTILINE,
)


class Lines:
    """The lines of a range. Only a whole chunk's first and last are known to end where it does."""

    def __init__(
        self, source: bytes, nodes: Sequence[tree.Node], start: int, end: int, is_whole: bool
    ) -> None:
        self._source, self._nodes = source, nodes
        self._start, self._end = start, end
        self._is_whole = is_whole

    def opens_line(self, node: tree.Node) -> bool:
        if node.start == self._start:
            return self._is_whole
        return self._source[node.start - 1] == ord("\n")

    def is_block(self, node: tree.Node) -> bool:
        """Say whether a node has no text beside it, or is laid out over lines of its own."""
        if self.opens_line(node):
            if self._source.startswith(b"\n", node.end, self._end):
                return True
            if self._source.count(b"\n", node.start, node.end) > 1:
                return True
        return node.start in self._without_text

    def dropping(self, node: tree.Node, kind: str, marker: bytes, name: str) -> list[Edit]:
        """Drop a node, and with it what would be left as a scar."""
        source, start, end = self._source, node.start, node.end
        if brackets := _BRACKETS.get(source[end : min(end + 1, self._end)]):
            opening, closing = brackets
            if source.endswith(opening, self._start, start) and source.startswith(closing, end):
                return [
                    (start - len(opening), start, "empty_brackets", b"", ""),
                    (start, end, kind, marker, name),
                    (end, end + len(closing), "empty_brackets", b"", ""),
                ]
        # Spaces that were left to open the line would make it preformatted.
        if (
            not marker
            and self.opens_line(node)
            and (spaces := _SPACES.match(source, end, self._end))
        ):
            end = spaces.end()
        return [(start, end, kind, marker, name)]

    def comment_range(self, node: tree.Node, edits: Sequence[Edit]) -> tuple[int, int]:
        """A comment alone on its line takes the line with it, so as to break no paragraph."""
        if rest := _REST_OF_LINE.match(self._source, node.end, self._end):
            floor = edits[-1][1] if edits else self._start
            start = floor + len(self._source[floor : node.start].rstrip(b" \t"))
            if start > self._start and self._source[start - 1] == ord("\n"):
                return start, rest.end()
        return node.start, node.end

    @cached_property
    def _without_text(self) -> set[int]:
        outline = tree.masked(self._source, self._nodes, self._start, self._end, b" ")
        starts: set[int] = set()
        for line in _LINE_WITHOUT_TEXT.finditer(outline):
            first, last = line.span()
            if self._is_whole or (first > 0 and last < len(outline)):
                nodes = tree.within(self._nodes, self._start + first, self._start + last)
                starts.update(node.start for node in nodes)
        return starts
