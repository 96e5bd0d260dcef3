"""The order of results: exact names, then passages with the phrases, then the rest.

Candidates are scored in tiers that the query alone decides, and a later tier never overtakes an
earlier one. So the order does not depend on how many results were asked for, and pages never
overlap.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from corpus.store.reading import load_chunks
from search.analysis.analyser import Analyser, Reading, analyser_for
from search.analysis.documents import dropped_text
from search.analysis.probes import phrase_of
from search.analysis.query import Query
from search.analysis.scoring import Scorer
from search.candidates import Plan
from search.deadline import Deadline
from search.passages import Passage, Scope, load_passages, opening_chunks
from search.postings import Table, all_of, any_of
from search.vocabulary import Statistics

SMALLEST_TIER, LARGEST_TIER = 20, 50
_CONTENDING = 0.6
"""A tier grows past its smallest size while candidates have this share of its best rough score."""


class Scored(NamedTuple):
    passage: Passage
    score: float


class Ranking:
    def __init__(
        self, query: Query, plan: Plan, corpus: Statistics, scope: Scope, deadline: Deadline
    ) -> None:
        self._query, self._plan, self._corpus = query, plan, corpus
        self._scope, self._deadline = scope, deadline
        self._probes = {probes.analyser: probes for probes in plan.probes}
        self._scorers = {
            probes.analyser: Scorer(probes, worth)
            for probes, worth in zip(plan.probes, plan.worth, strict=True)
        }
        self._titles: dict[tuple[Analyser, str], dict[str, float]] = {}
        self._shown: set[int] = set()

    def results(self, named: Mapping[int, int]) -> Iterator[Scored]:
        """Yield every result, given the closeness of the documents that the query names."""
        first, rest = self._named(named), self._unnamed()
        second = list(islice(rest, 1))
        # Scores fall as the order does: names are lifted above the rest, and latecomers held down.
        lift = second[0].score if second else 0
        ceiling = inf
        for passage, score in chain([(p, score + lift) for p, score in first], second, rest):
            ceiling = min(ceiling, score)
            yield Scored(passage, ceiling)

    def _named(self, named: Mapping[int, int]) -> list[Scored]:
        if not named:
            return []
        chunks = self._scope.precedence(list(opening_chunks(named)))
        passages = load_passages(list(chunks))
        scored = [Scored(p, 1 + self._score(p, _read(p))) for p in passages]
        scored.sort(key=lambda each: (-named[each.passage.document_id], _order(each)))
        self._shown.update(chunks)
        return scored

    def _unnamed(self) -> Iterator[Scored]:
        if self._query.is_empty:
            return
        if self._query.phrases:
            yield from self._with_phrases(all_of, all)
        if len(self._query.phrases) > 1:
            yield from self._with_phrases(any_of, any)
        if not self._query.is_exact:
            yield from self._tiers(self._plan.rounds(), lambda reading: True)

    def _with_phrases(
        self, join: Callable[[Iterable[str]], str], enough: Callable[[Iterable[bool]], bool]
    ) -> Iterator[Scored]:
        """The index matches a phrase by its stems, so each candidate is checked for the words."""
        positions = self._plan.table is Table.PROSE
        spelt = [[phrase_of(text, each) for each in self._probes] for text in self._query.phrases]
        expression = join(any_of(p.expression(positions=positions) for p in ways) for ways in spelt)
        return self._tiers(
            self._plan.rounds_within(expression),
            lambda reading: enough(reading.holds(ways[0].needle) for ways in spelt),
        )

    def _tiers(
        self, rounds: Iterable[Mapping[int, float]], accept: Callable[[Reading], bool]
    ) -> Iterator[Scored]:
        candidates = self._unseen(rounds)
        while chunk_ids := _next_tier(candidates):
            tier = []
            for passage in self._load(chunk_ids):
                self._deadline.check()
                body = _read(passage)
                if accept(body) and self._is_allowed(passage, body):
                    tier.append(Scored(passage, self._score(passage, body)))
            self._shown.update(each.passage.chunk_id for each in tier)
            yield from sorted((each for each in tier if each.score), key=_order)

    def _unseen(self, rounds: Iterable[Mapping[int, float]]) -> Iterator[tuple[int, float]]:
        seen = set(self._shown)
        for scores in rounds:
            for chunk_id in self._scope.best_first(scores):
                if chunk_id not in seen:
                    seen.add(chunk_id)
                    yield chunk_id, scores[chunk_id]

    def _load(self, chunk_ids: list[int]) -> list[Passage]:
        passages = load_passages(chunk_ids)
        if self._plan.table is Table.PROSE:
            return passages
        chunks = load_chunks(chunk_ids)
        return [p._replace(text=dropped_text(chunks[p.chunk_id])) for p in passages]

    def _is_allowed(self, passage: Passage, body: Reading) -> bool:
        if not self._query.excluded:
            return True
        analyser = analyser_for(passage.language)
        return not any(map(self._probes[analyser].rules_out, (body, analyser.read(passage.title))))

    def _score(self, passage: Passage, body: Reading) -> float:
        analyser = analyser_for(passage.language)
        scorer = self._scorers[analyser]
        title = passage.title if self._plan.table is Table.PROSE else ""
        if (analyser, title) not in self._titles:
            self._titles[analyser, title] = scorer.in_title(analyser.read(title))
        length = len(passage.text) / self._corpus.mean_lengths[passage.language]
        return scorer.score(body, length, self._titles[analyser, title])


def _next_tier(candidates: Iterator[tuple[int, float]]) -> list[int]:
    tier: list[tuple[int, float]] = []
    for chunk_id, score in islice(candidates, LARGEST_TIER):
        tier.append((chunk_id, score))
        if len(tier) >= SMALLEST_TIER and score < _CONTENDING * tier[0][1]:
            break
    return [chunk_id for chunk_id, _ in tier]


def _read(passage: Passage) -> Reading:
    return analyser_for(passage.language).read(passage.text)


def _order(scored: Scored) -> tuple[float, str, str, int, str]:
    passage = scored.passage
    return -scored.score, passage.source_name, passage.name, passage.ordinal, passage.raw_hash
