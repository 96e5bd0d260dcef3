"""What a search is asked, and what it answers."""

from dataclasses import dataclass

from corpus.errors import SourcefoldError
from corpus.models import Document
from search.citations import Citation


class QueryError(SourcefoldError):
    """A query cannot be run as it stands."""


@dataclass(frozen=True, slots=True)
class SearchRequest:
    query: str
    source: str = ""
    limit: int = 10
    offset: int = 0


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


@dataclass(frozen=True, slots=True)
class SearchResults:
    hits: list[Hit]
    has_more: bool
