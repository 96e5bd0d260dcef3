"""What the first part of a call names: a template, a parser function or a variable."""

import re
from functools import lru_cache
from typing import NamedTuple

from corpus import titles
from corpus.convert.wikitext.marks import SILENT, SPOKEN, readable
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates.functions import FUNCTIONS, TEXTLESS, TITLE_WORDS

TEMPLATE, FUNCTION, VARIABLE, UNKNOWABLE, INVALID = range(5)

_UNNAMED = "#unnamed"
_MODIFIER = re.compile(r"\s*(?:safesubst|subst|msgnw|msg|raw):", re.IGNORECASE)
_FUNCTION_NAME = re.compile(rb"(?i:\s*(?:safe)?subst:)?.*?(?::|\xef\xbc\x9a)", re.DOTALL)
_ILLEGAL = re.compile(r"[\[\]{}<>|\n]")
_SITE_WORD = re.compile(
    r"(?:CURRENT|LOCAL|REVISION|NUMBEROF|PAGESIN|SITENAME|SERVER|SCRIPTPATH|TALK|SUBJECT)[A-Z\d]*"
)
_SITE_FUNCTIONS = ("int", "fullurl", "localurl", "canonicalurl", "filepath", "gender", "grammar")


class Name(NamedTuple):
    kind: int
    text: str


@lru_cache(maxsize=8192)
def name_of(head: bytes, settings: Settings) -> Name:
    text = readable(head)
    if modifier := _MODIFIER.match(text):
        text = text[modifier.end() :]
    text = text.strip()
    prefix, colon, rest = text.replace("：", ":", 1).partition(":")
    word = settings.english_words.get(prefix.lower(), prefix.lower())
    if colon and (word in FUNCTIONS or word in TEXTLESS):
        return Name(FUNCTION, word)
    if text in ("!", "=") or text in TITLE_WORDS:
        return Name(VARIABLE, text)
    if word == "pagename" and not colon and text.lower() != word:
        return Name(VARIABLE, "PAGENAME")
    if colon and (word.startswith("#") or word in _SITE_FUNCTIONS):
        return Name(UNKNOWABLE, word)
    if _SITE_WORD.fullmatch(prefix) or prefix in TITLE_WORDS:
        return Name(UNKNOWABLE, prefix)
    if colon and settings.namespace_numbers.get(titles.namespace_key(prefix)) == titles.TEMPLATE:
        text = rest
    title = titles.normalise_title(text, settings.capital_links)
    if SILENT in head or SPOKEN in head:
        return Name(UNKNOWABLE, title or _UNNAMED)
    return Name(INVALID if not title or _ILLEGAL.search(text) else TEMPLATE, title or _UNNAMED)


def first_argument(head: bytes) -> bytes:
    """Return what follows the colon in a parser function's name."""
    name = _FUNCTION_NAME.match(head)
    return head[name.end() :].strip() if name else b""
