"""How fast inputs are read and notes converted, and how that grows on the worst markup.

python -m bench.readers DATA_FOLDER [--characters 100000]
"""

import argparse
import bz2
import gzip
import lzma
import tarfile
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measuring import cpu_seconds, print_table, scratch_folder
from corpus.convert import convert_chunks
from corpus.convert.result import Context
from corpus.policy import DEFAULT_POLICY
from corpus.readers import ReadOptions, open_input
from corpus.readers.compression import zstd
from corpus.records import Format, Record

DUMPS = ("enwiki-2016-slice", "ltgwiki-2017-complete")
PACKERS = (bytes, gzip.compress, zstd.compress, partial(lzma.compress, preset=1), bz2.compress)
WORST_MARKUP = (
    "[",
    "![a](",
    "*a _b ",
    "`a``",
    "a <!-- ",
    "> # a\nb\n",
    "- a\n",
    "|a\n|-\n",
    "[[a]] ",
)
ROUNDS = 3


def records(path: Path) -> list[Record]:
    with open_input(path, ReadOptions()) as opened:
        return [item for item in opened.items if isinstance(item, Record)]


def convert(texts: list[str], text_format: Format) -> None:
    for text in texts:
        convert_chunks(text, text_format, DEFAULT_POLICY, Context())


def rate(size: int, action: partial[object]) -> str:
    return f"{size / 1e6 / min(cpu_seconds(action) for _ in range(ROUNDS)):.1f}"


def dump_rows(data: Path, scratch: Path) -> Iterator[list[str]]:
    for name in DUMPS:
        xml, row = bz2.decompress((data / f"dumps/{name}.xml.bz2").read_bytes()), []
        for pack in PACKERS:
            (scratch / "dump").write_bytes(pack(xml))
            row.append(rate(len(xml), partial(records, scratch / "dump")))
        yield [f"`{name}`, {len(xml) / 1e6:.1f} MB", *row]


def multistream_rows(data: Path, scratch: Path) -> Iterator[list[str]]:
    xml = bz2.decompress((data / f"dumps/{DUMPS[0]}.xml.bz2").read_bytes())
    for label, size in (("One stream", len(xml)), ("Streams of 500 kB", 500_000)):
        streams = (bz2.compress(xml[start : start + size]) for start in range(0, len(xml), size))
        (scratch / "dump").write_bytes(b"".join(streams))
        seconds = min(timeit.repeat(partial(records, scratch / "dump"), number=1, repeat=ROUNDS))
        yield [label, f"{len(xml) / 1e6 / seconds:.1f}"]


def note_rows(data: Path, scratch: Path) -> Iterator[list[str]]:
    for archive in sorted(data.glob("notes/*.tar.gz")):
        with tarfile.open(archive) as tar:
            tar.extractall(scratch, filter="data")
        folder = scratch / archive.name.removesuffix(".tar.gz")
        texts = [record.text for record in records(folder)]
        size = sum(len(text.encode()) for text in texts)
        yield [
            f"`{folder.name}`, {len(texts)} notes",
            rate(size, partial(records, folder)),
            rate(size, partial(convert, texts, Format.MARKDOWN)),
            rate(size, partial(convert, texts, Format.PLAIN)),
        ]


def growth_rows(characters: int) -> Iterator[list[str]]:
    for unit in WORST_MARKUP:
        # In a quote nothing is cut into chunks, so the whole note is one block.
        notes = ("> " + unit * (size // len(unit)) for size in (characters // 10, characters))
        small, large = (cpu_seconds(partial(convert, [note], Format.MARKDOWN)) for note in notes)
        yield [
            "``` " + repr(unit)[1:-1].replace("|", "\\|") + " ```",
            f"{large:.2f}",
            f"{large / small:.1f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--characters", type=int, default=100_000)
    options = parser.parse_args()
    with scratch_folder() as scratch:
        print_table(
            ["MB of XML per CPU second", "plain", "gz", "zstd", "xz", "bz2"],
            dump_rows(options.data, scratch),
        )
        print()
        print_table(["bz2", "MB per second of wall time"], multistream_rows(options.data, scratch))
        print()
        print_table(
            ["MB per CPU second", "Reading", "Converting as Markdown", "As plain text"],
            note_rows(options.data, scratch),
        )
    print()
    print_table(
        ["Repeated markup", f"CPU seconds for {options.characters:,}", "Against a tenth of that"],
        growth_rows(options.characters),
    )


if __name__ == "__main__":
    main()
