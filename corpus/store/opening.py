"""Creating the store, bringing it up to date, and holding it for a long job."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from filelock import FileLock, Timeout

from corpus.errors import SourcefoldError
from corpus.store import sql
from corpus.store.faults import stopping
from corpus.store.transactions import copy_the_log

FORMAT = 1
"""Raise this when older releases must not open the store although no migration says so."""

# A row of a chunk fills much of a small page, and leaves the rest empty (bench/ingest_cost.py).
PAGE_BYTES = 16384
# Enough for the pages that one transaction touches, which would otherwise be written twice.
WRITER_CACHE_KB = 128_000
_OWN_APPS = ("corpus", "search", "wiki")


def open_store(*, read_only: bool = False) -> None:
    """Create or migrate the store. A read-only store must be up to date already."""
    home = settings.SOURCEFOLD_HOME
    with stopping():
        if read_only:
            if not settings.SOURCEFOLD_DATABASE.exists() or not _is_current():
                raise SourcefoldError(
                    f"{home} holds no store that this release can serve read-only."
                )
            return
        try:
            home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SourcefoldError(f"{home} cannot be the home folder: {error.strerror}.") from None
        if not _is_current():
            with FileLock(home / "migrate.lock"):
                _bring_up_to_date()


def _is_current() -> bool:
    """Compare names alone: loading the migrations would slow every command's start."""
    applied: set[tuple[str, str]] = set()
    if sql.rows("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'"):
        found = sql.rows("SELECT app, name FROM django_migrations")
        applied = {(app, name) for app, name in found if app in _OWN_APPS}
    known = {
        (app, file.stem)
        for app in _OWN_APPS
        for file in Path(apps.get_app_config(app).path, "migrations").glob("[0-9]*.py")
    }
    version = _pragma("user_version")
    if int(version) > FORMAT or applied - known:
        raise SourcefoldError(
            f"{settings.SOURCEFOLD_DATABASE} was written by a newer release of Sourcefold, and "
            "has been left untouched. Upgrade to open it."
        )
    return version == FORMAT and applied == known


def _bring_up_to_date() -> None:
    from django.db.migrations.executor import MigrationExecutor

    _let_readers_go_on()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    # Last, so that a run killed among the migrations is not taken for one that finished them.
    sql.execute(f"PRAGMA user_version = {FORMAT}")


def _let_readers_go_on() -> None:
    """Turn WAL on. A backup is left without it until then, so that a read-only disk will do."""
    if _pragma("journal_mode") == "delete":
        sql.execute(f"PRAGMA page_size = {PAGE_BYTES}")  # This applies to a new file only.
        sql.execute("PRAGMA journal_mode = WAL")


def _pragma(name: str) -> int | str:
    return sql.rows(f"PRAGMA {name}")[0][0]


@contextmanager
def writing(purpose: str) -> Iterator[None]:
    """Hold the store for a long job such as an ingest. The holder may enter it again.

    Another writer says who holds the store, and waits. The system frees a dead holder's lock.
    """
    lock = FileLock(settings.SOURCEFOLD_HOME / "writer.lock", is_singleton=True)
    card = settings.SOURCEFOLD_HOME / "writer.txt"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        holder = "another writer"
        with suppress(OSError):
            holder = card.read_text("utf-8") or holder
        print(f"The store is held by {holder}. Waiting for it.", file=sys.stderr, flush=True)
        lock.acquire()
    try:
        if lock.lock_counter == 1:
            since = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
            with suppress(OSError):  # `remove` and `reclaim` should still work on a full disk.
                card.write_text(f"`{purpose}` (process {os.getpid()}, since {since})", "utf-8")
            _let_readers_go_on()
            sql.execute(f"PRAGMA cache_size = -{WRITER_CACHE_KB}")
        yield
        if lock.lock_counter == 1:
            _empty_the_log()
    finally:
        lock.release()


def _empty_the_log() -> None:
    """Give back the write-ahead log's room, unless that means waiting for a reader."""
    patience = _pragma("busy_timeout")
    with suppress(OperationalError):
        copy_the_log()  # Truncating would copy too, but would block saves meanwhile.
        _pragma("busy_timeout = 0")
        _pragma("wal_checkpoint(TRUNCATE)")
    _pragma(f"busy_timeout = {patience}")
