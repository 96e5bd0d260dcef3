"""Sweep the budget of postings that decides which terms fetch candidates: quality against time."""

from bench import search_corpora as corpora
from bench.measuring import print_table, scratch_folder, use_store


def main() -> None:
    parser = corpora.scale_options(__doc__)
    parser.add_argument("--size", type=int, default=300_000)
    parser.add_argument(
        "--budgets", type=int, nargs="+", default=[0, 1000, 3000, 10_000, 30_000, 100_000]
    )
    options = parser.parse_args()
    name = corpora.SCALED_SETS[options.language]
    asked = corpora.read_set(options.data, name, corpora.SCALED_QUESTIONS)
    rows = []
    with scratch_folder() as scratch:
        home = options.store or scratch / "home"
        use_store(home)
        from search import candidates

        corpora.grow_store(home, options.data, asked, options.size)
        corpora.ask_all(corpora.sourcefold, asked.questions)  # Warms it up.
        for budget in options.budgets:
            candidates.POSTINGS_BUDGET = budget
            trial = corpora.ask_all(corpora.sourcefold, asked.questions)
            rows.append(
                [f"{budget:,}", f"{trial.mrr:.3f}", f"{trial.median:.1f}", f"{trial.slow:.1f}"]
            )
    print_table(["Postings", "MRR@10", "Median, ms", "95th percentile, ms"], rows)


if __name__ == "__main__":
    main()
