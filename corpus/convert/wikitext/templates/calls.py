"""A template call and its arguments, which are expanded only when they are asked for."""

from collections.abc import Callable, Sequence

from corpus.convert.edits import Edit, apply
from corpus.convert.wikitext import tree

Part = tuple[int, bytes]
"""Where a piece of source starts, and its bytes with filler in place of the nodes in it."""
Expand = Callable[[bytes, Sequence[tree.Node], int, int], list[Edit]]

# Each failed search reads the whole result, so their number is bounded to keep time linear.
_MOST_MISSES = 8
# As numbers, because `in` finds a number in bytes several times faster than it finds bytes.
_OPEN_BRACKET, _OPEN_BRACE, _FILLER = b"[{" + tree.FILLER


class UnknownTextError(Exception):
    """What a call would give cannot be known, so it must not be guessed."""


class Parts:
    """A construct whose text is made from parts of its own source."""

    def __init__(self, source: bytes, nodes: Sequence[tree.Node], expand: Expand) -> None:
        self._source = source
        self._nodes = nodes
        self._expand = expand
        self.is_traced = True
        """Whether `edits` may be called. If not, plain parts need not be remembered."""
        self._used: dict[Part, tuple[bytes, Sequence[Edit]]] = {}

    def text(self, part: Part) -> bytes:
        """Return a part's expanded wikitext."""
        if known := self._used.get(part):
            return known[0]
        start, text = part
        edits: Sequence[Edit] = ()
        if self._nodes and (nodes := tree.within(self._nodes, start, end := start + len(text))):
            edits = self._expand(self._source, nodes, start, end)
            text = apply(self._source, edits, start, end)
        self._used[part] = text, edits
        return text

    def trimmed(self, part: Part) -> bytes:
        start, outline = part
        inner = outline.strip()
        if not self.is_traced and not self._nodes:
            return inner
        return inner and self.text((start + outline.find(inner[0]), inner)).strip()

    def edits(self, node: tree.Node, result: bytes, kind: str, name: str) -> list[Edit]:
        """Turn the construct into `result`, keeping in place the parts that it quotes in order.

        So a quotation's words still map to their own bytes, and a hole or a reference in an
        argument has a loss of its own.
        """
        edits: list[Edit] = []
        start, written, misses = node.start, 0, 0
        for (first, outline), (text, inner) in sorted(self._used.items()):
            if not text or first < start or misses == _MOST_MISSES:
                continue
            if (found := result.find(text, written)) < 0:
                misses += 1
                continue
            edits.append((start, first, kind, result[written:found], name))
            edits += inner
            start, written = first + len(outline), found + len(text)
        edits.append((start, node.end, kind, result[written:], name))
        return edits


class Call(Parts):
    """What stands between a template's or a parameter's braces, split at its pipes."""

    def __init__(self, source: bytes, node: tree.Node, expand: Expand) -> None:
        super().__init__(source, node.children, expand)
        braces = 3 if node.kind is tree.PARAMETER else 2
        start = node.start + braces
        head, *pieces = _split(tree.masked(source, node.children, start, node.end - braces, b" "))
        self.head = start, head
        self.wildcard = b""
        """What the `*` in its rule's name stood for."""
        self._pieces = pieces
        self._arguments: dict[bytes, Part] | None = None
        self.numbered: set[bytes] = set()
        """The arguments that were given by position. MediaWiki does not trim these."""

    def parts(self) -> list[Part]:
        """Return all that follows the first pipe, for a function that reads it its own way."""
        parts, start = [], self.head[0] + len(self.head[1]) + 1
        for piece in self._pieces:
            parts.append((start, piece))
            start += len(piece) + 1
        return parts

    def arguments(self) -> dict[bytes, Part]:
        """Return the values by name or number. The last of a name counts."""
        if self._arguments is None:
            self._arguments = arguments = {}
            start = self.head[0] + len(self.head[1]) + 1
            for piece in self._pieces:
                name, equals, value = piece.partition(b"=")
                if not equals or (_OPEN_BRACKET in name and b"[[" in name):
                    name = b"%d" % (len(self.numbered) + 1)
                    self.numbered.add(name)
                    arguments[name] = start, piece
                else:
                    key = self.trimmed((start, name)) if _FILLER in name else name.strip()
                    arguments[key] = start + len(name) + 1, value
                start += len(piece) + 1
        return self._arguments

    def value(self, name: bytes) -> bytes | None:
        if (part := self.arguments().get(name)) is None:
            return None
        return self.text(part) if name in self.numbered else self.trimmed(part)


def name_and_value(part: Part) -> tuple[Part, Part | None]:
    """Split a part at its equals sign, if it has one of its own."""
    start, outline = part
    name, equals, value = outline.partition(b"=")
    if not equals or (_OPEN_BRACKET in name and b"[[" in name):
        return part, None
    return (start, name), (start + len(name) + 1, value)


def _split(outline: bytes) -> list[bytes]:
    """Split at the pipes that are outside links and variants."""
    pieces = outline.split(b"|")
    if _OPEN_BRACKET not in outline and _OPEN_BRACE not in outline:
        return pieces
    groups: list[list[bytes]] = []
    depth = 0
    for piece in pieces:
        if not depth:
            groups.append([])
        groups[-1].append(piece)
        if depth or _OPEN_BRACKET in piece or _OPEN_BRACE in piece:
            depth += piece.count(b"[[") + piece.count(b"-{")
            depth = max(0, depth - piece.count(b"]]") - piece.count(b"}-"))
    return [b"|".join(group) for group in groups]
