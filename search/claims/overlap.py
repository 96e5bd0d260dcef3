"""Whether one text was copied from another. Nothing here needs Django."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from search.analysis.folding import WORDS
from search.analysis.scripts import UNSPACED_RUN


@dataclass(frozen=True, slots=True)
class _Rule:
    unit: str
    shingle: int
    least_for_documents: int
    least_for_paragraphs: int


# The least amounts are more than one short sentence, which two authors may well word alike.
_IN_WORDS = _Rule("words", shingle=5, least_for_documents=15, least_for_paragraphs=30)
_IN_CHARACTERS = _Rule("characters", shingle=8, least_for_documents=20, least_for_paragraphs=40)
_LEAST_SHARE = 0.3


class Shingled:
    """A text as its overlapping runs of words, or of characters if it is mostly unspaced."""

    def __init__(self, text: str) -> None:
        self.words = WORDS.apply(text).split()
        self._shingles: dict[_Rule, dict[int, int]] = {}

    @cached_property
    def is_unspaced(self) -> bool:
        letters = "".join(self.words)
        return not letters.isascii() and len(UNSPACED_RUN.sub("", letters)) * 3 < len(letters) * 2

    def shingles(self, rule: _Rule) -> dict[int, int]:
        """Return where each distinct shingle starts, by its hash."""
        if rule not in self._shingles:
            units = self.words if rule is _IN_WORDS else "".join(self.words)
            runs = zip(*(units[n:] for n in range(rule.shingle)), strict=False)
            self._shingles[rule] = dict(zip(map(hash, runs), count()))
        return self._shingles[rule]


def shared_by_documents(first: Shingled, second: Shingled) -> str:
    """Say how much two documents share, if it is enough to make one a copy."""
    amount, share, rule = _overlap(first, second)
    is_copy = share >= _LEAST_SHARE and amount >= rule.least_for_documents
    return f"{amount:,} {rule.unit}, {share:.0%} of the shorter" if is_copy else ""


def shared_by_paragraphs(first: Shingled, second: Shingled) -> str:
    """Say how much two paragraphs share, if it is enough to show that one was pasted."""
    amount, _, rule = _overlap(first, second)
    return f"{amount:,} {rule.unit}" if amount >= rule.least_for_paragraphs else ""


def _overlap(first: Shingled, second: Shingled) -> tuple[int, float, _Rule]:
    """Return how many units of the shorter text are in shared shingles, and their share."""
    rule = _IN_CHARACTERS if first.is_unspaced or second.is_unspaced else _IN_WORDS
    shorter, longer = sorted((first.shingles(rule), second.shingles(rule)), key=len)
    shared = shorter.keys() & longer.keys()
    covered = {shorter[shingle] + n for shingle in shared for n in range(rule.shingle)}
    return len(covered), len(shared) / max(len(shorter), 1), rule
