import argparse
from dataclasses import asdict

from django.core.management.base import CommandParser

from corpus.management import base
from corpus.store.opening import writing
from wiki.projection import project


class Command(base.Command):
    help = "Bring the pages in line with the graph."

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--recluster", action="store_true", help="find the communities afresh")
        add("--check", action="store_true", help="write nothing; exit 1 if a page would change")

    def run(self, options: argparse.Namespace) -> int:
        with writing("project"), base.progress_bar() as on_progress:
            done = project(
                recluster=options.recluster, check=options.check, on_progress=on_progress
            )
        if options.json:
            self.print_json(asdict(done))
        else:
            self.stdout.write(
                f"{done.written:,} written, {done.unchanged:,} unchanged, {done.removed:,} removed."
            )
        return int(options.check and done.changed)
