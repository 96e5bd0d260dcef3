"""Finding documents by their titles, their aliases and the redirects to them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpus.curation import Field
from corpus.models import Document
from corpus.store import sql
from search.analysis import fold
from search.analysis.spelling import edit_distance, single_edits
from search.vocabulary import LAST_CHARACTER, statistics

LONGEST_NAME = 300
_MOST_HOPS = 5
_MOST_NAMES = 500
_SPACE = re.compile(r"[\s_\x00]+|(?<=\w)[-‐–](?=\w)")


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    """The title, alias or redirect that matched."""
    document: Document


def name_key(name: str) -> str:
    """Fold a name. Its punctuation stays, because `C++` is not `C`."""
    return _SPACE.sub(" ", fold(name[:LONGEST_NAME])).strip()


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
    for text, document_id, is_title in _resolved("n.key = %s", [name_key(name)], ""):
        if is_title or not titles_only:
            value = 2 * (text == name.strip()) + is_title
            closeness[document_id] = max(value, closeness.get(document_id, 0))
    return closeness


def suggest(prefix: str, source: str = "", limit: int = 10) -> list[Suggestion]:
    """Complete a name: an exact match first, then titles before aliases, and short before long."""
    statistics()
    key = name_key(prefix)
    if not key:
        return []
    found = _resolved("n.key >= %s AND n.key < %s", [key, key + LAST_CHARACTER], source)
    found.sort(key=lambda row: (name_key(row[0]) != key, not row[2], len(row[0])))
    return _suggestions(found, limit)


def near_titles(title: str, source: str = "", limit: int = 5) -> list[Suggestion]:
    """Return the names that someone who asked for a missing page may have meant, nearest first."""
    statistics()
    key = name_key(title)
    if not key:
        return []
    shortened = {key[: space.start()] for space in re.finditer(" ", key)}
    edits = single_edits(key) if len(key) <= 60 else set()
    close = _resolved(
        "n.key IN (SELECT value FROM json_each(%s))", [sql.array({key} | edits | shortened)], source
    )
    start = key[: max(len(key) // 2, 2)]
    alike = _resolved("n.key >= %s AND n.key < %s", [start, start + LAST_CHARACTER], source)
    close += [row for row in alike if _resembles(name_key(row[0]), key)]
    close.sort(key=lambda row: (edit_distance(name_key(row[0]), key), not row[2]))
    return _suggestions(close, limit)


def _resembles(name: str, key: str) -> bool:
    slack = 1 + len(key) // 6
    return name.startswith(key) or (
        abs(len(name) - len(key)) <= slack and edit_distance(name, key) <= slack
    )


def _resolved(condition: str, values: list[str], source: str) -> list[tuple[str, int, bool]]:
    """Return matching names, the article that each leads to, and whether it is its title."""
    rows = sql.rows(
        f"""SELECT n.text, d.id, d.source_id, d.redirect, n.text = d.title AND d.redirect = ''
            FROM search_name n CROSS JOIN corpus_document d ON d.id = n.document_id
            CROSS JOIN corpus_source s ON s.id = d.source_id
            WHERE {condition} AND %s IN ('', s.name)
            ORDER BY n.key, n.text, s.name, d.external_id LIMIT %s""",
        [*values, source, _MOST_NAMES],
    )
    return [
        (text, article, bool(is_title))
        for text, document_id, source_id, redirect, is_title in rows
        if (article := _follow(source_id, redirect) if redirect else document_id)
    ]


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


def _suggestions(found: list[tuple[str, int, bool]], limit: int) -> list[Suggestion]:
    names: dict[int, str] = {}
    for text, document_id, _ in found:
        if len(names) < limit:
            names.setdefault(document_id, text)
    documents = Document.objects.select_related("source").in_bulk(names)
    return [Suggestion(name, documents[pk]) for pk, name in names.items() if pk in documents]
