"""Finding the witnesses of a claim, and giving the verdict."""

from collections.abc import Iterator, Sequence

from corpus.models import Document
from search.candidates import candidates
from search.claims import floor, independence
from search.claims.evidence import Sighting, gather
from search.claims.findings import Claim, Evidence, Finding, Verdict
from search.claims.lexicon import lexicon_for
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
            within = claim.within and [self._library.find(path).pk for path in claim.within]
            matcher = Matcher(claim.text)
            usable = floor.usable_terms(matcher.reading(), self._quarantine.instructions)
            if len(usable) < floor.LEAST_TERMS:
                return _too_short(matcher)
            return self._weigh(matcher, candidates(claim.text, within=within), origin, deadline)

    def _weigh(
        self,
        matcher: Matcher,
        passages: Sequence[Passage],
        origin: Document | None,
        deadline: Deadline,
    ) -> Finding:
        seen = list(_sightings(matcher, passages, deadline))
        usable = [sighting for sighting in seen if not self._is_held(sighting.passage)]
        best = _best_of_each_document(usable)
        carrying = [sighting for sighting in best if sighting.match.is_witness]
        groups = self._group(carrying, origin)
        barred = {path for group in groups if group.is_origin for path in group.paths}
        witnesses = tuple(w for w in self._gather(carrying) if w.document.path not in barred)
        disputing = [sighting for sighting in best if sighting.match.is_dispute][:_MOST_DISPUTES]
        verdict = _verdict(groups, is_disputed=bool(disputing))
        nearest = [] if carrying or disputing else self._nearest(matcher, best, passages)
        deciding = [sighting.match.language for sighting in carrying + disputing + nearest]
        languages = deciding or [matcher.reading().lexicon.language]
        unchecked = [code for code in languages if not lexicon_for(code).knows_negation]
        notes = [
            *_witness_notes(witnesses),
            *([_UNCHECKED] if unchecked else []),
            *([_HELD] if any(s.match.is_witness and s not in usable for s in seen) else []),
            *(
                [_ORIGIN]
                if origin and all(s.passage.document_id != origin.pk for s in carrying)
                else []
            ),
        ]
        return Finding(
            claim=matcher.claim,
            verdict=verdict,
            language=(unchecked or languages)[0],
            negation_checked=not unchecked,
            witnesses=witnesses,
            groups=tuple(groups),
            disputes=self._gather(disputing),
            nearest=next(iter(self._gather(nearest)), None),
            notes=tuple(notes),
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


_UNCHECKED = "Negation and hedges were not checked: there are no word lists for this language."
_HELD = "A passage that carries these words is in quarantine, and was not counted."
_ORIGIN = "The origin counts as a source because it was named; these words were not found in it."


def _too_short(matcher: Matcher) -> Finding:
    reading = matcher.reading()
    note = "A claim needs three usable words, or three pairs of CJK characters."
    if len(floor.countable_terms(reading)) >= floor.LEAST_TERMS:
        note += " Words that occur in injected instructions do not count."
    lexicon = reading.lexicon
    return Finding(
        matcher.claim, Verdict.TOO_SHORT, lexicon.language, lexicon.knows_negation, notes=(note,)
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


def _witness_notes(witnesses: Sequence[Evidence]) -> Iterator[str]:
    for witness in witnesses:
        path = witness.document.path
        if witness.holes:
            names = ", ".join("{{" + name + "}}" for name in witness.holes)
            yield f"The quote from {path} has a hole: the text of {names} is not known."
        if witness.omitted:
            yield f"The quote from {path} does not have “{' '.join(witness.omitted)}”."
