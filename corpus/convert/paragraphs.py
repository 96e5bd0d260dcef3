"""What Markdown and plain text share: where long text is cut, and which line ends are meant."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

CHUNK_CHARACTERS = 2000
LONG_BLOCK_CHARACTERS = 10_000
"""A paragraph or list stays whole up to this length, since cutting it costs search quality."""

# In order of preference: a sentence's end, a line's end, a word's end. A letter follows each, so
# that the next piece cannot start with a block's marker.
_BREAKS = [
    re.compile(rf"{end}(?=[^\W\d_])")
    for end in (r"(?:[.!?।][\"”’)]?\s{1,4}|[。！？]\s{0,4})", r"\n", r" ")
]
_TRIES = 20
_WRAPPED_WIDTHS = range(50, 131)
_FIRST_UNSPACED_SCRIPT = "\u2e80"


def cuts_within(
    text: str, start: int, end: int, is_whole: Callable[[str], bool] = bool
) -> Iterator[int]:
    """Yield places at which to cut a very long paragraph, into `is_whole` pieces if possible."""
    if end - start <= LONG_BLOCK_CHARACTERS:
        return
    while end - start > 2 * CHUNK_CHARACTERS:
        low, high = start + CHUNK_CHARACTERS, min(end, start + LONG_BLOCK_CHARACTERS)
        places = (match.end() for kind in _BREAKS for match in kind.finditer(text, low, high))
        tried = islice(places, _TRIES)
        start = next((place for place in tried if is_whole(text[start:place])), high)
        if start < end:
            yield start


def line_end(line: str) -> str:
    """Return the Markdown for the end of a line inside a paragraph.

    Most notes mean each line end, as Obsidian shows them, but some were wrapped by an editor. A
    line that is about as long as editors wrap at runs on; any other ends in a break.
    """
    is_wrapped = len(line) in _WRAPPED_WIDTHS and line[-1] < _FIRST_UNSPACED_SCRIPT
    return "\n" if is_wrapped else "  \n"
