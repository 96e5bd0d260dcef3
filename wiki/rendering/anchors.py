"""The ids of headings, and the links that lead to them.

Wikis write `#Early_life`, Obsidian `#Early life` and GitHub `#early-life`. Headings and links pass
through one function, so all three arrive. No anchor holds `_` or `:`, which leaves those to the
ids of footnotes and of the page around the body.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from wiki.slugs import slug_of_url

_PASSAGE = re.compile(r"passage-\d+")


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str


def anchor(text: str) -> str:
    spaced = re.sub(r"[_-]", " ", unicodedata.normalize("NFC", text).casefold())
    kept = (c for c in spaced if c.isspace() or unicodedata.category(c)[0] in "LMN")
    return "-".join("".join(kept).split()) or "section"


def anchor_headings(tokens: Sequence[Token], title: str) -> tuple[Heading, ...]:
    """Give each heading an id and a level below the title's. Return those for the contents."""
    found = [
        (opening, tokens[place + 2], _plain_text(inline))
        for place, (opening, inline) in enumerate(pairwise(tokens))
        if opening.type == "heading_open"
    ]
    uses: Counter[str] = Counter()
    if found and found[0][0].tag == "h1" and found[0][2].casefold() == title.casefold():
        opening, closing, text = found.pop(0)
        opening.tag = closing.tag = "div"
        opening.attrs = {"class": "repeated-title", "id": _unused(anchor(text), uses)}
    shift = 2 - min((int(opening.tag[1]) for opening, _, _ in found), default=2)
    headings = []
    for opening, closing, text in found:
        heading = Heading(min(int(opening.tag[1]) + shift, 6), text, _unused(anchor(text), uses))
        opening.tag = closing.tag = f"h{heading.level}"
        opening.attrSet("id", heading.anchor)
        if opening.level == 0 and text:
            headings.append(heading)
    return tuple(headings)


def linked_slugs(tokens: Sequence[Token]) -> set[str]:
    links = (child for token in tokens for child in token.children or ())
    slugs = (slug_of_url(str(link.attrs["href"])) for link in links if link.type == "link_open")
    return set(filter(None, slugs))


def _plain_text(inline: Token) -> str:
    shown = ("text", "code_inline", "math_inline")
    return "".join(child.content for child in inline.children or () if child.type in shown).strip()


def _unused(wanted: str, uses: Counter[str]) -> str:
    """Number a repeated anchor. No heading's own anchor holds `--`, so the result is free."""
    uses[wanted] += 1
    is_free = uses[wanted] == 1 and not _PASSAGE.fullmatch(wanted)
    return wanted if is_free else f"{wanted}--{uses[wanted]}"
