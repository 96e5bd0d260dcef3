import argparse
from dataclasses import asdict
from pathlib import Path

from django.core.management.base import CommandParser

from corpus.ingest.report import IngestOptions, Report
from corpus.ingest.workers import Workers
from corpus.management import base
from corpus.readers import ReadOptions
from wiki.building import ingest_paths


class Command(base.Command):
    help = "Store, convert and index dumps, notes, records or graphs, then project the wiki."

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", metavar="PATH", nargs="+", type=Path)
        add("--source", default="", help="the source's name, instead of the input's own")
        add("--lang", default="", help="the language's code, if the input states none")
        add("--licence", default="", help="the licence under which the text may be reused")
        add("--namespaces", type=base.comma_list, default=(), help="others to read, such as Help")
        add("--workers", type=base.positive_number, default=Workers().count)
        add("--complete", action="store_true", help="remove documents that the input lacks")
        add("--no-project", action="store_true", help="leave the pages as they are")

    def run(self, options: argparse.Namespace) -> int:
        wanted = IngestOptions(
            source=options.source,
            language=options.lang,
            licence=options.licence,
            complete=options.complete,
            reading=ReadOptions(namespaces=options.namespaces),
            workers=Workers(options.workers),
        )
        with base.progress_bar() as on_progress:
            built = ingest_paths(
                options.paths, wanted, then_project=not options.no_project, on_progress=on_progress
            )
        for report in built.reports:
            self._describe(report)
            if options.json:
                projection = built.projection and asdict(built.projection)
                self.print_json(report.as_json() | {"projection": projection})
        return int(any(report.error or report.failures for report in built.reports))

    def _describe(self, report: Report) -> None:
        for failure in report.failures:
            self.say(f"{failure.name}: {failure.reason}")
        self.say(
            report.error
            or f"{report.source}: {report.added:,} added, {report.updated:,} updated, "
            f"{report.unchanged:,} unchanged, {report.removed:,} removed."
        )
