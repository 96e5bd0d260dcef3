"""Laying a claim over a passage: which word of the passage stands for each of its words.

The heaviest runs of equal words are placed first, and no word is used twice. A number may lie on
another of its unit, which is how "the same words with another number" is found.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from search.claims.lexicon import Role
from search.claims.reading import Reading
from search.claims.words import Kind, Word

_TERM_WEIGHT, _OTHER_NUMBER_WEIGHT, _GRAMMAR_WEIGHT = 10, 4, 1


@dataclass(frozen=True, slots=True)
class Alignment:
    claim: Reading
    passage: Reading
    places: Mapping[int, int]
    """For each term of the claim that was placed, in order, its place in the passage."""
    taken: frozenset[int]
    """The values of `places`."""

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Yield each two placed terms that follow one another in a sentence of the claim."""
        for first in self.places:
            second = self.claim.next_term(first, 1)
            if second is not None and second in self.places:
                yield first, second

    def is_foreign(self, place: int) -> bool:
        """Whether the passage has a term here that the claim does not account for."""
        return self.passage.words[place].is_term and place not in self.taken


class _Run(NamedTuple):
    weight: int
    places: tuple[int, ...]
    """In the claim."""
    shift: int
    """How much further on the passage has them."""


def align(claim: Reading, passage: Reading) -> Alignment:
    runs, placed = list(_runs(claim, passage)), dict[int, int]()
    while runs:
        heaviest = max(run.weight for run in runs)
        best = min((r for r in runs if r.weight == heaviest), key=lambda r: _distance(r, placed))
        placed |= {place: place + best.shift for place in best.places}
        used = set(placed.values())
        runs = [rest for run in runs for rest in _unused(run, placed, used, claim, passage)]
    places = {place: placed[place] for place in claim.terms if place in placed}
    for place in places:
        if claim.words[place].kind is Kind.NUMBER:
            places[place] = _listed_with(places[place], claim.words[place], passage, places)
    places = _without_lone_characters(places, claim, passage)
    return Alignment(claim, passage, places, frozenset(places.values()))


def _runs(claim: Reading, passage: Reading) -> Iterator[_Run]:
    """Yield the longest runs of matching words that hold a term."""
    where = defaultdict(list)
    for place, word in enumerate(passage.words):
        for label in _labels(word):
            where[label].append(place)
    by_shift = defaultdict(list)
    for place, word in enumerate(claim.words):
        for other in sorted({other for label in _labels(word) for other in where.get(label, ())}):
            by_shift[other - place].append(place)
    for shift, places in by_shift.items():
        yield from _weighed(places, shift, claim, passage)


def _labels(word: Word) -> tuple[str, ...]:
    return (word.key, f"any {word.unit}") if word.kind is Kind.NUMBER else (word.key,)


def _weighed(places: list[int], shift: int, claim: Reading, passage: Reading) -> Iterator[_Run]:
    for _, numbered in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        run = [place for _, place in numbered]
        last = claim.words[run[-1]]
        # In "is 16 km", 16 goes with km: it must not lie on the 10 of "is 10 miles (16 km)".
        if len(run) > 1 and last.key != passage.words[run[-1] + shift].key:
            run = run[:-1] if _counts_next_word(claim, run[-1]) else run
        if any(claim.words[place].is_term for place in run):
            weight = sum(_weight(claim.words[place], passage.words[place + shift]) for place in run)
            yield _Run(weight, tuple(run), shift)


def _counts_next_word(claim: Reading, place: int) -> bool:
    number, following = claim.words[place], claim.words[place + 1 : place + 2]
    return not number.unit and any(w.is_term and w.clause == number.clause for w in following)


def _weight(word: Word, other: Word) -> int:
    if not word.is_term:
        return _GRAMMAR_WEIGHT
    return _TERM_WEIGHT if word.key == other.key else _OTHER_NUMBER_WEIGHT


def _distance(run: _Run, placed: Mapping[int, int]) -> int:
    """Say how far a run is from where the nearest placed word would have it."""
    if not placed:
        return 0
    nearest = min(placed, key=lambda place: abs(place - run.places[0]))
    return abs(placed[nearest] - nearest - run.shift)


def _unused(
    run: _Run, placed: Mapping[int, int], used: set[int], claim: Reading, passage: Reading
) -> Iterator[_Run]:
    free = [place for place in run.places if place not in placed and place + run.shift not in used]
    if len(free) == len(run.places):
        yield run
    elif free:
        yield from _weighed(free, run.shift, claim, passage)


def _listed_with(place: int, number: Word, passage: Reading, places: Mapping[int, int]) -> int:
    """Move on through a list such as "1990, 1992 and 1994" if it holds the claim's number."""
    if passage.words[place].key == number.key:
        return place
    for step in (1, -1):
        for other in passage.onward(place, step):
            word = passage.words[other]
            if word.key == number.key and other not in places.values():
                return other
            is_listed = word.kind is Kind.NUMBER and word.unit == number.unit
            if not (is_listed or word.role in (Role.JOINER, Role.BOUND) or word.is_hiragana):
                break
    return place


def _without_lone_characters(
    places: dict[int, int], claim: Reading, passage: Reading
) -> dict[int, int]:
    """Keep a character of a longer word only as half of a pair: 男性 is not in 男の子と女性."""

    def follows(place: int) -> bool:
        if not (claim.continues_word(place) and place in places and place - 1 in places):
            return False
        before = places[place - 1]
        return places[place] in (before + 1, passage.next_term(before, 1))

    def is_paired(place: int) -> bool:
        return follows(place) or follows(place + 1)

    def is_carried(place: int) -> bool:
        if claim.words[place].kind is not Kind.CHARACTER or is_paired(place):
            return True
        beside = [at for at in (place - 1, place + 1) if claim.continues_word(max(at, place))]
        if claim.lexicon.lone_characters:
            return all(map(is_paired, beside))
        # A word of one character is not carried by a longer one that ends in it: 車 by 自転車.
        goes_on = claim.words[place].is_hangul and passage.continues_word(places[place] + 1)
        return not (beside or goes_on or passage.continues_word(places[place]))

    return {place: other for place, other in places.items() if is_carried(place)}
