"""Literal phrases that address a language model. Nothing here needs Django.

This is detection, not protection: an instruction in other words passes.
"""

import re
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

_NOT_LETTERS = re.compile(r"[\W_]+")


def built_in_phrases() -> list[str]:
    lines = (files(__package__) / "words/instructions.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class Instructions:
    def __init__(self, further: Iterable[str] = ()) -> None:
        self._phrases = {_squeeze(phrase): phrase for phrase in [*built_in_phrases(), *further]}
        self._phrases.pop("", None)

    def found_in(self, text: str) -> str:
        """Return a phrase that the text holds, or ""."""
        squeezed = _squeeze(text)
        return next((phrase for key, phrase in self._phrases.items() if key in squeezed), "")


def _squeeze(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())
