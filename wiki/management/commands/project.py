import argparse
from dataclasses import asdict

from django.core.management.base import CommandParser

from corpus.management import base
from corpus.store.opening import writing
from corpus.store.read_only import one_snapshot
from corpus.wording import counted
from wiki.projection import project


class Command(base.Command):
    help = "Bring the pages in line with the graph."
    is_bulk_work = True

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--recluster", action="store_true", help="find the communities afresh")
        add("--check", action="store_true", help="write nothing; exit 1 if a page would change")

    def run(self, options: argparse.Namespace) -> int:
        # A check writes nothing, not even the lock, so it also works on a read-only copy.
        lock = one_snapshot() if options.check else writing("project")
        with lock, base.progress_bar() as on_progress:
            done = project(
                recluster=options.recluster, check=options.check, on_progress=on_progress
            )
        if options.json:
            self.print_json(asdict(done))
        elif options.check:
            self.stdout.write(
                f"{counted(done.written, 'page')} would be written and {done.removed:,} removed."
                if done.changed
                else f"All {done.unchanged:,} pages are up to date."
            )
        else:
            self.stdout.write(
                f"{done.written:,} written, {done.unchanged:,} unchanged, {done.removed:,} removed."
            )
        return int(options.check and done.changed)
