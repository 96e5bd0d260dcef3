"""The engines that search is measured beside: tantivy, and FTS5 as it is usually used."""

import re
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from bench.search_corpora import Engine, Row
from search.analysis.scripts import UNSPACED_RUN, grams

_TANTIVY_STEMMERS = {"en": "english", "ru": "russian"}
_WORD = re.compile(
    r"[^\s!-/:-@\[-`{-~\u2000-\u206f\u3000-\u3004\u3008-\u303f\uff01-\uff0f，：；？।]+"
)


def plain_words(text: str) -> list[str]:
    """Split into words and overlapping pieces, because neither engine segments CJK or Thai."""
    words = []
    for place, part in enumerate(UNSPACED_RUN.split(text.lower())):
        words += grams(part) if place % 2 else _WORD.findall(part)
    return words


def tantivy_engine(folder: Path, passages: Iterable[Row], language: str) -> Engine:
    """Index into one segment. A query is an OR of its terms, and fetches the top ten's ids."""
    import tantivy

    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    if language in _TANTIVY_STEMMERS:
        builder = builder.filter(tantivy.Filter.stemmer(_TANTIVY_STEMMERS[language]))
    fields = tantivy.SchemaBuilder()
    fields.add_text_field("id", stored=True, tokenizer_name="raw")
    fields.add_text_field("text", stored=True, tokenizer_name="words")
    folder.mkdir()
    index = tantivy.Index(fields.build(), str(folder))
    index.register_tokenizer("words", builder.build())
    writer = index.writer(1_000_000_000, 1)
    for row in passages:
        writer.add_document(tantivy.Document(id=row["_id"], text=_spaced(row)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def ask(question: str) -> list[str]:
        query = index.parse_query(" ".join(plain_words(question)), ["text"])
        hits = searcher.search(query, 10, count=False).hits
        return [searcher.doc(address)["id"][0] for _, address in hits]

    return ask


def fts5_engine(file: Path, passages: Iterable[Row]) -> Engine:
    """A query is an OR of all its terms, ordered by `bm25()`."""
    database = sqlite3.connect(file)
    database.execute(
        "CREATE VIRTUAL TABLE t USING fts5(id UNINDEXED, text, tokenize='porter ascii')"
    )
    with database:
        database.executemany(
            "INSERT INTO t VALUES (?, ?)", ((r["_id"], _spaced(r)) for r in passages)
        )

    def ask(question: str) -> list[str]:
        expression = " OR ".join(f'"{word}"' for word in dict.fromkeys(plain_words(question)))
        rows = database.execute("SELECT id FROM t(?) ORDER BY rank LIMIT 10", [expression])
        return [found for (found,) in rows]

    return ask


def _spaced(row: Row) -> str:
    return " ".join(plain_words(f"{row['title']} {row['text']}"))
