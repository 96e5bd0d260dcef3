import argparse
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from django.core.management.base import CommandParser

from corpus.management import base
from corpus.store.read_only import one_snapshot
from corpus.store.reading import find_source
from wiki.exports.folder import File, write_files
from wiki.exports.graph import graph_files
from wiki.exports.jsonl import passage_lines
from wiki.exports.site import site_files
from wiki.exports.vault import vault_files

# Exports that centre on one file. A destination with its extension names that file.
MAIN_FILES = {"jsonl": Path("passages.jsonl"), "graph": Path("graph.json")}


class Command(base.Command):
    help = "Write the wiki out, touching only the files that differ."

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", choices=["vault", "site", "jsonl", "graph"])
        add("destination", metavar="DEST", type=Path)
        add("--source", default="", help="export this source alone")
        add("--force", action="store_true", help="replace or remove files that have been edited")

    def run(self, options: argparse.Namespace) -> int:
        if options.source:
            find_source(options.source)
        folder, name = _place(options.kind, options.destination)
        with one_snapshot():
            files = _files(options.kind, name, options.source)
            done = write_files(folder, name, files, force=options.force)
        for path in done.kept:
            self.say(f"{folder / path} was left as it is: it is not as an export wrote it.")
        if done.kept:
            self.say("Move those files away, or pass --force to replace them.")
        if options.json:
            self.print_json(asdict(done))
        else:
            self.stdout.write(
                f"{folder}: {done.written:,} written, {done.unchanged:,} unchanged, "
                f"{done.removed:,} removed."
            )
        return int(bool(done.kept))


def _place(kind: str, destination: Path) -> tuple[Path, str]:
    """Return the export's folder and its name, which is that of its main file if it has one."""
    main = MAIN_FILES.get(kind)
    if main and destination.suffix == main.suffix:
        return destination.parent, destination.name
    return destination, main.name if main else kind


def _files(kind: str, name: str, source: str) -> Iterable[File]:
    match kind:
        case "vault":
            return vault_files(source)
        case "site":
            return site_files(source)
        case "jsonl":
            return [(name, passage_lines(source))]
        case _:
            return graph_files(name, source)
