"""Tables, in wikitext or HTML. A row becomes a line, with `; ` between its cells."""

import re

from corpus.convert.whitespace import CELL_BREAK
from corpus.convert.wikitext.marks import event
from corpus.convert.wikitext.scanner.state import Match, Scan, Table

_LINE = re.compile(
    rb"[ \t]*+(?:(?P<open>:*+[ \t]*+\{\|[^\n]*+)|(?P<close>\|\})|(?P<row>\|-[^\n]*+)"
    rb"|(?P<caption>\|\+)|(?P<cell>[|!]))"
)
_EDGE = re.compile(rb"^[ \t:]*+(?:(\{\|)|\|\})", re.MULTILINE)
_CELL_FOLLOWS = re.compile(rb"\n[ \t]*+[|!]")
_TEXT_RESUMES = re.compile(rb"\n(?:=|[ \t\r]*+\n[ \t]*+[^\s|!])")
_ATTRIBUTES = re.compile(rb"[^|\n]{0,1000}+\|(?!\|)")
_NOT_ATTRIBUTES = re.compile(rb"\[\[|!!|-\{")
# The pipe after them is often inside a template, such as {{yes}}.
_BARE_ATTRIBUTES = re.compile(
    rb"(?:[ \t]*+(?:style|class|(?:col|row)span|v?align|bgcolor|width|scope|data-sort-value)"
    rb"""[ \t]*+=[ \t]*+(?:"[^"\n|]*+"|[^\s|\xf7\xf8]++))+"""
)
# All that shows of a table which templates both open and close.
_STRAY_CELL = re.compile(rb"\|(?=[ \t]*+\n)|[|!]%b[ \t]*+\|[ \t]*+" % _BARE_ATTRIBUTES.pattern)
_SPAN = re.compile(rb"""(col|row)span\s*+=\s*+["']?(\d{1,3})""", re.IGNORECASE)
_ROW, _CELL, _HEADER = event("row"), event("cell"), event("header")


def line(scan: Scan, border: int, start: int) -> int | None:
    """Read a line's table markup, if it has any."""
    if not (match := _LINE.match(scan.text, start)):
        return None
    part, end = match.lastgroup, match.end()
    if part == "open":
        open_table(scan, border, end, is_closed=_ends(scan).get(start, False))
        return end
    if not scan.wikitables and not _open_orphan(scan, border, match):
        if part == "cell" and (stray := _STRAY_CELL.match(scan.text, start)):
            end = stray.end()
        elif part not in ("row", "close") or scan.text[end : end + 1].strip():
            return None
        scan.edits.append((start, end, "table_markup", b"", ""))
    elif part == "close":
        while not close_table(scan, border, end).is_wikitext:
            border = end
    elif part == "row":
        row(scan, border, end)
    else:
        scan.tables[-1].in_header_line = scan.text[end - 1] == ord("!")
        return _wikitext_cell(scan, border, end, len(scan.text), is_caption=part == "caption")
    return end


def next_cell(scan: Scan, match: Match) -> int:
    """Handle `||`, and in a line of headers `!!`."""
    table = scan.tables[-1] if scan.tables and not scan.depth else None
    if table and table.is_wikitext and (match[0] == b"||" or table.in_header_line):
        return _wikitext_cell(scan, *match.span(), match.endpos)
    return match.end()


def open_table(scan: Scan, start: int, end: int, is_closed: bool, is_wikitext: bool = True) -> None:
    scan.tables.append(Table(start, len(scan.edits), is_closed, is_wikitext))
    scan.wikitables += is_wikitext
    scan.edits.append((start, end, "table_markup", b"\n", event("table")))


def close_table(scan: Scan, start: int, end: int) -> Table:
    table = scan.tables.pop()
    scan.wikitables -= table.is_wikitext
    if "tables" in scan.settings.without:
        scan.drop_since(table.first_edit, table.start, end, "table")
    else:
        scan.edits.append((start, end, "table_markup", b"\n", event("/table")))
    return table


def close_all(scan: Scan, place: int) -> None:
    while scan.tables:
        close_table(scan, place, place)


def close_if_abandoned(scan: Scan, border: int) -> None:
    """End a table that a template was meant to close, so that it does not swallow the page."""
    while scan.tables and not scan.tables[-1].is_closed and _TEXT_RESUMES.match(scan.text, border):
        close_table(scan, border, border)


def row(scan: Scan, start: int, end: int) -> None:
    scan.tables[-1].in_row = False
    scan.edits.append((start, end, "table_markup", b"", ""))


def cell(scan: Scan, start: int, end: int, attributes: bytes, is_header: bool) -> None:
    table = scan.tables[-1]
    mark = _HEADER if is_header else _CELL
    if attributes and (spans := {axis.lower(): int(n) for axis, n in _SPAN.findall(attributes)}):
        size = f"{spans.get(b'col', 1)} {spans.get(b'row', 1)}"
        mark = event("header" if is_header else "cell", size)
    if table.in_row:
        scan.edits.append((start, end, "table_markup", CELL_BREAK, mark))
    else:
        scan.edits.append((start, end, "table_markup", b"\n", _ROW + mark))
        table.in_row = True


def caption(scan: Scan, start: int, end: int) -> None:
    scan.tables[-1].in_row = False
    scan.edits.append((start, end, "table_markup", b"\n", event("caption")))


def _wikitext_cell(scan: Scan, start: int, end: int, limit: int, is_caption: bool = False) -> int:
    found = _ATTRIBUTES.match(scan.text, end, limit)
    if not found or _NOT_ATTRIBUTES.search(found[0]):
        found = _BARE_ATTRIBUTES.match(scan.text, end, limit)
    attributes = found[0] if found else b""
    end += len(attributes)
    if is_caption:
        caption(scan, start, end)
    else:
        cell(scan, start, end, attributes, scan.tables[-1].in_header_line)
    return end


def _open_orphan(scan: Scan, border: int, match: Match) -> bool:
    """Open the table that a template opened, if the lines that follow show that there is one."""
    if match.lastgroup == "close" or scan.infoboxes:
        return False
    _ends(scan)
    is_closed = match.start() < scan.last_orphan_end
    if is_closed or (match.lastgroup == "row" and _CELL_FOLLOWS.match(scan.text, match.end())):
        open_table(scan, border, border, is_closed)
        return True
    return False


def _ends(scan: Scan) -> dict[int, bool]:
    """Say, for the line that opens each table, whether another closes it."""
    if scan.table_ends is None:
        scan.table_ends, opened = {}, []
        for edge in _EDGE.finditer(scan.text):
            if edge[1]:
                opened.append(edge.start())
            elif opened:
                scan.table_ends[opened.pop()] = True
            else:
                scan.last_orphan_end = edge.start()
    return scan.table_ends
