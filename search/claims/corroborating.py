"""Finding the witnesses of a claim, and giving the verdict."""

from collections.abc import Iterator, Sequence

from corpus.models import Document
from search.candidates import candidates
from search.claims import floor, independence, notes
from search.claims.evidence import Sighting, gather
from search.claims.findings import Claim, Evidence, Finding, Verdict
from search.claims.lexicon import Lexicon, lexicon_for
from search.claims.library import Library
from search.claims.matching import Matcher
from search.claims.outcomes import Group
from search.deadline import Deadline, bounded_read
from search.passages import Passage
from search.quarantine import Quarantine

_NEAREST_CANDIDATES = 5
_MOST_DISPUTES = 10


class Corroborator:
    """Answers the claims of one request, which share what it reads from the store."""

    def __init__(self, *, distinct_sources: bool = False) -> None:
        self._distinct_sources = distinct_sources
        self._quarantine = Quarantine.load()
        self._library = Library()

    def corroborate(self, claim: Claim) -> Finding:
        with bounded_read("Try a shorter claim.") as deadline:
            origin = self._library.find(claim.origin) if claim.origin else None
            allowed = [self._library.find(path).pk for path in claim.within or ()]
            matcher = Matcher(claim.text)
            usable = floor.usable_terms(matcher.reading(), self._quarantine.instructions)
            if len(usable) < floor.LEAST_TERMS:
                return _too_short(matcher)
            passages = candidates(claim.text, within=None if claim.within is None else allowed)
            return self._weigh(matcher, passages, origin, deadline)

    def _weigh(
        self,
        matcher: Matcher,
        passages: Sequence[Passage],
        origin: Document | None,
        deadline: Deadline,
    ) -> Finding:
        seen = list(_sightings(matcher, passages, deadline))
        held = [s for s in seen if self._is_held(s.passage)]
        best = _best_of_each_document([sighting for sighting in seen if sighting not in held])
        carrying = [sighting for sighting in best if sighting.match.is_witness]
        disputing = [sighting for sighting in best if sighting.match.is_dispute][:_MOST_DISPUTES]
        groups = self._group(carrying, origin)
        verdict = _verdict(groups, is_disputed=bool(disputing))
        nearest = [] if carrying or disputing else self._nearest(matcher, best, passages)
        barred = {path for group in groups if group.is_origin for path in group.paths}
        witnesses = tuple(w for w in self._gather(carrying) if w.document.path not in barred)
        lexicon = _least_known(matcher, carrying + disputing + nearest)
        is_origin_silent = origin and all(s.passage.document_id != origin.pk for s in carrying)
        cautions = {
            notes.NEGATION_UNCHECKED: not lexicon.knows_negation,
            notes.WITNESS_HELD: any(sighting.match.is_witness for sighting in held),
            notes.ORIGIN_SILENT: is_origin_silent,
        }
        return Finding(
            claim=matcher.claim,
            verdict=verdict,
            language=lexicon.language,
            negation_checked=lexicon.knows_negation,
            witnesses=witnesses,
            groups=tuple(groups),
            disputes=self._gather(disputing),
            nearest=next(iter(self._gather(nearest)), None),
            notes=(*notes.on_witnesses(witnesses), *filter(cautions.get, cautions)),
        )

    def _is_held(self, passage: Passage) -> bool:
        quarantine = self._quarantine
        return bool(quarantine.reason(passage.source_name, passage.raw_hash, passage.text))

    def _gather(self, sightings: Sequence[Sighting]) -> tuple[Evidence, ...]:
        return tuple(gather(sightings, self._library, self._quarantine.instructions))

    def _group(self, carrying: Sequence[Sighting], origin: Document | None) -> list[Group]:
        documents = self._library.documents(passage.document_id for passage, _ in carrying)
        paragraphs: dict[Document, str | None] = {origin: None} if origin else {}
        paragraphs |= {documents[s.passage.document_id]: s.paragraph for s in carrying}
        return independence.group(
            [self._library.provenance(*pair) for pair in paragraphs.items()],
            self._library.mirrors,
            origin=origin.path if origin else "",
            distinct_sources=self._distinct_sources,
        )

    def _nearest(
        self, matcher: Matcher, misses: Sequence[Sighting], passages: Sequence[Passage]
    ) -> list[Sighting]:
        """Return the nearest miss, in a list that is empty if no passage shares a term."""
        rough = (
            Sighting(passage, match)
            for passage in passages[:_NEAREST_CANDIDATES]
            if not self._is_held(passage)
            and (match := matcher.nearest(passage.text, passage.title, passage.language))
            and match.lacks
        )
        return sorted(misses or rough, key=lambda miss: miss.match.rank, reverse=True)[:1]


def _too_short(matcher: Matcher) -> Finding:
    reading = matcher.reading()
    has_enough = len(floor.countable_terms(reading)) >= floor.LEAST_TERMS
    return Finding(
        claim=matcher.claim,
        verdict=Verdict.TOO_SHORT,
        language=reading.lexicon.language,
        negation_checked=reading.lexicon.knows_negation,
        notes=(notes.BELOW_FLOOR, notes.INSTRUCTION_WORDS) if has_enough else (notes.BELOW_FLOOR,),
    )


def _sightings(
    matcher: Matcher, passages: Sequence[Passage], deadline: Deadline
) -> Iterator[Sighting]:
    for passage in passages:
        deadline.check()
        if match := matcher.match(passage.text, passage.title, passage.language):
            yield Sighting(passage, match)


def _best_of_each_document(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A document that carries a claim does not also dispute it: it lists several cases."""
    best: dict[int, Sighting] = {}
    for sighting in sorted(sightings, key=lambda s: s.match.rank, reverse=True):
        best.setdefault(sighting.passage.document_id, sighting)
    return list(best.values())


def _verdict(groups: Sequence[Group], *, is_disputed: bool) -> Verdict:
    if is_disputed:
        return Verdict.DISPUTED
    if len(groups) > 1:
        return Verdict.CORROBORATED
    return Verdict.SINGLE_SOURCE if groups else Verdict.NOT_FOUND


def _least_known(matcher: Matcher, shown: Sequence[Sighting]) -> Lexicon:
    """Return the lexicon that was used, and of several one without word lists, if any."""
    used = [lexicon_for(sighting.match.language) for sighting in shown]
    return min(used or [matcher.reading().lexicon], key=lambda lexicon: lexicon.knows_negation)
