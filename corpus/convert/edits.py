"""Lists of edits to UTF-8 text, and how the edits of successive stages become one account."""

from collections.abc import Iterable, Sequence
from sys import maxsize

from corpus.convert.result import Loss, Mode

Edit = tuple[int, int, str, bytes, str]
"""Start, end, kind of loss, replacement, and a template's name or "".

A list of them is sorted and has no overlaps. They are plain tuples because an article has a
thousand, and a named tuple takes ten times as long to make.
"""

WHITESPACE = "whitespace_run"
_NO_MORE: Edit = (maxsize, maxsize, "", b"", "")


def apply(source: bytes, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> bytes:
    """Return a range of the source, by default all of it, with the edits made."""
    pieces = []
    for first, last, _, text, _ in edits:
        pieces.append(source[start:first])
        pieces.append(text)
        start = last
    pieces.append(source[start:end])
    return b"".join(pieces)


def compose(earlier: Sequence[Edit], later: Iterable[Edit]) -> list[Edit]:
    """Merge edits of a source with edits of the result into edits of the source.

    Each earlier edit keeps its range and kind. A later edit is cut where it meets one, and the
    part that falls inside changes that edit's replacement.
    """
    merged: list[Edit] = []
    pending = iter(later)
    start, end, kind, text, _ = next(pending, _NO_MORE)
    shift = 0
    for edit in earlier:
        low = edit[0] - shift
        high = low + len(edit[3])
        while end <= low:
            merged.append((start + shift, end + shift, kind, text, ""))
            start, end, kind, text, _ = next(pending, _NO_MORE)
        if start < low:
            merged.append((start + shift, low + shift, kind, text, ""))
            start, text = low, b""
        if start < high:
            written, kept = edit[3], 0
            pieces: list[bytes] = []
            while start < high:
                pieces += written[kept : start - low], text
                kept = end - low
                if end > high:
                    start, text = high, b""
                else:
                    start, end, kind, text, _ = next(pending, _NO_MORE)
            edit = (edit[0], edit[1], edit[2], b"".join(pieces) + written[kept:], edit[4])
        merged.append(edit)
        shift = edit[1] - high
    while start != maxsize:
        merged.append((start + shift, end + shift, kind, text, ""))
        start, end, kind, text, _ = next(pending, _NO_MORE)
    return merged


def as_losses(edits: Iterable[Edit]) -> tuple[Loss, ...]:
    drop, transform, normalize = Mode.DROP.value, Mode.TRANSFORM.value, Mode.NORMALIZE.value
    make = tuple.__new__  # Twice as fast as calling the class.
    losses = []
    for start, end, kind, text, name in edits:
        mode = normalize if kind == WHITESPACE else transform if text else drop
        losses.append(make(Loss, (start, end, kind, mode, text.decode() if text else "", name)))
    return tuple(losses)
