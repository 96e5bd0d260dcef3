"""What each kind of job does. A task that was interrupted is simply run again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from corpus.ingest.report import IngestOptions, OnProgress, Report
from corpus.ingest.workers import Workers
from corpus.models import Source
from corpus.records import Failure
from corpus.store.opening import writing
from wiki import building
from wiki.curating.effects import apply_waiting
from wiki.jobs import uploads
from wiki.models import Job
from wiki.projection import Projection, project


@dataclass(frozen=True, slots=True)
class Outcome:
    summary: str
    failures: Sequence[Failure] = ()
    complete: bool = True


def _ingest(job: Job, on_progress: OnProgress) -> Outcome:
    stated = dict(job.options)
    path = uploads.folder() / stated.pop("upload") / job.subject
    built = building.ingest_paths([path], IngestOptions(**stated), on_progress=on_progress)
    return outcome_of(built.reports, built.projection)


def _apply(job: Job, on_progress: OnProgress) -> Outcome:
    applied = apply_waiting(Workers(), on_progress)
    return outcome_of(applied.reports, applied.projection)


def _project(job: Job, on_progress: OnProgress) -> Outcome:
    with writing("project"):
        return outcome_of([], project(**job.options, on_progress=on_progress))


def _remove(job: Job, on_progress: OnProgress) -> Outcome:
    if source := Source.objects.filter(name=job.subject).first():
        on_progress(f"Removing {source.name}", 0, None)
        return outcome_of([], building.remove(source))
    # An earlier attempt removed the source, and perhaps not its pages.
    return _project(job, on_progress)


def outcome_of(reports: Sequence[Report], projection: Projection | None) -> Outcome:
    lines = [
        report.error
        or f"{report.source}: {report.added:,} added, {report.updated:,} updated, "
        f"{report.unchanged:,} unchanged, {report.removed:,} removed."
        for report in reports
    ]
    if projection:
        lines.append(
            f"Pages: {projection.written:,} written, {projection.unchanged:,} unchanged, "
            f"{projection.removed:,} removed."
        )
    failures = [failure for report in reports for failure in report.failures]
    return Outcome("\n".join(lines), failures, all(report.complete for report in reports))


TASKS: dict[str, Callable[[Job, OnProgress], Outcome]] = {
    Job.Kind.INGEST: _ingest,
    Job.Kind.APPLY: _apply,
    Job.Kind.PROJECT: _project,
    Job.Kind.REMOVE: _remove,
}
