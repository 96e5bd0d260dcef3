"""Adding jobs to the queue, and taking them off it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from wiki.models import Job


@transaction.atomic
def enqueue(kind: Job.Kind, author: str, subject: str = "", **options: Any) -> Job:
    """Queue a job, unless the last in the queue is the same one and has yet to start."""
    last = Job.objects.unfinished().order_by("pk").last()
    wanted = (Job.State.WAITING, kind, subject, options)
    if last and (last.state, last.kind, last.subject, last.options) == wanted:
        return last
    return Job.objects.create(kind=kind, author=author, subject=subject, options=options)


@transaction.atomic
def cancel(job: Job) -> None:
    """Drop a waiting job, or ask a running one to stop. What it has stored stays."""
    this = Job.objects.filter(pk=job.pk)
    this.filter(state=Job.State.RUNNING).update(state=Job.State.CANCELLING)
    this.filter(state=Job.State.WAITING).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )


def run_again(job: Job) -> None:
    """Put a failed or cancelled job back in the queue, to carry on from where it stopped."""
    Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED]).update(
        state=Job.State.WAITING, crashes=0, outcome="", failures=[], finished_at=None
    )
