"""Text as words and terms. Index, query and ranking all go through `Analyser`."""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

import Stemmer

from search.analysis.folding import ACCENTED_WORDS, WORDS, CharacterMap, is_word_character
from search.analysis.languages import (
    LATIN_STEMMERS,
    OTHER_STEMMERS,
    UNDETERMINED,
    UNSPACED_LANGUAGES,
    base_language,
)
from search.analysis.scripts import UNSPACED_RUN, indexed_grams, is_unspaced
from search.analysis.sentences import SENTENCE_END

VERSION = f"1, Snowball {Stemmer.version().rpartition('.')[0]}"
"""Raise the first number whenever any text would get other terms than before."""

BREAK = "¶"
OPENING_LETTERS = 4
OPENING_MARK = "_"
_LONGEST_TERM = 48
_REMEMBERED_WORDS = 300_000

_FIRST_STEMLESS = "\u3005"
"""No script from here on has a stemmer. Comparing with it is the quickest way to pass over CJK."""

# `\w` lacks combining accents and the vowel signs of Indian scripts.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0981-\u0df3])"
# A hyphen or capital inside a word. The opening set lets the regex engine skip ahead to them.
_JOINT = re.compile(
    rf"""[-‐‑_A-Z] (?<={_LETTER}.)
    (?: (?<![A-Z]) \n? (?={_LETTER}) | (?<=[a-z][A-Z]) | (?<=[A-Z][A-Z]) (?=[a-z][a-z]) )""",
    re.VERBOSE,
)
_JOINED = re.compile(rf"{_LETTER}+(?:[-‐‑_]\n?{_LETTER}+)*")
_HYPHEN = re.compile(r"[-‐‑_]\n?")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class Reading(NamedTuple):
    """A text in the two forms in which ranking looks for a query's terms, by `str.count`.

    Spaces surround every word, and `¶` parts the sentences. A run of an unspaced script counts as
    one word. The other spellings of the text's compounds make a last sentence.
    """

    words: str
    stems: str

    def holds(self, phrase: str) -> bool:
        """Say whether `words` has a phrase, even across what was taken for a sentence's end."""
        return phrase in self.words.replace(f" {BREAK}", "")


class _Memo(dict[str, str]):
    """A rule for words that remembers its answers. A lookup is ten times as fast as stemming."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, word: str) -> str:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        answer = self._rule(word)
        if len(word) <= _LONGEST_TERM and word < _FIRST_STEMLESS:
            self[word] = answer
        return answer


class Analyser:
    """The rules for one language. Get one from `analyser_for`."""

    def __init__(self, language: str) -> None:
        self.has_openings = language != "en"
        """Whether a word's first letters are a term too, to make up for a weak stemmer or none."""
        # Vietnamese accents tell words apart, so there only the openings do without them.
        self.letters: CharacterMap = ACCENTED_WORDS if language == "vi" else WORDS
        self._stem_native = _stemmer(LATIN_STEMMERS.get(language) or OTHER_STEMMERS.get(language))
        self._stem_ascii = _stemmer("english") if language in OTHER_STEMMERS else self._stem_native
        self._stems, self._openings = _Memo(self.stem_once), _Memo(self.opening)

    def words(self, text: str) -> list[str]:
        """Return the folded words and unspaced runs of a text, ready to stem."""
        return _spaced(text, self.letters).split()

    def stem(self, word: str) -> str:
        return self._stems[word]

    def stem_once(self, word: str) -> str:
        """Stem a word that is unlikely to come again, such as a guess at a spelling."""
        if word.isascii():
            return self._stem_ascii(word[:_LONGEST_TERM]) or word
        if word >= _FIRST_STEMLESS or is_unspaced(word):
            return word
        return self._stem_native(word[:_LONGEST_TERM]) or word

    def opening(self, word: str) -> str:
        """Return the term for a word's first letters, or "" where there is none."""
        if not self.has_openings or word.isdecimal() or is_unspaced(word):
            return ""
        bare = word if self.letters is WORDS else WORDS.apply(word)
        return bare[:OPENING_LETTERS] + OPENING_MARK

    def index_terms(self, text: str) -> tuple[list[str], set[str]]:
        """Return a text's terms in order, and the further ones that have no place in that order."""
        words, spellings = self.words(text), self.words(other_spellings(text))
        further = set(map(self.stem, spellings))
        if self.has_openings:
            further |= set(map(self._openings.__getitem__, {*words, *spellings})) - {""}
        return self.terms_of(words), further

    def terms_of(self, words: Collection[str]) -> list[str]:
        joined = "".join(words)
        if joined.isascii() or not UNSPACED_RUN.search(joined):
            return list(map(self._stems.__getitem__, words))
        terms = []
        for word in words:
            terms += indexed_grams(word) if is_unspaced(word) else [self._stems[word]]
        return terms

    def read(self, text: str) -> Reading:
        lines = SENTENCE_END.sub("\n", text) + "\n" + other_spellings(text)
        words = _marked_words(lines, self.letters)
        known = self._stems
        stems = " ".join([word if word >= _FIRST_STEMLESS else known[word] for word in words])
        bare = words if self.letters is WORDS else _marked_words(lines, WORDS)
        return Reading(f" {' '.join(bare)} ", f" {stems} ")


def analyser_for(language: str) -> Analyser:
    """Return the analyser for a language code. Languages with the same rules share one."""
    return _analyser(_rules_of(language))


def other_spellings(text: str) -> str:
    """Return `bipolar` for each `bi-polar` in a text, and `Search Atoms` for `SearchAtoms`."""
    spellings, done = [], 0
    for joint in _JOINT.finditer(text):
        start = joint.start()
        if start < done:
            continue
        while start > done and is_word_character(text[start - 1]):
            start -= 1
        if compound := _JOINED.match(text, start):
            done = compound.end()
            spellings += _respell(compound[0])
    return " ".join(spellings)


def _respell(compound: str) -> list[str]:
    if not compound.isascii() and UNSPACED_RUN.search(compound):
        return [other_spellings(part) for part in UNSPACED_RUN.split(compound)[::2]]
    parts = _HYPHEN.split(compound)
    joined = "".join(parts)
    spellings = [joined] if len(parts) > 1 and not joined.isdecimal() else []
    if not joined[1:].islower():
        spellings += [split for part in parts if (split := _HUMP.sub(" ", part)) != part]
    return spellings


def _marked_words(lines: str, letters: CharacterMap) -> list[str]:
    return _spaced(lines, letters).replace("\n", f" {BREAK} ").split()


def _spaced(text: str, letters: CharacterMap) -> str:
    folded = letters.apply(text)
    return folded if folded.isascii() else " ".join(UNSPACED_RUN.split(folded))


@cache
def _rules_of(language: str) -> str:
    base = base_language(language)
    if not base or base in UNSPACED_LANGUAGES:
        # The spaced words in Chinese or Thai text are mostly English.
        return "en"
    return base if base == "vi" or base in LATIN_STEMMERS | OTHER_STEMMERS else UNDETERMINED


_analyser = cache(Analyser)


def _stemmer(algorithm: str | None) -> Callable[[str], str]:
    # A stemmer holds the GIL while it works, so threads can share it. `_Memo` is its cache.
    return Stemmer.Stemmer(algorithm, 0).stemWord if algorithm else str
