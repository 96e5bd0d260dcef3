"""The private signs by which one stage speaks to the next.

None can be forged by a page: those in wikitext are bytes that UTF-8 never holds, and those in
draft Markdown are lone surrogates.
"""

import re
from functools import lru_cache
from typing import NamedTuple

# In draft Markdown.
ITALIC, BOLD, STRUCK, CODE = "\ud800", "\ud801", "\ud802", "\ud803"
OPEN, CLOSE = "\ud804", "\ud805"
"""Around finished Markdown, such as a link, that neighbouring text must not run into."""
EVENT = "\ud806"
BREAK = "<br>"


@lru_cache(maxsize=256)
def event(name: str, detail: object = "") -> str:
    """Mark a change of block. `layout.blocks` lists the names."""
    return f"{EVENT}{name} {detail}{EVENT}"


def finished(markdown: str) -> str:
    return f"{OPEN}{markdown}{CLOSE}"


class Atom(NamedTuple):
    """Something that is converted already, and that later stages must not look into."""

    text: bytes = b""
    mark: str = ""
    inline_mark: str = ""
    """For a block, the mark to use where there can be none: in a cell, a label or a footnote."""
    fields: int = 0
    """1 where an infobox opens, and -1 where it closes."""


class Note(NamedTuple):
    """A reference. Its wikitext is converted only if Markdown is wanted."""

    attributes: bytes
    content: bytes


# In expanded wikitext, an atom stands as a marker, whose first byte says whether it has prose.
SILENT, SPOKEN, MARKER_END = b"\xf7", b"\xf8", b"\xf9"
MARKER = re.compile(rb"[\xf7\xf8][\x80-\x89]+\xf9")
# Digits are moved out of ASCII so that no template can take a marker for a number.
_HIDDEN_DIGITS = bytes.maketrans(b"0123456789", bytes(range(0x80, 0x8A)))


GAP = b"\xf7\x80\xf9"
"""The marker of what is not known inside a `Template:` page. It matters only where it shows."""
_EMPTY = Atom()


class Atoms(dict[bytes, Atom | Note]):
    """A chunk's atoms, by their markers."""

    def __init__(self) -> None:
        self[GAP] = _EMPTY

    def add(self, atom: Atom | Note, lead: bytes = SPOKEN) -> bytes:
        marker = lead + (b"%d\xf9" % len(self)).translate(_HIDDEN_DIGITS)
        self[marker] = atom
        return marker


def readable(text: bytes) -> str:
    """Decode expanded wikitext, less its markers."""
    return text.decode(errors="ignore")
