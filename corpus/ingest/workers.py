"""Spreading batches over processes, with results in order and memory bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import TypeVar

from corpus.records import Record

Batch = TypeVar("Batch")
Result = TypeVar("Result")

BATCH_CHARACTERS = 250_000
BATCH_RECORDS = 200


@dataclass(frozen=True, slots=True)
class Workers:
    count: int = os.cpu_count() or 1

    def map(self, job: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Run a picklable job on each batch. With one worker, that is in this process."""
        if self.count == 1:
            yield from map(job, batches)
            return
        # A forked child would inherit the open SQLite connection.
        with ProcessPoolExecutor(self.count, get_context("spawn")) as pool:
            pending: deque[Future[Result]] = deque()
            for batch in batches:
                pending.append(pool.submit(job, batch))
                if len(pending) > 2 * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_RECORDS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
