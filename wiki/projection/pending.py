"""What has happened since pages were last brought up to date."""

from dataclasses import dataclass, field

from corpus.curation import Field
from corpus.models import Change
from corpus.store import sql
from wiki.models import ProjectionState

EDITION = 1
"""Raise this with any change to how pages are composed, and every store composes them again."""

WHOLE_WIKI = ""
"""The name under which the index's and the topics' progress is kept."""


@dataclass(frozen=True, slots=True)
class Horizon:
    """The newest change and decision when a projection began. Later ones wait for the next."""

    change: int
    curation: int

    @classmethod
    def now(cls) -> "Horizon":
        [newest] = sql.rows(
            """SELECT (SELECT COALESCE(MAX(id), 0) FROM corpus_change),
                      (SELECT COALESCE(MAX(id), 0) FROM corpus_curationchange)"""
        )
        return cls(*newest)

    def is_reached(self, state: ProjectionState) -> bool:
        progress = (state.last_change, state.last_curation, state.edition, state.interrupted)
        return progress == (self.change, self.curation, EDITION, False)

    def record(self, state: ProjectionState) -> None:
        state.last_change, state.last_curation = self.change, self.curation
        state.edition, state.interrupted = EDITION, False
        state.save()


@dataclass(slots=True)
class Pending:
    """The work that one source needs."""

    everything: bool = False
    documents: set[str] = field(default_factory=set)
    nodes: set[str] = field(default_factory=set)
    images: set[str] = field(default_factory=set)
    quotes: bool = False
    """Whether the passages that may be quoted have changed."""
    curation: bool = False

    def __bool__(self) -> bool:
        return any(getattr(self, name) for name in self.__slots__)


def pending_for(state: ProjectionState) -> Pending:
    if state.interrupted or state.edition != EDITION:
        return Pending(everything=True)
    pending = Pending()
    # The unary plus keeps SQLite on the id's range, and off the source's many older rows.
    for subject, external_id in sql.rows(
        "SELECT subject, external_id FROM corpus_change WHERE id > %s AND +source_name = %s",
        [state.last_change, state.source_name],
    ):
        match subject:
            case Change.Subject.DOCUMENT:
                pending.documents.add(external_id)
            case Change.Subject.NODE:
                pending.nodes.add(external_id)
            case Change.Subject.IMAGE:
                pending.images.add(external_id)
            case Change.Subject.SOURCE:
                pending.everything = True
    for decided, external_id in sql.rows(
        """SELECT field, external_id FROM corpus_curationchange
           WHERE id > %s AND (+source_name = %s OR field = %s)""",
        [state.last_curation, state.source_name, Field.PHRASE.value],
    ):
        pending.curation = True
        if decided in (Field.HIDDEN, Field.ALIASES, Field.NOTE):
            pending.documents.add(external_id)
            pending.nodes.add(external_id)
        elif decided in (Field.QUARANTINE, Field.PHRASE):
            pending.quotes = True
    return pending
