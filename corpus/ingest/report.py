"""What an ingest was asked to do, and what it did."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from corpus.ingest.workers import Workers
from corpus.readers import ReadOptions
from corpus.records import Failure, Record

Outcome = Literal["added", "updated", "unchanged"]

COUNTS = (
    *("read", "articles", "redirects", "other", "failed", "hidden"),
    *("added", "updated", "unchanged", "removed", "reconverted", "images", "nodes", "edges"),
)


@dataclass(frozen=True, slots=True)
class IngestOptions:
    source: str = ""
    language: str = ""
    licence: str = ""
    complete: bool = False
    """Whether the inputs hold the whole source, so that documents they lack are removed."""
    reading: ReadOptions = field(default_factory=ReadOptions)
    workers: Workers = field(default_factory=Workers)
    is_sample: bool = False


@dataclass(slots=True)
class Report:
    source: str = ""
    path: str = ""
    articles: int = 0
    redirects: int = 0
    other: int = 0
    hidden: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    reconverted: int = 0
    """Stored documents whose conversion changed with a template or the policy."""
    images: int = 0
    nodes: int = 0
    edges: int = 0
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Sentences for the user that report no error."""
    error: str = ""
    """Why the run stopped early, if it did."""

    @property
    def read(self) -> int:
        return self.articles + self.redirects + self.other + self.failed

    @property
    def failed(self) -> int:
        return len(self.failures)

    @property
    def complete(self) -> bool:
        return not self.error

    @property
    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in COUNTS}

    @property
    def summary(self) -> str:
        always, if_any = ("added", "updated", "unchanged", "removed"), ("failed", "images", "nodes")
        shown = [*always, *(name for name in if_any if getattr(self, name))]
        return f"{self.source}: " + ", ".join(f"{getattr(self, n):,} {n}" for n in shown) + "."

    def count(self, record: Record, outcome: Outcome, *, hidden: bool) -> None:
        if record.redirect:
            self.redirects += 1
            return
        self.articles += 1
        self.hidden += hidden
        setattr(self, outcome, getattr(self, outcome) + 1)


def as_json(reports: Sequence[Report], stopped_by: str = "") -> dict[str, Any]:
    """Sum a command's reports, one for each of its inputs, into the one object that it prints."""
    errors = dict.fromkeys(filter(None, [*(report.error for report in reports), stopped_by]))
    return {
        "source": ", ".join(dict.fromkeys(report.source for report in reports if report.source)),
        **{name: sum(report.counts[name] for report in reports) for name in COUNTS},
        "complete": not errors,
        "error": " ".join(errors),
        "failures": [asdict(failure) for report in reports for failure in report.failures],
        "inputs": [
            {"path": each.path, "source": each.source, **each.counts, "complete": each.complete}
            for each in reports
        ],
    }


OnProgress = Callable[[str, int, float | None], None]
"""Takes a label, the things done and the share done if known. Raising from it stops the job."""


def ignore_progress(label: str, done: int, share: float | None) -> None:
    """The `OnProgress` of a caller that shows none."""
