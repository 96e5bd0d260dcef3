"""The process in which jobs run. It is imported there before Django has been set up."""

import multiprocessing
import os
import signal
import sys
import threading

import django


def main() -> None:
    if sys.platform != "win32":
        # Ctrl-C would otherwise reach an ingest's workers, and fail a job that should resume.
        os.setsid()
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=_follow_parent, daemon=True).start()
    django.setup()
    from corpus.ingest.processes import tune_for_bulk_work
    from wiki.jobs.working import work

    tune_for_bulk_work()
    work()


def leave(number: int, frame: object) -> None:
    """Unwind, so that workers are shut down and the job goes back in the queue."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(1)


def _follow_parent() -> None:
    """Stop when the server is gone, even if it was killed and could not say so."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
