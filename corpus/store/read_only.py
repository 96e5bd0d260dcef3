"""Reading the store with no chance of changing it, or of seeing half a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from corpus.store import sql


def refuse_writes() -> None:
    """Make every connection of this process, in any thread, fail on a write from now on."""
    connection.close()
    connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA query_only = 1"


@contextmanager
def one_snapshot() -> Iterator[None]:
    """Let all queries in the block see the store as the first one did."""
    # `atomic` would take the write lock. A bare savepoint opens a transaction that takes none.
    sql.execute("SAVEPOINT one_snapshot")
    try:
        yield
    finally:
        if connection.connection.in_transaction:  # An interrupted query may have ended it.
            sql.execute("RELEASE one_snapshot")
