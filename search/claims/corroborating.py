"""Finding the witnesses of a claim, and giving the verdict."""

from search.claims.findings import Claim, Evidence, Finding, Group, Verdict
from search.claims.matching import LEAST_TERMS, carrying_sentence, usable_terms
from search.claims.outcomes import Span
from search.results import SearchRequest
from search.searching import search


class Corroborator:
    def __init__(self, *, distinct_sources: bool = False) -> None:
        self.distinct_sources = distinct_sources

    def corroborate(self, claim: Claim, span: Span | None = None) -> Finding:
        if len(usable_terms(claim.text)) < LEAST_TERMS:
            return Finding(claim.text, Verdict.TOO_SHORT, "", False, span=span)
        by_content: dict[str, Evidence] = {}
        for hit in search(SearchRequest(claim.text[:1000], limit=50)).hits:
            if quote := carrying_sentence(claim.text, hit.document.title, hit.text):
                witness = Evidence(hit.document, hit.ordinal, quote, hit.citation, (), (), (), ())
                by_content.setdefault(hit.document.content_hash, witness)
        witnesses = tuple(by_content.values())
        groups = tuple(Group((witness.document.path,), False, ()) for witness in witnesses)
        verdicts = (Verdict.NOT_FOUND, Verdict.SINGLE_SOURCE, Verdict.CORROBORATED)
        verdict = verdicts[min(len(groups), 2)]
        return Finding(claim.text, verdict, "", False, witnesses, groups, span=span)
