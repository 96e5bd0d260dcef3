"""The second stage of ranking: a passage's score from its own text."""

from collections.abc import Iterable, Mapping
from math import log
from operator import add

from search.analysis.analyser import BREAK, Reading
from search.analysis.probes import Kind, Probe, Probes
from search.analysis.scripts import is_unspaced

# The weights are the same for every language. `bench.search_quality` measures them together.
_SATURATION = 0.7  # BM25's k1
_LENGTH = 0.85  # BM25's b
_RARITY = 1.2  # The power to which IDF is raised
_SENTENCE = 0.8
_PAIR = 0.3
_EXACT_FORM = 1.0
_MOST_KEYWORDS = 3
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
    """BM25, plus the worth of the terms in the title, in the best sentence and side by side."""

    def __init__(self, probes: Probes, worth: Mapping[Probe, float]) -> None:
        self._needles = [(probe.needle, probe.in_words, value) for probe, value in worth.items()]
        self._reads_words = any(probe.in_words for probe in worth)
        stems = {probe.term: value for probe, value in worth.items() if probe.kind is Kind.STEM}
        self._pairs = [
            (f" {left} {right} ", _PAIR * (stems[left] + stems[right]))
            for left, right in probes.pairs
            if left in stems and right in stems
        ]
        # "Relativity" and "relations" share a stem, and a short query has little else to go by.
        # A word that the corpus lacks, such as a misspelt one, does not make the query longer.
        stem_of = probes.analyser.stem
        known = [word for word in probes.words if stem_of(word) in stems or is_unspaced(word)]
        self._keywords = [
            (f" {word} ", _EXACT_FORM * stems[stem_of(word)])
            for word in known
            if stem_of(word) in stems and len(known) <= _MOST_KEYWORDS
        ]

    def in_title(self, title: Reading) -> dict[str, float]:
        """Return the worth of the needles that a title holds, for `score`."""
        return {
            needle: value
            for needle, in_words, value in self._needles
            if needle in (title.words if in_words else title.stems)
        }

    def score(self, body: Reading, relative_length: float, in_title: Mapping[str, float]) -> float:
        words, stems = body
        damping = _SATURATION * (1 - _LENGTH + _LENGTH * relative_length)
        score, found = _TITLE * sum(in_title.values()), []
        for needle, in_words, value in self._needles:
            if count := (words if in_words else stems).count(needle):
                gain = value * count * (_SATURATION + 1) / (count + damping)
                if needle in in_title:
                    # Every passage is about its title, so one that repeats it gains little.
                    score += _TITLE_REPEATED * gain
                else:
                    score += gain
                    found.append((needle, value))
        score += _SENTENCE * self._best_sentence(body, found)
        score += sum([value for needle, value in self._pairs if needle in stems])
        return score + sum([value for needle, value in self._keywords if needle in words])

    def _best_sentence(self, body: Reading, found: list[tuple[str, float]]) -> float:
        sentences: Iterable[str] = body.stems.split(BREAK)
        if self._reads_words:
            sentences = map(add, sentences, body.words.split(BREAK))
        best = 0.0
        for sentence in sentences:
            total = 0.0
            for needle, value in found:
                if needle in sentence:
                    total += value
            if total > best:
                best = total
        return best
