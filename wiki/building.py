"""The jobs that change the store from end to end, for commands and the admin alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus.ingest.pipeline import ingest
from corpus.ingest.report import IngestOptions, OnProgress, Report, ignore_progress
from corpus.models import Source
from corpus.store.opening import writing
from corpus.store.removal import remove_source
from search.index import SearchIndex
from wiki.projection import Projection, project


@dataclass(frozen=True, slots=True)
class Built:
    reports: list[Report]
    projection: Projection | None


def ingest_paths(
    paths: Sequence[Path],
    options: IngestOptions,
    *,
    then_project: bool = True,
    on_progress: OnProgress = ignore_progress,
) -> Built:
    with writing("ingest"):
        reports = [ingest(path, options, SearchIndex(), on_progress) for path in paths]
        if not options.is_sample and any(report.complete for report in reports):
            for sample in Source.objects.filter(is_sample=True):
                remove_source(sample, SearchIndex())
        return Built(reports, project(on_progress=on_progress) if then_project else None)


def remove(source: Source) -> Projection:
    with writing("remove"):
        remove_source(source, SearchIndex())
        return project()
