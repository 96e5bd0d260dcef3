"""Keeping a child process at work for as long as the queue holds a job."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.process import BaseProcess

from django.db import DatabaseError, connection

from wiki.jobs import child
from wiki.models import Job

POLL_SECONDS = 0.25
GRACE_SECONDS = 3
"""How long a job has to stop when asked, before it is stopped more firmly."""

logger = logging.getLogger(__name__)


@contextmanager
def running_jobs() -> Iterator[None]:
    """Run queued jobs in the background. One that is cut short resumes on the next entry."""
    leaving = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[leaving], name="jobs", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        leaving.set()
        supervisor.join()


def _supervise(leaving: threading.Event) -> None:
    while not leaving.wait(POLL_SECONDS):
        try:
            if Job.objects.unfinished().exists():
                _run_child(leaving)
        except (DatabaseError, OSError):
            logger.exception("Jobs cannot be run just now.")
            leaving.wait(GRACE_SECONDS)
    connection.close()


def _run_child(leaving: threading.Event) -> None:
    # A spawned process inherits `sys.path`, and so finds the apps inside an installed wheel too.
    process = get_context("spawn").Process(target=child.main)
    process.start()
    try:
        _watch(process, leaving)
    finally:
        _stop(process)
    if process.exitcode:
        leaving.wait(GRACE_SECONDS)


def _watch(process: BaseProcess, leaving: threading.Event) -> None:
    """Return when the process has ended, or must be ended."""
    unheeded = 0.0
    while process.is_alive() and unheeded < GRACE_SECONDS and not leaving.wait(POLL_SECONDS):
        cancelling = Job.objects.filter(state=Job.State.CANCELLING).exists()
        unheeded = unheeded + POLL_SECONDS if cancelling else 0


def _stop(process: BaseProcess) -> None:
    process.terminate()
    process.join(GRACE_SECONDS)
    if process.exitcode != 0 and process.pid and sys.platform != "win32":
        # It leads a process group, so this also ends the workers that it could not shut down.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
