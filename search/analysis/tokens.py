"""Terms with their places in the original text."""

import re
from typing import NamedTuple

from search.analysis.analyser import analyser_for
from search.analysis.scripts import CJK, SOUTHEAST_ASIAN, grams, is_unspaced

WORD = re.compile(rf"[{CJK}]+|[{SOUTHEAST_ASIAN}]+|[^\s{CJK}{SOUTHEAST_ASIAN}]+")
"""A word or unspaced run, in text that has been through an analyser's `letters`."""


class Token(NamedTuple):
    term: str
    """A word's stem, or a CJK pair or Thai triple. A shorter run is a term as it stands."""
    word: str
    """The same before stemming."""
    start: int
    end: int


def tokens(text: str, language: str = "") -> list[Token]:
    analyser = analyser_for(language)
    folded, starts, ends = analyser.letters.align(text)
    found = []
    for match in WORD.finditer(folded):
        word, place = match[0], match.start()
        if is_unspaced(word):
            found += [
                Token(gram, gram, starts[n], ends[n + len(gram) - 1])
                for n, gram in enumerate(grams(word), place)
            ]
        else:
            found.append(Token(analyser.stem(word), word, starts[place], ends[match.end() - 1]))
    return found


def terms(text: str, language: str = "") -> list[str]:
    """Return the terms of `tokens`, several times as fast."""
    analyser = analyser_for(language)
    return [
        term
        for word in analyser.words(text)
        for term in (grams(word) if is_unspaced(word) else (analyser.stem(word),))
    ]
