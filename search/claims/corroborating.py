"""Finding the witnesses of a claim, and giving the verdict."""

from dataclasses import dataclass
from enum import StrEnum

from corpus.models import Document
from search.claims.matching import LEAST_TERMS, carrying_sentence, usable_terms
from search.results import SearchRequest
from search.searching import search


class Verdict(StrEnum):
    CORROBORATED = "corroborated"
    SINGLE_SOURCE = "single_source"
    NOT_FOUND = "not_found"
    TOO_SHORT = "too_short"


@dataclass(frozen=True, slots=True)
class Witness:
    document: Document
    ordinal: int
    quote: str


@dataclass(frozen=True, slots=True)
class Finding:
    claim: str
    verdict: Verdict
    witnesses: list[Witness]


def corroborate(claim: str) -> Finding:
    if len(usable_terms(claim)) < LEAST_TERMS:
        return Finding(claim, Verdict.TOO_SHORT, [])
    by_content: dict[str, Witness] = {}
    for hit in search(SearchRequest(claim, limit=50)).hits:
        if quote := carrying_sentence(claim, hit.document.title, hit.text):
            witness = Witness(hit.document, hit.ordinal, quote)
            by_content.setdefault(hit.document.content_hash, witness)
    verdicts = (Verdict.NOT_FOUND, Verdict.SINGLE_SOURCE, Verdict.CORROBORATED)
    return Finding(claim, verdicts[min(len(by_content), 2)], list(by_content.values()))
