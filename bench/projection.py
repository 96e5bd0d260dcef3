"""The cost of projecting: in full, after one change, and with nothing changed.

    python -m bench.projection [--pages 10000 100000] [--inputs dump graph]

The corpora are generated, so this needs no data folder. Each figure is that of a whole command,
Python's start included.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measuring import print_table, run_command, scratch_folder

LINKS = 12
TOPIC_PAGES = 40
FIELD_PAGES = 2000


def links_of(number: int, pages: int, edition: int) -> list[int]:
    """Most links stay within a topic, some within a wider field, and a few go to popular pages."""
    rng = random.Random(f"{number} {edition}")

    def one() -> int:
        roll = rng.random()
        if roll < 0.15:
            return int(pages * rng.random() ** 4)
        span = FIELD_PAGES if roll < 0.4 else TOPIC_PAGES
        return min(number - number % span + rng.randrange(span), pages - 1)

    return [one() for _ in range(LINKS)]


def write_dump(folder: Path, pages: int, edited: int | None) -> Path:
    """Write the whole wiki, or only the page that was edited."""
    path = folder / "wiki.xml"
    with path.open("w", encoding="utf-8") as out:
        out.write('<mediawiki xml:lang="en"><siteinfo><dbname>bench</dbname></siteinfo>\n')
        for number in range(pages) if edited is None else [edited]:
            revision = 1 + (number == edited)
            sentences = (f"It bears on [[Subject {n}]]." for n in links_of(number, pages, revision))
            out.write(
                f"<page><title>Subject {number}</title><ns>0</ns><id>{number + 1}</id><revision>"
                f"<id>{revision}</id><timestamp>202{revision}-01-01T00:00:00Z</timestamp><text>"
                f"Subject {number} is one of the things studied here. {' '.join(sentences)}\n"
                f"[[Category:Topic {number // TOPIC_PAGES}]]</text></revision></page>\n"
            )
        out.write("</mediawiki>\n")
    return path


def write_graph(folder: Path, pages: int, edited: int | None) -> Path:
    """Write it piece by piece: a child's peak memory starts from this process's."""
    nodes = (
        {
            "id": f"n{number}",
            "name": f"Subject {number}",
            "type": f"Type{number % 7}",
            "description": f"Subject {number} is one of the things studied here.",
        }
        for number in range(pages)
    )
    edges = (
        {"source": f"n{number}", "target": f"n{other}", "type": f"relation{other % 3}"}
        for number in range(pages)
        for other in links_of(number, pages, 1 + (number == edited))[: LINKS // 3]
    )
    path = folder / "graph.json"
    with path.open("w", encoding="utf-8") as out:
        for opening, rows in (('{"nodes": [', nodes), ('], "edges": [', edges)):
            out.write(opening)
            out.writelines("," * bool(place) + json.dumps(row) for place, row in enumerate(rows))
        out.write("]}")
    return path


INPUTS: dict[str, Callable[[Path, int, int | None], Path]] = {
    "dump": write_dump,
    "graph": write_graph,
}


def measure(kind: str, pages: int) -> Iterator[list[object]]:
    with scratch_folder() as folder:
        home, full = folder / "home", 0.0
        for step, edited in (("full", None), ("one change", pages // 2), ("no change", None)):
            if step != "no change":
                run_command(home, "ingest", INPUTS[kind](folder, pages, edited), "--no-project")
            cost = run_command(home, "project", "--json")
            full = full or cost.cpu
            written = json.loads(cost.stdout)["written"]
            figures = [f"{cost.cpu:.2f}", f"{cost.cpu / full:.1%}", f"{cost.peak_mb:,.0f}"]
            yield [kind, f"{pages:,}", step, f"{written:,}", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--pages", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=list(INPUTS))
    options = parser.parse_args()
    print_table(
        ["Input", "Size", "Projection", "Pages written", "CPU s", "Of full", "Peak MB"],
        (row for kind in options.inputs for pages in options.pages for row in measure(kind, pages)),
    )


if __name__ == "__main__":
    main()
