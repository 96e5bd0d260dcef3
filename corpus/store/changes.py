"""Noting changes for projection and the change feed."""

from corpus.models import Change
from corpus.store import sql


def note_change(
    source_name: str,
    subject: Change.Subject,
    external_id: str = "",
    name: str = "",
    *,
    removed: bool = False,
) -> None:
    sql.execute(
        """INSERT OR REPLACE INTO corpus_change (source_name, subject, external_id, name, removed)
           VALUES (%s, %s, %s, %s, %s)""",
        [source_name, subject.value, external_id, name, removed],
    )
