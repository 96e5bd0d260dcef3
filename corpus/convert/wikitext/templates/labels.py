"""The label that a reader sees for an infobox's argument."""

import re
from collections.abc import Iterable
from string import digits

# These are matched on a word's shape, in which `A`, `a` and `0` stand for any script's capitals,
# small letters and digits. A short run of letters, as in `km2` or `ccTLD`, is not a word.
_BORDER = re.compile(r"(?<=[Aa]{2}a)(?=[A0])|(?<=[A0])(?=Aaa)|(?<=0)(?=aaa)")


class Labels:
    def __init__(self, spellings: Iterable[str]) -> None:
        self._spellings = {text.replace(" ", "").lower(): text for text in spellings}

    def in_words(self, name: str) -> str:
        """Write `LargestCity` as `Largest city`, and `term_start2` as `term start 2`."""
        return " ".join(map(self._split, name.replace("_", " ").split()))

    def _split(self, word: str) -> str:
        stem = word.rstrip(digits)
        if spelling := self._spellings.get(stem.lower()):
            return f"{word[0]}{spelling[1:]} {word[len(stem) :]}".rstrip()
        if word.isalpha() and word[1:].islower():
            return word
        borders = [border.start() for border in _BORDER.finditer("".join(map(_shape, word)))]
        first, *rest = (word[a:z] for a, z in zip([0, *borders], [*borders, None], strict=True))
        return " ".join([first, *(part.lower() if part[1:].islower() else part for part in rest)])


def _shape(character: str) -> str:
    if character.islower():
        return "a"
    return "A" if character.isupper() else "0" if character.isdigit() else " "
