"""HTML in a note. Layout tags go and their text stays; a tag that we do not know is text."""

import re

from corpus.convert import dialect
from corpus.convert.markdown.links import address_of
from corpus.convert.markdown.structure import Change, Piece, dropped
from corpus.convert.whitespace import CELL_BREAK, ITEM_BREAK

TAG = re.compile(
    r"""<(/?)([a-zA-Z][a-zA-Z0-9]*+)((?:\s++[\w:.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|"""
    r"""[^\s"'<>]++))?)*+)\s*+/?>"""
)
_ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
_IN_DIALECT = {"sup", "sub", "mark", "u", "small", "kbd", "ins"}
_INLINE = set(
    "abbr b big cite code del em font i q rb ruby s span strike strong tt var wbr".split()  # noqa: SIM905
)
_LINE_BREAKING = set(
    """blockquote br caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li
    ol p picture pre section source summary table tbody tfoot thead tr ul""".split()  # noqa: SIM905
)
_CELLS = {"td", "th"}
# The brackets for a browser without ruby, which `rt` supplies here.
_FALLBACK = re.compile("[()（）]</rp>")


class Tags:
    """Converts the tags of one paragraph, so that each that reaches the page is closed in it."""

    def __init__(self, is_cell: bool) -> None:
        self._break = ITEM_BREAK if is_cell else b"\n"
        self._unclosed: dict[str, list[Piece]] = {}

    def piece(self, match: re.Match[str]) -> Piece | None:
        start, end = match.span()
        name, is_closing = match[2].lower(), bool(match[1])
        if name in _IN_DIALECT:
            return self._paired(start, end, name, is_closing)
        if name == "img":
            return _image(match)
        if name in _INLINE or name == "a":
            return dropped(start, end, "html_tag")
        if name in _CELLS:
            return Piece(start, end, " ", (Change(start, end, "html_tag", CELL_BREAK),))
        if name == "rt":
            bracket = ")" if is_closing else "("
            return Piece(start, end, bracket, (Change(start, end, "html_tag", bracket.encode()),))
        if name == "rp":
            fallback = None if is_closing else _FALLBACK.match(match.string, end, match.endpos)
            return dropped(start, fallback.end() if fallback else end, "html_tag")
        if name in _LINE_BREAKING:
            markdown = "<br>" if name == "br" else "  \n"
            return Piece(start, end, markdown, (Change(start, end, "html_tag", self._break),))
        return None

    def _paired(self, start: int, end: int, name: str, is_closing: bool) -> Piece:
        piece, unclosed = dropped(start, end, "html_tag"), self._unclosed.setdefault(name, [])
        if not is_closing:
            unclosed.append(piece)
        elif unclosed:
            opening = unclosed.pop()
            opening.markdown, piece.markdown = f"<{name}>", f"</{name}>"
            if name == "sup":  # Or 10<sup>6</sup> would read 106.
                opening.changes = (Change(opening.start, opening.end, "html_tag", b"^"),)
        return piece


def attribute(tag: re.Match[str], name: str) -> str:
    for found in _ATTRIBUTE.finditer(tag[3]):
        if found[1].lower() == name:
            return found[2] or found[3] or found[4] or ""
    return ""


def _image(match: re.Match[str]) -> Piece:
    address = address_of(attribute(match, "src"), is_image=True)
    alt = dialect.escape_inline(" ".join(attribute(match, "alt").split()))
    piece = dropped(*match.span(), "image")
    if address.destination:
        piece.markdown, piece.links = f"![{alt}]({address.destination})", address.links
    return piece
