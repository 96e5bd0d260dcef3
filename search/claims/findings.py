"""What corroboration is asked, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

from corpus.models import Document
from search.citations import Citation
from search.claims.outcomes import Difference, Group, Lack, Span


class Verdict(StrEnum):
    CORROBORATED = "corroborated"
    SINGLE_SOURCE = "single_source"
    DISPUTED = "disputed"
    NOT_FOUND = "not_found"
    TOO_SHORT = "too_short"


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    within: tuple[str, ...] | None = None
    """The paths of the only documents that may witness or dispute it; `None` allows all."""
    origin: str = ""
    """The path of the document that it came from, which counts as its first source."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One or two sentences of a document, as a witness, a dispute or the nearest miss."""

    document: Document
    ordinal: int
    quote: str
    citation: Citation
    terms: tuple[str, ...]
    """The claim's terms that it carries, as the claim spells them."""
    highlights: tuple[Span, ...]
    """Where the quote has them."""
    omitted: tuple[str, ...]
    """Words of the claim that it does without: a first name, or one word of a long claim."""
    references: tuple[str, ...]
    """The Markdown of the footnotes that the document attached to these sentences."""
    holes: tuple[str, ...]
    """The templates whose text is missing from the quote."""
    differences: tuple[Difference, ...] = ()
    lacks: tuple[Lack, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    claim: str
    verdict: Verdict
    language: str
    negation_checked: bool
    witnesses: tuple[Evidence, ...] = ()
    groups: tuple[Group, ...] = ()
    disputes: tuple[Evidence, ...] = ()
    nearest: Evidence | None = None
    notes: tuple[str, ...] = ()
    """Sentences that a reader of the verdict should see."""
    span: Span | None = None
    """Where the claim stands in the text that it was split from."""
