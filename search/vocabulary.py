"""What the index knows about the corpus as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.errors import SourcefoldError
from corpus.store import sql
from search.analysis.analyser import VERSION, Analyser, analyser_for

LAST_CHARACTER = "\U0010ffff"


class StaleIndexError(SourcefoldError):
    """The stored index cannot be used until it is rebuilt."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Run `sourcefold reindex` to rebuild it.")


@dataclass(frozen=True, slots=True)
class Statistics:
    passages: int
    mean_lengths: dict[str, float]
    """Characters in a passage, by language."""

    def analysers(self) -> list[Analyser]:
        """Return the analysers that made the index's terms, each once."""
        return list(dict.fromkeys(map(analyser_for, self.mean_lengths or [""])))


def statistics() -> Statistics:
    """Describe the index, after making sure that it can be searched."""
    require_searchable()
    rows = sql.rows("SELECT code, passages, characters FROM search_language ORDER BY code")
    lengths = {code: max(characters / passages, 1) for code, passages, characters in rows}
    return Statistics(sum(passages for _, passages, _ in rows), lengths)


def require_searchable() -> None:
    if not check_version():
        raise StaleIndexError("The search index is being rebuilt, or its rebuild was cut short.")


def check_version() -> bool:
    """Refuse an index that another analyser made, and return whether it is complete."""
    for version, complete in sql.rows("SELECT analyser, complete FROM search_indexstate"):
        if version != VERSION:
            raise StaleIndexError(
                f"The search index was made by analyser {version}, but this is analyser {VERSION}."
            )
        return bool(complete)
    return True


def frequencies(terms: Iterable[str]) -> dict[str, int]:
    """Return the number of passages that hold each term, for those that occur."""
    return dict(
        sql.rows(
            """SELECT term, passages FROM search_term
               WHERE term IN (SELECT value FROM json_each(%s))""",
            [sql.array(terms)],
        )
    )


def terms_beginning(prefix: str, limit: int) -> dict[str, int]:
    return dict(
        sql.rows(
            "SELECT term, passages FROM search_term WHERE term >= %s AND term < %s LIMIT %s",
            [prefix, prefix + LAST_CHARACTER, limit],
        )
    )
