import argparse
from pathlib import Path

import waitress
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application

from corpus.management import base


class Command(base.Command):
    help = "Ingest any paths, then serve the wiki."
    has_json = False

    def add_options(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="*", type=Path)
        parser.add_argument("--port", type=int, default=8000)

    def run(self, options: argparse.Namespace) -> None:
        if options.paths:
            call_command("ingest", *options.paths)
        self.say(f"Serving at http://127.0.0.1:{options.port}/")
        waitress.serve(get_internal_wsgi_application(), host="127.0.0.1", port=options.port)
