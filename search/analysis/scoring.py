"""The second stage of ranking: a passage's score from its own text."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log

from search.analysis.analyser import BREAK, Reading
from search.analysis.probes import Kind, Probe, Probes


@dataclass(frozen=True, slots=True)
class Weights:
    """The same for every language. `bench.search_quality` measures them."""

    saturation: float = 0.6
    """BM25's k1."""
    length: float = 0.75
    """BM25's b."""
    sentence: float = 0.8
    title: float = 1.4
    pair: float = 0.3
    gram_pair: float = 0.0
    opening: float = 0.5
    """The share of a word's weight that goes to its opening, where it has one."""
    gram: float = 0.5
    character: float = 0.5


WEIGHTS = Weights()


def idf(frequency: int, passages: int) -> float:
    frequency = min(frequency, passages)
    return log(1 + (passages - frequency + 0.5) / (frequency + 0.5))


def weigh(probes: Probes, frequencies: Mapping[str, int], passages: int) -> dict[Probe, float]:
    """Return the worth of each probe that occurs at all."""
    opening = WEIGHTS.opening if probes.analyser.has_openings else 0
    shares = {
        Kind.STEM: 1 - opening,
        Kind.OPENING: opening,
        Kind.GRAM: WEIGHTS.gram,
        Kind.CHARACTER: WEIGHTS.character,
    }
    return {
        probe: (1 if probe.term.isdecimal() else shares.get(probe.kind, 1))
        * idf(frequencies[probe.term], passages)
        for probe in probes.wanted
        if frequencies.get(probe.term)
    }


class Scorer:
    """BM25, plus the worth of the terms in the best sentence, in the title and side by side."""

    def __init__(self, probes: Probes, worth: Mapping[Probe, float]) -> None:
        self._needles = [(probe.needle, probe.in_words, value) for probe, value in worth.items()]
        self._reads_words = any(probe.in_words for probe in worth)
        by_term = {probe.term: value for probe, value in worth.items()}
        self._pairs = [
            (
                needle,
                (by_term[left] + by_term[right])
                * (WEIGHTS.pair if needle[0] == " " else WEIGHTS.gram_pair),
            )
            for left, right, needle in probes.pairs
            if left in by_term and right in by_term
        ]

    def score_title(self, title: Reading) -> float:
        return WEIGHTS.title * sum(
            value
            for needle, in_words, value in self._needles
            if needle in (title.words if in_words else title.stems)
        )

    def score_body(self, body: Reading, relative_length: float) -> float:
        words, stems = body
        k1, b = WEIGHTS.saturation, WEIGHTS.length
        damping = k1 * (1 - b + b * relative_length)
        score, found = 0.0, []
        for needle, in_words, value in self._needles:
            if count := (words if in_words else stems).count(needle):
                score += value * count * (k1 + 1) / (count + damping)
                found.append((needle, value))
        best = max(
            sum([value for needle, value in found if needle in sentence])
            for sentence in self._sentences(body)
        )
        side_by_side = sum([value for needle, value in self._pairs if needle in stems])
        return score + WEIGHTS.sentence * best + side_by_side

    def _sentences(self, body: Reading) -> list[str]:
        stemmed = body.stems.split(BREAK)
        if not self._reads_words:
            return stemmed
        return [
            stems + words for stems, words in zip(stemmed, body.words.split(BREAK), strict=True)
        ]
