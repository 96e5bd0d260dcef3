"""MRR@10 on each question set in DATA_FOLDER/retrieval, beside tantivy and plain FTS5."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from bench import search_corpora as corpora
from bench.measuring import print_table, scratch_folder, use_store
from bench.search_rivals import fts5_engine, tantivy_engine


def measure(asked: corpora.QuestionSet) -> list[str]:
    with scratch_folder() as scratch:
        corpora.ingest_rows(scratch / "home", asked.passages, asked.language)
        use_store(scratch / "home")
        engines = [
            corpora.sourcefold,
            tantivy_engine(scratch / "tantivy", asked.passages, asked.language),
            fts5_engine(scratch / "fts", asked.passages),
        ]
        figures = [f"{corpora.ask_all(engine, asked.questions).mrr:.3f}" for engine in engines]
    return [asked.name, f"{len(asked.passages):,}", f"{len(asked.questions):,}", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, help="the most to ask of each set")
    options = parser.parse_args()
    names = sorted(folder.name for folder in (options.data / "retrieval").iterdir())
    sets = (corpora.read_set(options.data, name, options.questions) for name in names)
    # A process can open only one store, so each set gets its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        header = ["Set", "Passages", "Questions", "Sourcefold", "tantivy", "Plain FTS5"]
        print_table(header, pool.map(measure, sets))


if __name__ == "__main__":
    main()
