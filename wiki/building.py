"""The jobs that change the store from end to end, for commands and the admin alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.errors import SourcefoldError
from corpus.ingest.pipeline import ingest
from corpus.ingest.report import IngestOptions, OnProgress, Report, ignore_progress
from corpus.models import Source
from corpus.store.faults import stopping
from corpus.store.opening import writing
from corpus.store.removal import remove_source
from search.index import SearchIndex
from wiki.projection import Projection, project


@dataclass(frozen=True, slots=True)
class Built:
    reports: list[Report]
    """One for each path."""
    projection: Projection | None


class UnfinishedError(SourcefoldError):
    """An ingest was stopped by something other than a fault in an input."""

    def __init__(self, message: str, reports: list[Report]) -> None:
        super().__init__(message)
        self.reports = reports


def ingest_paths(
    paths: Sequence[Path],
    options: IngestOptions,
    *,
    then_project: bool = True,
    on_progress: OnProgress = ignore_progress,
) -> Built:
    reports: list[Report] = []
    try:
        with stopping(), writing("ingest"), options.workers.kept() as workers:
            options = replace(options, workers=workers)
            ingest(paths, options, SearchIndex(), on_progress, reports=reports)
            if not options.is_sample and any(map(_brought_something, reports)):
                for sample in Source.objects.filter(is_sample=True):
                    remove_source(sample, SearchIndex())
            if not then_project:
                return Built(reports, None)
            # A page costs less to compose than to send to a cluster.
            local = replace(workers, scheduler="")
            return Built(reports, project(workers=local, on_progress=on_progress))
    except SourcefoldError as error:
        raise UnfinishedError(str(error), reports) from error


def _brought_something(report: Report) -> bool:
    return report.complete and bool(report.articles or report.nodes)


def remove(source: Source, on_progress: OnProgress = ignore_progress) -> Projection:
    with writing("remove"):
        # The writer that this one waited for may have removed it.
        for current in Source.objects.filter(pk=source.pk):
            remove_source(current, SearchIndex(), on_progress)
        return project(on_progress=on_progress)
