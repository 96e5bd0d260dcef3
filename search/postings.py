"""The raw FTS5 queries, on the prose or on the text that conversion dropped."""

import json
from collections.abc import Iterable
from enum import Enum

from corpus.store import sql
from search.analysis.probes import Kind, Probe
from search.analysis.scripts import gram_size
from search.vocabulary import frequencies


class Table(Enum):
    PROSE = "search_text"
    DROPPED = "search_dropped"
    """It records no positions and no counts, which keeps it small."""

    def postings(self, expression: str) -> list[int]:
        """Return the ids of the chunks that match."""
        # One array crosses into Python several times as fast as a row for each.
        return json.loads(self._select("json_group_array(rowid)", expression)[0][0])

    def holds(self, expression: str) -> bool:
        return bool(self._select("1", expression, "LIMIT 1"))

    def relevance(self, expression: str) -> dict[int, float]:
        """Return FTS5's own BM25 for the chunks that match, where the table can give it."""
        if self is Table.DROPPED:
            return dict.fromkeys(self.postings(expression), 1)
        return dict(self._select("rowid, -bm25(search_text, 1, 3, 1)", expression))

    def frequencies(self, probes: Iterable[Probe]) -> dict[str, int]:
        """Return the number of passages that each probe's term occurs in, if it does."""
        listed, counted = set(), {}
        for probe in probes:
            if self is Table.PROSE and _is_listed(probe):
                listed.add(probe.term)
            elif probe.expression:
                counted[probe.term] = probe.expression
        counts = {term: self._select("count(*)", found)[0][0] for term, found in counted.items()}
        return frequencies(listed) | {term: count for term, count in counts.items() if count}

    def _select(self, columns: str, expression: str, ending: str = "") -> list[tuple]:
        return sql.rows(
            f"SELECT {columns} FROM {self.value} WHERE {self.value} MATCH %s {ending}", [expression]
        )


def any_of(expressions: Iterable[str]) -> str:
    return f"({' OR '.join(dict.fromkeys(expressions))})"


def all_of(expressions: Iterable[str]) -> str:
    return f"({' AND '.join(dict.fromkeys(expressions))})"


def _is_listed(probe: Probe) -> bool:
    """Say whether the writer counts this term. It counts no prefix but a single CJK character."""
    if probe.kind is Kind.FRAGMENT:
        return gram_size(probe.term) == 2
    return probe.kind is not Kind.PREFIX
