"""What a search is asked, and what it answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from corpus.errors import SourcefoldError
from corpus.models import Document
from search.citations import Citation

MOST_CHARACTERS = 1000
MOST_RESULTS = 100
MOST_SKIPPED = 1000


class QueryError(SourcefoldError):
    """A query cannot be run as it stands."""


@dataclass(frozen=True, slots=True)
class SearchRequest:
    query: str
    source: str = ""
    limit: int = 10
    offset: int = 0
    language: str = ""
    category: str = ""
    """A category's or tag's name."""
    within: Collection[int] | None = None
    """The ids of the only documents to search."""
    dropped: bool = False
    """Whether to search the text that conversion dropped, in place of the prose."""
    quarantined: bool = False
    """Whether to include passages that are in quarantine."""


@dataclass(frozen=True, slots=True)
class Hit:
    document: Document
    chunk_id: int
    ordinal: int
    headings: tuple[str, ...]
    text: str
    score: float
    citation: Citation
    highlights: tuple[tuple[int, int], ...] = ()
    """Ranges of characters in `text`."""
    language: str = ""
    quarantine: str = ""
    """Why the passage is in quarantine, if it is."""


@dataclass(frozen=True, slots=True)
class Correction:
    word: str
    replacement: str


@dataclass(frozen=True, slots=True)
class SearchResults:
    hits: list[Hit]
    has_more: bool
    corrections: Sequence[Correction] = ()
    found_in_dropped: bool = False
    """Whether a search that found nothing would find something in the dropped text."""
