"""Copying the store, and giving back the space that nothing uses."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import Error as DatabaseError

from corpus.errors import SourcefoldError
from corpus.store import sql
from corpus.store.transactions import write_in_turns

# Bytes 18 and 19 of an SQLite file are 2 in WAL mode, and 1 otherwise.
_JOURNAL_MODE_AT = 18
_SECRET_KEY = "secret-key"


class Reclaimed(NamedTuple):
    prose_rows: int
    policies: int
    bytes_before: int
    bytes_after: int


def back_up(folder: Path) -> Path:
    """Make a folder a home that holds the store as of now, and return the copy's path.

    Readers and writers go on meanwhile. An earlier backup is replaced only by a finished one.
    """
    copy = folder / settings.SOURCEFOLD_DATABASE.name
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        _refuse_working_store(copy)
        folder.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(0o600)  # It holds hidden documents, and the hashes of passwords.
            sql.execute("VACUUM INTO CAST(%s AS TEXT)", [os.fsencode(draft.absolute())])
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
        # A replica may be unable to write a key of its own.
        str(settings.SECRET_KEY)
        shutil.copy(settings.SOURCEFOLD_HOME / _SECRET_KEY, folder / _SECRET_KEY)
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SourcefoldError(f"No backup could be made in {folder}: {reason}.") from None
    return copy


def _refuse_working_store(copy: Path) -> None:
    if not copy.exists():
        return
    with copy.open("rb") as file:
        has_been_written_to = file.read(_JOURNAL_MODE_AT + 1)[_JOURNAL_MODE_AT:] == b"\x02"
    if has_been_written_to or copy.samefile(settings.SOURCEFOLD_DATABASE):
        raise SourcefoldError(f"{copy.parent} holds a working store, not a backup; name another.")


def reclaim() -> Reclaimed:
    """Delete the prose and policies that no document uses, and shrink the file."""
    before = _size_on_disk()
    unused = sql.rows(
        """SELECT id FROM corpus_baseprose p
           WHERE NOT EXISTS (SELECT 1 FROM corpus_chunk WHERE prose_id = p.id)"""
    )
    write_in_turns(sql.slices([prose_id for (prose_id,) in unused]), _delete_prose)
    policies = sql.execute(
        """DELETE FROM corpus_policy WHERE id NOT IN (
               SELECT policy_id FROM corpus_source UNION SELECT policy_id FROM corpus_document
               UNION SELECT policy_id FROM corpus_baseprose)"""
    )
    # A full-text table keeps what was deleted from it until its segments are merged.
    for (table,) in sql.rows(
        "SELECT name FROM sqlite_master WHERE sql LIKE %s", ["CREATE VIRTUAL TABLE % fts5(%"]
    ):
        sql.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
    sql.execute("VACUUM")
    sql.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    return Reclaimed(len(unused), policies, before, _size_on_disk())


def _delete_prose(prose_ids: Sequence[int]) -> None:
    for table, column in (("corpus_lossevent", "prose_id"), ("corpus_baseprose", "id")):
        sql.execute(f"DELETE FROM {table} WHERE {column} IN ({sql.marks(prose_ids)})", prose_ids)


def _size_on_disk() -> int:
    [(size,)] = sql.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return size
