"""Answering a query."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from corpus.convert.result import LinkKind
from corpus.links import link_key
from corpus.models import Link
from corpus.store.reading import find_source, load_chunks
from search.analysis import analyser_for, base_language, fold
from search.analysis.highlights import highlights
from search.analysis.probes import Kind, Probe
from search.analysis.query import Query, parse
from search.candidates import Plan
from search.citations import citable_documents, cite
from search.corrections import corrections
from search.deadline import Deadline, bounded_read
from search.passages import Scope
from search.postings import Table
from search.quarantine import Quarantine
from search.ranking import Ranking, Scored
from search.results import (
    MOST_CHARACTERS,
    MOST_SKIPPED,
    Correction,
    Hit,
    QueryError,
    SearchRequest,
    SearchResults,
)
from search.titles import named
from search.vocabulary import statistics

_UNREMARKABLE_SHARE = 0.2
_UNREMARKABLE_LEAST = 50


def search(request: SearchRequest) -> SearchResults:
    if len(request.query) > MOST_CHARACTERS:
        raise QueryError(
            f"The query has {len(request.query):,} characters; the most is {MOST_CHARACTERS:,}."
        )
    # A terminal hands over undecodable bytes as lone surrogates, which SQLite refuses.
    request = replace(request, query=request.query.encode(errors="replace").decode())
    end = request.offset + request.limit
    with bounded_read() as deadline:
        running = Search(request, deadline)
        running.check()
        found = list(islice(running.results(), end + 1))
        in_dropped = not (found or request.dropped) and any(
            Search(replace(request, dropped=True), deadline).results()
        )
        return SearchResults(
            hits=running.hits(found[request.offset : end]),
            has_more=len(found) > end and end <= MOST_SKIPPED,
            corrections=running.corrections,
            found_in_dropped=in_dropped,
        )


class Search:
    """One request, from its text to its hits."""

    def __init__(self, request: SearchRequest, deadline: Deadline) -> None:
        self._request, self._deadline = request, deadline
        self._corpus = statistics()
        self._scope = _scope_of(request)
        self._quarantine = Quarantine.load()
        self._query = parse(request.query)
        self._named = {} if request.dropped else _named_by(request.query, self._query)
        table = Table.DROPPED if request.dropped else Table.PROSE
        self._plan = Plan.of(self._query, self._corpus, table)
        self.corrections: list[Correction] = []
        if not (request.dropped or self._named or self._query.is_exact):
            self._correct()

    def check(self) -> None:
        if self._query.is_empty and not self._named:
            raise QueryError(
                "The query only says what to leave out. Add a word to search for."
                if self._query.excluded
                else "The query has no letter or digit to search for."
            )

    def results(self) -> Iterator[Scored]:
        ranking = Ranking(self._query, self._plan, self._corpus, self._scope, self._deadline)
        results = ranking.results(self._named)
        return (each for each in results if self._request.quarantined or not self._held(each))

    def hits(self, results: Sequence[Scored]) -> list[Hit]:
        chunks = load_chunks([each.passage.chunk_id for each in results], losses=False)
        documents = citable_documents({each.passage.document_id for each in results})
        marked = {
            probes.analyser: self._remarkable(list(worth))
            for probes, worth in zip(self._plan.probes, self._plan.worth, strict=True)
        }
        hits = []
        for result in results:
            passage = result.passage
            document, chunk = documents[passage.document_id], chunks[passage.chunk_id]
            analyser = analyser_for(passage.language)
            hit = Hit(
                document=document,
                chunk_id=passage.chunk_id,
                ordinal=passage.ordinal,
                headings=chunk.headings,
                text=passage.text,
                score=round(result.score, 4),
                citation=cite(document, chunk),
                highlights=highlights(passage.text, marked[analyser], analyser),
                language=passage.language,
                quarantine=self._held(result) if self._request.quarantined else "",
            )
            hits.append(hit)
        return hits

    def _correct(self) -> None:
        self.corrections = corrections(self._query.text, self._plan, self._scope)
        if self.corrections:
            added = " ".join(correction.replacement for correction in self.corrections)
            self._query = replace(self._query, text=f"{self._query.text} {added}")
            self._plan = Plan.of(self._query, self._corpus)

    def _held(self, result: Scored) -> str:
        passage = result.passage
        return self._quarantine.reason(passage.source_name, passage.raw_hash, passage.text)

    def _remarkable(self, probes: list[Probe]) -> list[Probe]:
        """Leave words such as "the" unmarked, unless they are quoted or are all that there is."""
        common = max(self._corpus.passages * _UNREMARKABLE_SHARE, _UNREMARKABLE_LEAST)
        probes = [probe for probe in probes if probe.kind is not Kind.CHARACTER]
        rare = [probe for probe in probes if self._plan.frequencies[probe.term] <= common]
        return rare if rare and not self._query.is_exact else probes


def _named_by(typed: str, query: Query) -> dict[int, int]:
    if query.is_exact and len(query.phrases) == 1 and not query.excluded:
        return named(query.phrases[0], titles_only=True)
    return named(typed)


def _scope_of(request: SearchRequest) -> Scope:
    within = None if request.within is None else set(request.within)
    if request.category:
        without_namespace = request.category.partition(":")[2]
        members = _members_of(request.category) or _members_of(without_namespace)
        within = members if within is None else within & members
    source_id = find_source(request.source).pk if request.source else None
    return Scope(source_id, base_language(request.language), within)


def _members_of(category: str) -> set[int]:
    category = category.strip().removeprefix("#")
    links = Link.objects.filter(key=link_key(category), kind__in=(LinkKind.CATEGORY, LinkKind.TAG))
    wanted = fold(category.replace("_", " "))
    return {
        document_id
        for document_id, target in links.values_list("document_id", "target")
        if fold(target.replace("_", " ")) == wanted
    }
