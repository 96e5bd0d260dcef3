"""Finding documents by their titles, their aliases and the redirects to them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from corpus.curation import Field
from corpus.models import Document
from corpus.store import sql
from search.analysis import fold
from search.analysis.spelling import edit_distance, single_edits
from search.deadline import bounded_read
from search.vocabulary import LAST_CHARACTER, require_searchable

_LONGEST_NAME = 300
_LONGEST_GUESS = 60
_MOST_HOPS = 5
_MOST_NAMES = 500
_SPACE = re.compile(r"[\s_\x00]+|(?<=\w)[-‐–](?=\w)")


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    """The title, alias or redirect that matched."""
    document: Document


class _Match(NamedTuple):
    key: str
    text: str
    is_title: bool
    document_id: int
    source_id: int
    redirect: str

    def article(self) -> int | None:
        """Return the id of the article that the name leads to, if it leads to one."""
        return _follow(self.source_id, self.redirect) if self.redirect else self.document_id


def name_key(name: str) -> str:
    """Fold a name. Its punctuation stays, because `C++` is not `C`."""
    return _SPACE.sub(" ", fold(name[:_LONGEST_NAME].encode(errors="replace").decode())).strip()


def names_of(document_ids: Iterable[int]) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each document's id, a stable identity, and its title and all its aliases."""
    for document_id, identity, title, *aliases in sql.rows(
        """SELECT d.id, s.name || '/' || d.external_id, d.title, d.aliases, coalesce(c.value, '[]')
           FROM corpus_document d JOIN corpus_source s ON s.id = d.source_id
           LEFT JOIN corpus_curation c
                ON c.field = %s AND c.source_name = s.name AND c.external_id = d.external_id
           WHERE d.id IN (SELECT value FROM json_each(%s))""",
        [Field.ALIASES.value, sql.array(document_ids)],
    ):
        names = [title, *(alias for listed in aliases for alias in json.loads(listed))]
        yield document_id, identity, list(dict.fromkeys(names))


def named(name: str, *, titles_only: bool = False) -> dict[int, int]:
    """Return the ids of the articles with just this name, each with its closeness, best highest.

    A name spelt the very same way beats one that only folds alike, and then a title beats an alias.
    """
    closeness: dict[int, int] = {}
    for match in _matches("n.key = %s", [name_key(name)], ""):
        if (match.is_title or not titles_only) and (article := match.article()):
            value = 2 * (match.text == name.strip()) + match.is_title
            closeness[article] = max(value, closeness.get(article, 0))
    return closeness


def suggest(prefix: str, source: str = "", limit: int = 10) -> list[Suggestion]:
    """Complete a name: an exact match first, then titles before aliases, and short before long."""
    key = name_key(prefix)
    with bounded_read("Type more of the title."):
        require_searchable()
        found = _beginning(key, source) if key else []
        found.sort(key=lambda match: (match.key != key, not match.is_title, len(match.text)))
        return _suggestions(found, limit)


def near_titles(title: str, source: str = "", limit: int = 5) -> list[Suggestion]:
    """Return the names that someone who asked for a missing page may have meant, nearest first."""
    key = name_key(title)[:_LONGEST_GUESS]
    if not key:
        return []
    guesses = {key, *single_edits(key), *(key[: space.start()] for space in re.finditer(" ", key))}
    with bounded_read():
        require_searchable()
        found = _matches("n.key IN (SELECT value FROM json_each(%s))", [sql.array(guesses)], source)
        alike = _beginning(key[: max(len(key) // 2, 2)], source)
        found += [match for match in alike if _resembles(match.key, key)]
        found.sort(key=lambda m: (edit_distance(m.key[:_LONGEST_GUESS], key), not m.is_title))
        return _suggestions(found, limit)


def _resembles(name: str, key: str) -> bool:
    slack = 1 + len(key) // 6
    return name.startswith(key) or (
        abs(len(name) - len(key)) <= slack and edit_distance(name, key) <= slack
    )


def _beginning(start: str, source: str) -> list[_Match]:
    return _matches("n.key >= %s AND n.key < %s", [start, start + LAST_CHARACTER], source)


def _matches(condition: str, values: list[str], source: str) -> list[_Match]:
    rows = sql.rows(
        f"""SELECT n.key, n.text, n.text = d.title AND d.redirect = '', d.id, s.id, d.redirect
            FROM search_name n CROSS JOIN corpus_document d ON d.id = n.document_id
            CROSS JOIN corpus_source s ON s.id = d.source_id
            WHERE {condition} AND %s IN ('', s.name)
            ORDER BY n.key, n.text, s.name, d.external_id LIMIT %s""",
        [*values, source, _MOST_NAMES],
    )
    return list(map(_Match._make, rows))


def _follow(source_id: int, redirect: str) -> int | None:
    for _ in range(_MOST_HOPS):
        target = redirect.partition("#")[0]
        rows = sql.rows(
            """SELECT d.id, d.redirect
               FROM search_name n CROSS JOIN corpus_document d ON d.id = n.document_id
               WHERE n.key = %s AND n.text = d.title AND d.source_id = %s
               ORDER BY d.title != %s, d.redirect != '', d.timestamp DESC, d.external_id LIMIT 1""",
            [name_key(target), source_id, target],
        )
        if not rows:
            break
        document_id, redirect = rows[0]
        if not redirect:
            return document_id
    return None


def _suggestions(matches: list[_Match], limit: int) -> list[Suggestion]:
    names: dict[int, str] = {}
    for match in matches:
        if len(names) < limit and (article := match.article()):
            names.setdefault(article, match.text)
    documents = Document.objects.select_related("source").in_bulk(names)
    return [Suggestion(name, documents[pk]) for pk, name in names.items()]
