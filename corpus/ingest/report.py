"""What an ingest was asked to do, and what it did."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from corpus.ingest.workers import Workers
from corpus.readers import ReadOptions
from corpus.records import Failure


@dataclass(frozen=True, slots=True)
class IngestOptions:
    source: str = ""
    language: str = ""
    licence: str = ""
    complete: bool = False
    """Whether the input holds the whole source, so that documents it lacks are removed."""
    reading: ReadOptions = field(default_factory=ReadOptions)
    workers: Workers = field(default_factory=Workers)
    is_sample: bool = False


@dataclass(slots=True)
class Report:
    source: str = ""
    articles: int = 0
    redirects: int = 0
    other: int = 0
    hidden: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    failures: list[Failure] = field(default_factory=list)
    error: str = ""
    """Why the run stopped early, if it did."""

    @property
    def read(self) -> int:
        return self.articles + self.redirects + self.other + len(self.failures)

    @property
    def complete(self) -> bool:
        return not self.error

    def as_json(self) -> dict[str, Any]:
        derived = {"read": self.read, "failed": len(self.failures), "complete": self.complete}
        return asdict(self) | derived


OnProgress = Callable[[str, int, float | None], None]
"""Takes a label, the things done and the share done if known. Raising from it stops the job."""


def ignore_progress(label: str, done: int, share: float | None) -> None:
    """The `OnProgress` of a caller that shows none."""
