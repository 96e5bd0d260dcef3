"""Corroboration as the API, the command, MCP and the browser ask for it."""

from dataclasses import replace
from typing import Any

from search.claims.corroborating import Corroborator
from search.claims.findings import Claim, Finding, Verdict
from wiki.checking.questions import MOST_CHARACTERS, MOST_CLAIMS, Question, read_question
from wiki.checking.shapes import FindingSerializer

__all__ = [
    "MOST_CHARACTERS",
    "MOST_CLAIMS",
    "Claim",
    "Finding",
    "Question",
    "Verdict",
    "answer",
    "check",
]


def check(question: Question) -> list[Finding]:
    """Return a finding for each claim, or for each sentence of the text, in order."""
    corroborator = Corroborator(distinct_sources=question.distinct_sources)
    placed = question.placed_claims()
    return [replace(corroborator.corroborate(claim), span=span) for claim, span in placed]


def answer(body: Any) -> dict[str, Any]:
    """Answer the JSON body of a `corroborate` request with that of its response."""
    findings = check(read_question(body))
    return {"results": FindingSerializer(findings, many=True).data}
