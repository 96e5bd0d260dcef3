"""Spreading tasks over processes or machines, with results in order and memory bounded."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from corpus.errors import SourcefoldError

Task = TypeVar("Task")
Result = TypeVar("Result")

Rescue = Callable[[Task, Callable[[Task], Result]], Result]
"""Gets a task that kills its worker and a way to run other tasks, and gives the task's result."""

# Enough to keep the workers busy while the writer holds a transaction.
TASKS_AHEAD_PER_WORKER = 8
# Starting a process costs about as much as this many tasks.
TOO_FEW_TO_SPREAD = 3
MAX_DEATHS_IN_A_ROW = 8


class WorkerDiedError(SourcefoldError):
    """A task ended its worker's process, as running out of memory does."""


def collect_garbage_less() -> None:
    """Tune this process for bulk work, which makes millions of tuples and hardly any cycles."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, slots=True)
class Workers:
    count: int = _usable_cores()
    scheduler: str = ""
    """The address of a Dask scheduler, whose workers are used instead of local processes."""

    def map(
        self,
        job: Callable[[Task], Result],
        tasks: Iterable[Task],
        rescue: Rescue[Task, Result] | None = None,
    ) -> Iterator[Result]:
        """Run a picklable job on each task. With one worker, that is in this process."""
        tasks = iter(tasks)
        if self.scheduler:
            from corpus.ingest.cluster import ClusterExecutor

            with closing(_Pool(partial(ClusterExecutor, self.scheduler), job, rescue)) as pool:
                yield from pool.map(tasks, max(self.count, pool.executor.threads))
            return
        first = list(islice(tasks, TOO_FEW_TO_SPREAD + 1)) if self.count > 1 else []
        if len(first) <= TOO_FEW_TO_SPREAD:
            yield from map(job, chain(first, tasks))
            return
        with closing(_Pool(partial(_processes, self.count), job, rescue)) as pool:
            yield from pool.map(chain(first, tasks), self.count)


class _Pool(Generic[Task, Result]):
    """An executor that is replaced when one of its workers dies."""

    def __init__(
        self,
        start: Callable[[], Executor],
        job: Callable[[Task], Result],
        rescue: Rescue[Task, Result] | None,
    ) -> None:
        self._start, self._job, self._rescue = start, job, rescue
        self._deaths = 0
        self.executor: Any = start()

    def map(self, tasks: Iterator[Task], workers: int) -> Iterator[Result]:
        pending: deque[tuple[Task, Future[Result]]] = deque()
        while True:
            room = workers * TASKS_AHEAD_PER_WORKER - len(pending)
            pending.extend((task, self._submit(task)) for task in islice(tasks, room))
            if not pending:
                return
            try:
                result = pending[0][1].result()
            except BrokenExecutor:
                # Any pending task may have been the cause, so each runs again on its own.
                self._restart()
                while pending:
                    yield self._retry(pending.popleft()[0])
            else:
                pending.popleft()
                yield result

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)

    def _submit(self, task: Task) -> Future[Result]:
        try:
            return self.executor.submit(self._job, task)
        except BrokenExecutor as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def _retry(self, task: Task) -> Result:
        try:
            return self._run_alone(task)
        except WorkerDiedError:
            if self._rescue is None:
                raise
            return self._rescue(task, self._run_alone)

    def _run_alone(self, task: Task) -> Result:
        try:
            result = self._submit(task).result()
        except BrokenExecutor:
            self._restart()
            raise WorkerDiedError("A worker died, perhaps for lack of memory.") from None
        self._deaths = 0
        return result

    def _restart(self) -> None:
        self._deaths += 1
        if self._deaths > MAX_DEATHS_IN_A_ROW:
            raise SourcefoldError("The workers keep dying; try again with --workers 1.")
        self.close()
        self.executor = self._start()


def _processes(count: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    # A forked child would inherit the open SQLite connection and the writer's lock.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_less()

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()
