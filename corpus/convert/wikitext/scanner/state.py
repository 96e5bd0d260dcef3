"""What a scan has found so far, and where it stands."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from corpus.convert.edits import Edit
from corpus.convert.wikitext.entities import ENTITY
from corpus.convert.wikitext.marks import Atoms, Note
from corpus.convert.wikitext.settings import Settings

Match = re.Match[bytes]
Handler = Callable[["Scan", Match], int]

DEEPEST = 20

# Each alternative opens with a literal byte, which lets `re` skip plain text at full speed.
_INLINE = rb"""
      \[ (?: \[ (?P<target>[^\[\]{}<>|\n]++)
                (?: \]\] | (?P<pipe>\|) (?: (?P<plain>[^\[\]\n'&<\xf7\xf8{_]++) \]\] )? )
           | (?=[A-Za-z]{2,9}:|//|\xf7\x80\xf9) )
    | ''+
    | %b
    | < (?P<closes>/?) (?P<tag>[A-Za-z][A-Za-z\d]*+) (?P<attributes>[\s/][^<>]*+)? >
    | \|\| | !! | __ | -\{
    | \xf7[\x80-\x89]+\xf9 | \xf8[\x80-\x89]+\xf9
    """ % ENTITY.replace("#", r"\#").encode()
# Where lines are joined every newline is a token, and elsewhere only one before block markup.
_FLAT_TOKEN = re.compile(rb"\n |" + _INLINE, re.VERBOSE)
_TOKEN = re.compile(rb"\n (?=[-*#:;=\ \t{|!]) |" + _INLINE, re.VERBOSE)


@dataclass(slots=True)
class Table:
    start: int
    first_edit: int
    is_closed: bool
    """Whether its end is marked; one that is not ends where ordinary text resumes."""
    is_wikitext: bool
    in_row: bool = False
    in_header_line: bool = False


class Scan:
    def __init__(
        self, text: bytes, settings: Settings, atoms: Atoms, handlers: Mapping[int, Handler]
    ) -> None:
        self.text = text
        self.settings = settings
        self.atoms = atoms
        self._handlers = handlers

        self.edits: list[Edit] = []
        self.links: list[tuple[int, int, bytes]] = []
        """The indexes of the edits that open and close each link, and its target as written."""
        self.categories: list[bytes] = []
        self.notes: list[tuple[int, Note]] = []
        self.headings: list[tuple[int, int, int]] = []
        """Each heading's level, and the indexes of the edits that open and close it."""

        self.depth = 0
        """How many labels, captions and headings it is inside."""
        self.in_link = False
        self.infoboxes = 0
        self.tables: list[Table] = []
        self.wikitables = 0
        self.html_lists: list[str] = []

        self.table_ends: dict[int, bool] | None = None
        self.last_orphan_end = -1
        self.apostrophe = self.quotes_read_to = -1
        self._closers: dict[int, Match | None] = {}

    @property
    def is_flat(self) -> bool:
        """Whether all that is met must stay on the current line of prose."""
        return bool(self.depth or self.tables or self.infoboxes)

    def run(self, position: int, end: int) -> None:
        text, handlers = self.text, self._handlers
        search, search_flat = _TOKEN.search, _FLAT_TOKEN.search
        while match := (search_flat if self.tables or self.infoboxes or self.depth else search)(
            text, position, end
        ):
            position = handlers[text[match.start()]](self, match)

    def inside(self, start: int, end: int) -> None:
        """Scan the text that some markup encloses."""
        if self.depth >= DEEPEST:
            self.edits.append((start, end, "too_deep", b"", ""))
            return
        self.depth += 1
        self.run(start, end)
        self.depth -= 1

    def drop_since(self, first_edit: int, start: int, end: int, kind: str) -> None:
        """Take back the latest edits, and drop all that they were in."""
        del self.edits[first_edit:]
        for found in (self.links, self.notes):
            while found and found[-1][0] >= first_edit:
                found.pop()
        while self.headings and self.headings[-1][1] >= first_edit:
            self.headings.pop()
        self.edits.append((start, end, kind, b"\n", ""))

    def closer(self, brackets: re.Pattern[bytes], start: int, end: int) -> Match | None:
        """Find what closes the bracket at `start`, where group 1 of `brackets` opens one.

        Every bracket that the search passes is remembered, so no text is searched twice.
        """
        if start not in self._closers:
            opened = []
            for bracket in brackets.finditer(self.text, start):
                if bracket[1]:
                    opened.append(bracket.start())
                    self._closers[bracket.start()] = None
                    continue
                self._closers[opened.pop()] = bracket
                if not opened:
                    break
        found = self._closers.get(start)
        return found if found and found.end() <= end else None
