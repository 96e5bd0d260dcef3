"""Links that show a file. Only the caption of a framed one is text that a reader sees."""

import re
from collections.abc import Iterator

from corpus.convert.wikitext.marks import BREAK, event
from corpus.convert.wikitext.scanner.state import Match, Scan

# Of three closing brackets, the first ends a web link in the caption.
_BRACKETS = re.compile(rb"(\[\[)(?!\[)|\]\](?:\](?!\]))?")
_SEPARATOR = re.compile(rb"\||\[\[|-\{[^{}]*+\}-")
_OPEN, _CLOSE = event("quote", "[!figure]") + event("title"), event("/quote")


def file_link(scan: Scan, match: Match, is_image: bool) -> int:
    start = match.start()
    if not (closer := scan.closer(_BRACKETS, start, match.endpos)):
        return start + 2
    end, kind = closer.end(), "image_link" if is_image else "file_link"
    caption = _caption(scan, match.end("target") + 1, end - 2) if match["pipe"] else None
    if caption is None or "captions" in scan.settings.without:
        scan.edits.append((start, end, kind, b"", ""))
        return end
    first, last = caption
    text, opening, closing = (b" ", BREAK, BREAK) if scan.is_flat else (b"\n", _OPEN, _CLOSE)
    scan.edits.append((start, first, kind, text, opening))
    scan.inside(first, last)
    scan.edits.append((last, end, kind, text, closing))
    return end


def _caption(scan: Scan, start: int, end: int) -> tuple[int, int] | None:
    """Find the last part that is not an option, if the image has a frame to show it in."""
    caption, is_framed = None, False
    for first, last in _parts(scan, start, end):
        opening = scan.text[first : min(last, first + 200)].strip()
        if scan.settings.frame_option.fullmatch(opening):
            is_framed = True
        elif opening and not scan.settings.image_option.fullmatch(opening):
            caption = first, last
    return caption if is_framed else None


def _parts(scan: Scan, start: int, end: int) -> Iterator[tuple[int, int]]:
    position = start
    while found := _SEPARATOR.search(scan.text, position, end):
        position = found.end()
        if found[0] == b"|":
            yield start, found.start()
            start = position
        elif found[0] == b"[[" and (closer := scan.closer(_BRACKETS, found.start(), end)):
            position = closer.end()
    yield start, end
