"""Literal phrases that address a language model. Nothing here needs Django.

This is detection, not protection: an instruction in other words passes.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from search.analysis.folding import WORDS, CharacterMap
from search.analysis.scripts import is_unspaced

_SQUEEZED = CharacterMap(lambda character: "".join(WORDS[ord(character)].split()))


class Instructions:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {_SQUEEZED.apply(phrase): phrase for phrase in phrases}
        self._phrases.pop("", None)

    @property
    def phrases(self) -> list[str]:
        return list(self._phrases.values())

    def found_in(self, text: str) -> str:
        """Return a phrase that the text holds, however it is spaced or punctuated, or ""."""
        squeezed = _SQUEEZED.apply(text)
        for letters, phrase in self._phrases.items():
            if letters in squeezed and _as_whole_words(letters).search(WORDS.apply(text)):
                return phrase
        return ""


@cache
def built_in_phrases() -> tuple[str, ...]:
    lines = (files(__package__) / "lists/instructions.txt").read_text("utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


@lru_cache(maxsize=4)
def instructions_with(further: tuple[str, ...] = ()) -> Instructions:
    """Return the built-in phrases together with a curator's."""
    return Instructions(built_in_phrases() + further)


def _as_whole_words(letters: str) -> re.Pattern[str]:
    """Keep a curator's "act as DAN" from matching "exact as Daniel"."""
    before = "" if is_unspaced(letters[0]) else "(?<![a-z])"
    after = "" if is_unspaced(letters[-1]) else "(?![a-z])"
    return re.compile(before + r"\s*".join(map(re.escape, letters)) + after)
