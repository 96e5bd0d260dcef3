"""The reasons that the pure parts of corroboration give. Nothing here needs Django."""

from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]
"""A range of characters."""


class LackKind(StrEnum):
    TERM = "term"
    NAME = "name"
    NUMBER = "number"
    QUANTIFIER = "quantifier"
    NEGATION = "negation"
    HEDGE = "hedge"
    ORDER = "order"
    CLOSENESS = "closeness"


@dataclass(frozen=True, slots=True)
class Lack:
    """One reason why a passage is no witness."""

    kind: LackKind
    text: str
    """The word at fault: the claim's, or the passage's if the passage adds it."""
    explanation: str


@dataclass(frozen=True, slots=True)
class Difference:
    """A number or date of the claim, and the one that a quote gives in its place."""

    claimed: str
    claim_span: Span
    found: str
    quote_span: Span


class CopyKind(StrEnum):
    IDENTICAL = "identical"
    REVISION = "revision"
    MIRROR = "mirror"
    EXPORT = "export"
    SHARED_TEXT = "shared_text"
    PASTED_PARAGRAPH = "pasted_paragraph"
    SAME_SOURCE = "same_source"


@dataclass(frozen=True, slots=True)
class Copy:
    """Why two documents count once."""

    kind: CopyKind
    paths: tuple[str, str]
    explanation: str


@dataclass(frozen=True, slots=True)
class Group:
    """Documents that count as one source."""

    paths: tuple[str, ...]
    is_origin: bool
    reasons: tuple[Copy, ...]
