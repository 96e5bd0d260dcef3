"""A template call and its arguments, which are expanded only when they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from corpus.convert.edits import Edit, apply
from corpus.convert.wikitext import tree

Span = tuple[int, int]
Expand = Callable[[bytes, Sequence[tree.Node], int, int], list[Edit]]

# Each failed search reads the whole result, so their number is bounded to keep time linear.
_MOST_MISSES = 8


class UnknownTextError(Exception):
    """What a call would give cannot be known, so it must not be guessed."""


class Parts:
    """A construct whose text is made from ranges of its own source."""

    def __init__(self, source: bytes, nodes: Sequence[tree.Node], expand: Expand) -> None:
        self.source = source
        self._nodes = nodes
        self._expand = expand
        self._used: dict[Span, tuple[bytes, Sequence[Edit]]] = {}

    def text(self, span: Span) -> bytes:
        """Return the expanded wikitext of a range."""
        if span not in self._used:
            start, end = span
            if self._nodes and (nodes := tree.within(self._nodes, start, end)):
                edits = self._expand(self.source, nodes, start, end)
                self._used[span] = apply(self.source, edits, start, end), edits
            else:
                self._used[span] = self.source[start:end], ()
        return self._used[span][0]

    def edits(self, start: int, end: int, result: bytes, kind: str, name: str) -> list[Edit]:
        """Turn the construct into `result`, keeping in place the ranges that it quotes in order.

        So a quotation's words still map to their own bytes, and a hole or a reference in an
        argument has a loss of its own.
        """
        edits: list[Edit] = []
        written = misses = 0
        for (first, last), (text, inner) in sorted(self._used.items()):
            if not text or first < start or misses == _MOST_MISSES:
                continue
            if (found := result.find(text, written)) < 0:
                misses += 1
                continue
            edits.append((start, first, kind, result[written:found], name))
            edits += inner
            start, written = last, found + len(text)
        edits.append((start, end, kind, result[written:], name))
        return edits


class Call(Parts):
    """What stands between a template's or a parameter's braces, split at its pipes."""

    def __init__(self, source: bytes, node: tree.Node, expand: Expand) -> None:
        super().__init__(source, node.children, expand)
        braces = 3 if node.kind is tree.PARAMETER else 2
        self._start = node.start + braces
        self._outline = tree.masked(source, node.children, self._start, node.end - braces, b" ")
        self.head, *self.parts = self._split()
        self.wildcard = b""
        """What the `*` in its rule's name stood for."""

    def trimmed(self, span: Span) -> bytes:
        start, end = span
        outline = self._outline[start - self._start : end - self._start]
        end = start + len(outline.rstrip())
        return self.text((end - len(outline.strip()), end)).strip()

    def named(self, span: Span) -> tuple[Span, Span] | None:
        """Split a part into its name and value, if it has an equals sign of its own."""
        start, end = span
        sign = self._outline.find(b"=", start - self._start, end - self._start)
        if sign < 0 or self._outline.find(b"[[", start - self._start, sign) >= 0:
            return None
        return (start, self._start + sign), (self._start + sign + 1, end)

    @cached_property
    def arguments(self) -> dict[bytes, tuple[Span, bool]]:
        """Each argument's range, and whether it was given by name. The last of a name counts."""
        arguments = {}
        count, outline, offset = 0, self._outline, self._start
        for start, end in self.parts:
            name, equals, _ = outline[start - offset : end - offset].partition(b"=")
            if not equals or b"[[" in name:
                count += 1
                arguments[b"%d" % count] = (start, end), False
                continue
            sign = start + len(name)
            name = self.trimmed((start, sign)) if tree.FILLER in name else name.strip()
            arguments[name] = (sign + 1, end), True
        return arguments

    def value(self, name: bytes) -> bytes | None:
        """Return an argument as MediaWiki passes it: trimmed only if it was given by name."""
        if (argument := self.arguments.get(name)) is None:
            return None
        span, is_named = argument
        return self.trimmed(span) if is_named else self.text(span)

    def _split(self) -> Iterator[Span]:
        outline = self._outline
        has_brackets = b"[[" in outline or b"-{" in outline
        start = position = self._start
        depth = 0
        for part in outline.split(b"|"):
            position += len(part) + 1
            if has_brackets:
                depth += part.count(b"[[") + part.count(b"-{")
                depth = max(0, depth - part.count(b"]]") - part.count(b"}-"))
            if not depth:
                yield start, position - 1
                start = position
        if depth:
            yield start, position - 1
