"""Time questions on a growing corpus, beside tantivy and a plain FTS5 OR under bm25()."""

from itertools import islice

from bench import search_corpora as corpora
from bench.measuring import print_table, scratch_folder, use_store
from bench.search_rivals import fts5_engine, tantivy_engine

HEADER = ["Language", "Passages", "Engine", "Median, ms", "95th percentile, ms", "MRR@10"]


def main() -> None:
    parser = corpora.scale_options(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30_000, 300_000])
    parser.add_argument("--questions", type=int, default=100)
    options = parser.parse_args()
    language = options.language
    asked = corpora.read_set(options.data, corpora.SCALED_SETS[language], corpora.SCALED_QUESTIONS)
    questions, others = asked.questions[: options.questions], asked.questions[-20:]
    rows = []
    with scratch_folder() as scratch:
        home = options.store or scratch / "home"
        use_store(home)
        for size in sorted(options.sizes):
            corpora.grow_store(home, options.data, asked, size)
            passages = list(islice(corpora.padded_passages(options.data, asked), size))
            engines = {
                "Sourcefold": corpora.sourcefold,
                "tantivy": tantivy_engine(scratch / f"tantivy{size}", passages, language),
                "plain FTS5": fts5_engine(scratch / f"fts{size}", passages),
            }
            del passages
            for name, engine in engines.items():
                corpora.ask_all(engine, others)  # Warms it up.
                trial = corpora.ask_all(engine, questions)
                figures = f"{trial.median:.1f}", f"{trial.slow:.1f}", f"{trial.mrr:.3f}"
                rows.append([language, f"{size:,}", name, *figures])
    print_table(HEADER, rows)


if __name__ == "__main__":
    main()
