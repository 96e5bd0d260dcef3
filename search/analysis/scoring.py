"""The second stage of ranking: a passage's score from its own text."""

from collections.abc import Iterable, Mapping
from math import log
from operator import add

from search.analysis.analyser import BREAK, Reading
from search.analysis.probes import Kind, Probe, Probes


# The weights are the same for every language. `bench.search_quality` measures them together.
_SATURATION = 0.7  # BM25's k1
_LENGTH = 0.85  # BM25's b
_RARITY = 1.2  # The power to which IDF is raised
_SENTENCE = 0.8
_PAIR = 0.3
_TITLE = 3.0
_TITLE_REPEATED = 0.5
_SHARES = {Kind.OPENING: 0.4, Kind.GRAM: 0.3, Kind.FRAGMENT: 0.5, Kind.CHARACTER: 0.45}
"""Overlapping terms share the worth of the word that they come from."""


def weigh(probes: Probes, frequencies: Mapping[str, int], passages: int) -> dict[Probe, float]:
    """Return the worth of each probe that occurs at all."""
    worth = {}
    for probe in probes.wanted:
        if frequency := min(frequencies.get(probe.term, 0), passages):
            share = _SHARES.get(probe.kind, 1)
            if probe.kind is Kind.STEM and probes.analyser.opening(probe.term):
                share -= _SHARES[Kind.OPENING]
            idf = log(1 + (passages - frequency + 0.5) / (frequency + 0.5))
            worth[probe] = share * idf**_RARITY
    return worth


class Scorer:
    """Scores the passages under one title.

    The score is BM25, plus the worth of the terms in the title, in the best sentence and side by
    side. Every passage is about its title, so one that repeats it gains little by that.
    """

    def __init__(self, probes: Probes, worth: Mapping[Probe, float], title: Reading) -> None:
        self._title_score = 0.0
        self._needles: list[tuple[str, bool, float, bool]] = []
        for probe, value in worth.items():
            in_title = probe.is_in(title)
            self._title_score += _TITLE * value * in_title
            counted = value * _TITLE_REPEATED if in_title else value
            self._needles.append((probe.needle, probe.in_words, counted, in_title))
        self._reads_words = any(probe.in_words for probe in worth)
        by_term = {probe.term: value for probe, value in worth.items()}
        self._pairs = [
            (f" {left} {right} ", _PAIR * (by_term[left] + by_term[right]))
            for left, right in probes.pairs
            if left in by_term and right in by_term
        ]

    def score(self, body: Reading, relative_length: float) -> float:
        words, stems = body
        damping = _SATURATION * (1 - _LENGTH + _LENGTH * relative_length)
        score, found = self._title_score, []
        for needle, in_words, value, in_title in self._needles:
            if count := (words if in_words else stems).count(needle):
                score += value * count * (_SATURATION + 1) / (count + damping)
                if not in_title:
                    found.append((needle, value))
        best = max(
            sum([value for needle, value in found if needle in sentence])
            for sentence in self._sentences(body)
        )
        side_by_side = sum([value for needle, value in self._pairs if needle in stems])
        return score + _SENTENCE * best + side_by_side

    def _sentences(self, body: Reading) -> Iterable[str]:
        stemmed = body.stems.split(BREAK)
        return map(add, stemmed, body.words.split(BREAK)) if self._reads_words else stemmed
