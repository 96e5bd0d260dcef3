"""How an ingest scales: with the number of articles, and on a second run.

The articles are generated. Their words follow Zipf's law over a vocabulary that keeps growing,
and most of their links stay within a topic of 50 articles.
"""

import argparse
import json
import random
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import fmean

from bench.measuring import Cost, print_table, run_command, scratch_folder

SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
VOCABULARY = 2_000_000
TOPIC = 50


def word(rank: int) -> str:
    letters = ""
    while rank:
        rank, digit = divmod(rank, len(SYLLABLES))
        letters += SYLLABLES[digit]
    return letters


def title(number: int) -> str:
    # Titles do not sort as their ids do, so indexes on them are filled in no particular order.
    return f"{word(number * 7919 % 1_000_003 + 1).title()} {word(number % 997 + 1)}"


def article(number: int, articles: int, chance: random.Random) -> str:
    def words(count: int) -> str:
        return " ".join(word(int(VOCABULARY ** chance.random() ** 1.5)) for _ in range(count))

    def link() -> str:
        near = number - number % TOPIC + chance.randrange(TOPIC)
        target = near if chance.random() < 0.8 else chance.randrange(articles)
        return f"[[{title(target)}]]"

    sentences = [f"{words(7).capitalize()} {link()} {words(5)}." for _ in range(5)]
    return (
        f"'''{title(number)}''' {words(6)}. {' '.join(sentences)}"
        f"&lt;ref&gt;{words(4)}&lt;/ref&gt;\n[[Category:{word(number // TOPIC + 1)}]]"
    )


def write_dump(path: Path, articles: int) -> Path:
    chance = random.Random(1)
    with path.open("w", encoding="utf-8") as out:
        out.write('<mediawiki xml:lang="en"><siteinfo><dbname>generated</dbname></siteinfo>\n')
        for n in range(articles):
            out.write(
                f"<page><title>{title(n)}</title><ns>0</ns><id>{n + 1}</id><revision>"
                f"<id>{n + 1}</id><text>{article(n, articles, chance)}</text></revision></page>\n"
            )
        out.write("</mediawiki>\n")
    return path


@contextmanager
def saving_meanwhile(home: Path) -> Iterator[list[float]]:
    """Take the write lock twice a second, as a save in the admin does, and list the waits."""
    waits, done = [0.0], threading.Event()

    def save() -> None:
        with closing(sqlite3.connect(home / "sourcefold.sqlite3", timeout=600)) as store:
            while not done.wait(0.5):
                began = time.perf_counter()
                store.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(time.perf_counter() - began)

    with ThreadPoolExecutor(1) as thread:
        saving = thread.submit(save)
        try:
            yield waits
        finally:
            done.set()
            saving.result()


def ingest(folder: Path, name: str, articles: int) -> tuple[Cost, list[object]]:
    """Return a run's cost, and its row of the table."""
    home, dump = folder / name, folder / f"{articles}.xml"
    if not dump.exists():
        write_dump(dump, articles)
    run_command(home, "sources")  # Creating the store is no part of the cost per article.
    with saving_meanwhile(home) as waits:
        cost = run_command(home, "ingest", dump, "--workers", 2, "--json")
    result = json.loads(cost.stdout)
    assert result["articles"] == articles
    disk = sum(file.stat().st_size for file in home.iterdir())
    row = [
        *("first" if result["added"] else "unchanged", f"{articles:,}"),
        f"{cost.wall:.1f}",
        *(f"{seconds / articles * 1000:.2f}" for seconds in (cost.wall, cost.cpu)),
        *(f"{cost.peak_mb:,.0f}", f"{disk / 1e6:,.0f}", f"{max(waits):.2f}"),
    ]
    print(*row, file=sys.stderr)
    return cost, row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="unused: the articles are generated")
    parser.add_argument("--small", type=int, default=20_000)
    parser.add_argument("--large", type=int, default=200_000)
    options = parser.parse_args()
    small, large = options.small, options.large
    # A machine's speed drifts, so the small corpus goes both before and after the large one.
    runs = [("before", small), ("large", large), ("after", small), ("large", large)]
    with scratch_folder() as folder:
        costs, rows = zip(*(ingest(folder, *run) for run in runs), strict=True)
    times = ["Seconds", "ms an article", "CPU ms an article"]
    print_table(["Run", "Articles", *times, "Peak MB", "Store MB", "Save waits, s"], rows)
    before, first, after, again = costs
    growth = first.wall / large / (fmean([before.wall, after.wall]) / small) - 1
    print(
        f"\nTime an article changes by {growth:+.0%}."
        f" An unchanged dump costs {again.cpu / first.cpu:.0%} of the CPU."
    )


if __name__ == "__main__":
    main()
