"""Creating the store, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from corpus.errors import SourcefoldError
from corpus.store import sql


def open_store(*, read_only: bool = False) -> None:
    """Create or migrate the store. A read-only store must be up to date already."""
    home = settings.SOURCEFOLD_HOME
    if read_only:
        if not settings.SOURCEFOLD_DATABASE.exists() or _is_behind():
            raise SourcefoldError(f"{home} holds no store that this release can serve read-only.")
        return
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SourcefoldError(f"{home} cannot be the home folder: {error.strerror}.") from None
    if _is_behind():
        with FileLock(home / "migrate.lock"):
            sql.execute("PRAGMA journal_mode = WAL")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def writing(purpose: str) -> Iterator[None]:
    """Hold the store for a long job such as an ingest. The holder may enter it again."""
    with FileLock(settings.SOURCEFOLD_HOME / "writer.lock", is_singleton=True):
        yield


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
