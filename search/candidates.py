"""The first stage of ranking: fetching candidates with the rarest terms."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, repeat

from search.analysis.probes import Kind, Probe, Probes, probes_for
from search.analysis.query import Query
from search.analysis.scoring import weigh
from search.passages import Passage, Scope, load_passages
from search.postings import Table, all_of, any_of
from search.vocabulary import Statistics, statistics

FETCHED_SHARE = 0.85
"""Terms are fetched, rarest first, until they hold this share of the query's worth.

A fixed number of postings would lose the answer as the corpus grows. See `bench.search_sweep`.
"""
LEAST_TERMS = 3
FREE_POSTINGS, MOST_POSTINGS = 3_000, 100_000
_SHORT_QUERY = 4
_RAREST, _CANDIDATES = 6, 50


@dataclass(frozen=True, slots=True)
class Plan:
    """A query under each analyser in use, with the frequencies of its terms."""

    table: Table
    probes: list[Probes]
    worth: list[dict[Probe, float]]
    frequencies: dict[str, int]

    @classmethod
    def of(cls, query: Query, corpus: Statistics, table: Table = Table.PROSE) -> "Plan":
        probes = [probes_for(query, analyser) for analyser in corpus.analysers()]
        frequencies = table.frequencies(probe for each in probes for probe in each.wanted)
        worth = [weigh(each, frequencies, corpus.passages) for each in probes]
        return cls(table, probes, worth, frequencies)

    def rarest_first(self) -> list[list[Probe]]:
        """Return, for each analyser, the probes that can fetch something."""
        return [
            sorted(
                (probe for probe in worth if probe.expression),
                key=lambda probe: (self.frequencies[probe.term], probe.term),
            )
            for worth in self.worth
        ]

    def conjunction(self) -> str:
        """Match the passages that hold every term, as any of the languages spells them."""
        return _conjunction(_essential(probes.wanted) for probes in self.probes)

    def summed_worth(self, chosen: Iterable[Probe]) -> dict[int, float]:
        scores: dict[int, float] = {}
        for probe in dict.fromkeys(chosen):
            value = max(worth.get(probe, 0) for worth in self.worth)
            postings = self.table.postings(self.allowed(probe.expression))
            # Few passages hold two rare terms, so only those few are added up in Python.
            sums = {chunk: scores[chunk] + value for chunk in filter(scores.__contains__, postings)}
            scores.update(zip(postings, repeat(value)))
            scores.update(sums)
        return scores

    def rounds(self) -> Iterator[Mapping[int, float]]:
        """Yield rough scores of candidates. Later rounds cost more, and are seldom asked for."""
        occurring = [_essential(worth) for worth in self.worth]
        most = max(map(len, occurring))
        if 0 < most <= _SHORT_QUERY:
            # So few terms tell too few passages apart, unless how often they occur counts too.
            fullest = _conjunction(probes for probes in occurring if len(probes) == most)
            yield self.table.relevance(self.allowed(fullest))
        rare, common = self._split()
        yield self.summed_worth(rare)
        yield self.summed_worth(common)

    def rounds_within(self, expression: str) -> Iterator[Mapping[int, float]]:
        """Yield rough scores for just the passages that match an expression."""
        scores = self.table.relevance(self.allowed(expression))
        if scores:
            others = self.summed_worth(self._split()[0])
            yield {chunk: score + others.get(chunk, 0) for chunk, score in scores.items()}

    def _split(self) -> tuple[list[Probe], list[Probe]]:
        """Part the probes into those that fetch candidates and those too common to."""
        rare: list[Probe] = []
        common: list[Probe] = []
        for probes, worth in zip(self.rarest_first(), self.worth, strict=True):
            postings, lacking = 0, FETCHED_SHARE * sum(worth[probe] for probe in probes)
            for taken, probe in enumerate(probes):
                postings += self.frequencies[probe.term]
                budget = MOST_POSTINGS if lacking > 0 else FREE_POSTINGS
                (rare if taken < LEAST_TERMS or postings <= budget else common).append(probe)
                lacking -= worth[probe]
        return rare, common

    def allowed(self, expression: str) -> str:
        """Leave out the excluded words here, which spares the second stage from reading them."""
        unwanted = [
            probe.expression
            for probes in self.probes
            for probe in probes.unwanted
            if probe.kind is Kind.STEM
        ]
        return f"{expression} NOT {any_of(unwanted)}" if unwanted else expression


def candidates(text: str, *, within: Collection[int] | None = None) -> list[Passage]:
    """Return the passages that hold most of a plain text's rarest terms, best first.

    `within` holds the ids of the only documents to draw on.
    """
    plan = Plan.of(Query(text), statistics())
    chosen = [probe for probes in plan.rarest_first() for probe in _essential(probes)[:_RAREST]]
    scope = Scope(within=None if within is None else frozenset(within))
    return load_passages(list(islice(scope.best_first(plan.summed_worth(chosen)), _CANDIDATES)))


def _essential(probes: Iterable[Probe]) -> list[Probe]:
    return [probe for probe in probes if probe.kind not in (Kind.OPENING, Kind.CHARACTER)]


def _conjunction(spellings: Iterable[list[Probe]]) -> str:
    return any_of(all_of(probe.expression for probe in probes) for probes in spellings)
