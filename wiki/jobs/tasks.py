"""What each kind of job does. A task that was interrupted is simply run again."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from django.db import transaction

from corpus.ingest.report import IngestOptions, OnProgress, Report
from corpus.ingest.workers import Workers
from corpus.models import Source
from corpus.readers import ReadOptions
from corpus.records import Failure
from corpus.store.opening import writing
from wiki import building
from wiki.curating.effects import apply_waiting
from wiki.jobs import uploads
from wiki.lint import findings
from wiki.models import Job, LintFinding
from wiki.projection import Projection, project

FINDINGS_KEPT = 2_000


@dataclass(frozen=True, slots=True)
class Outcome:
    summary: str
    failures: Sequence[Failure] = ()
    complete: bool = True


def _ingest(job: Job, on_progress: OnProgress) -> Outcome:
    stated = dict(job.options)
    path = uploads.folder() / stated.pop("upload") / job.subject
    reading = ReadOptions(**stated.pop("reading"))
    options = IngestOptions(**stated, reading=reading, workers=Workers())
    try:
        built = building.ingest_paths([path], options, on_progress=on_progress)
    except building.UnfinishedError as error:
        return Outcome(str(error), outcome_of(error.reports, None).failures, complete=False)
    return outcome_of(built.reports, built.projection)


def _apply(job: Job, on_progress: OnProgress) -> Outcome:
    applied = apply_waiting(Workers(), on_progress)
    return outcome_of(applied.reports, applied.projection)


def _project(job: Job, on_progress: OnProgress) -> Outcome:
    with writing("project"):
        return outcome_of([], project(**job.options, on_progress=on_progress))


def _remove(job: Job, on_progress: OnProgress) -> Outcome:
    if source := Source.objects.filter(name=job.subject).first():
        return outcome_of([], building.remove(source, on_progress))
    # An earlier attempt removed the source, and perhaps not its pages.
    return _project(job, on_progress)


def _lint(job: Job, on_progress: OnProgress) -> Outcome:
    counts: Counter[str] = Counter()
    kept = []
    for found in findings():
        on_progress("Linting", counts.total(), None)
        counts[found.kind] += 1
        if counts[found.kind] <= FINDINGS_KEPT:
            kept.append(LintFinding(**asdict(found), severity=found.severity))
    with transaction.atomic():
        LintFinding.objects.all().delete()
        LintFinding.objects.bulk_create(kept)
    summary = f"Findings: {counts.total():,}."
    if len(kept) < counts.total():
        summary += f" Up to {FINDINGS_KEPT:,} of each kind are listed; the lint command prints all."
    return Outcome(summary)


def outcome_of(reports: Sequence[Report], projection: Projection | None) -> Outcome:
    lines = [line for r in reports for line in (r.error, r.source and r.summary, *r.notes) if line]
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
    Job.Kind.LINT: _lint,
}
