import argparse
import tempfile
from contextlib import nullcontext
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from corpus.management import base
from corpus.store.opening import open_store
from corpus.store.read_only import refuse_writes
from wiki import sample, server
from wiki.access.exposure import Exposure
from wiki.access.welcome import welcome_path
from wiki.jobs.runner import running_jobs
from wiki.management.commands import ingest

INGEST_FLAGS = ("source", "lang", "licence", "encoding")


class Command(base.Command):
    help = "Ingest any paths, then serve the wiki. A new store starts with the built-in sample."
    needs_store = False
    has_json = False

    def add_options(self, parser: CommandParser) -> None:
        add, given = parser.add_argument, settings.SOURCEFOLD_EXPOSURE
        add("paths", metavar="PATH", nargs="*", type=Path)
        add("--host", default=given.host, help="the address to listen on (%(default)s)")
        add("--port", type=_port, default=8000, help="0 takes any free one (%(default)s)")
        add("--url", default=given.url, help="the address of a proxy in front")
        add("--proxy", default="127.0.0.1", help="with --url, where its requests come from")
        add("--public", action="store_true", default=given.public, help="let anyone read")
        add("--read-only", action="store_true", help="serve a replica")
        add("--sample", action="store_true", help="load the sample, even into a used store")
        for flag in INGEST_FLAGS:
            add(f"--{flag}", default="", help="as for ingest")

    def run(self, options: argparse.Namespace) -> None:
        if options.read_only and (options.paths or options.sample):
            raise CommandError("--read-only takes no PATH and no --sample.", returncode=2)
        exposure = Exposure(options.host, options.url, options.public, options.read_only)
        for name, value in exposure.settings().items():
            setattr(settings, name, value)
        with server.bind(options.host, options.port) as listener:
            if options.read_only:
                refuse_writes()
                open_store(read_only=True)
            else:
                self._fill_store(options)
            waiting = server.Server(listener, exposure, options.proxy)
            self._announce(exposure, listener.getsockname()[1])
            with nullcontext() if options.read_only else running_jobs():
                waiting.run()

    def _fill_store(self, options: argparse.Namespace) -> None:
        open_store()
        # Uploads are spooled on their way in, and the system's temporary folder may be in memory.
        spool = settings.SOURCEFOLD_HOME / "spool"
        spool.mkdir(exist_ok=True)
        tempfile.tempdir = str(spool)
        if options.paths:
            self._ingest(options)
        if options.sample or (not options.paths and sample.is_wanted()):
            self.say("Loading the built-in sample. It goes when you ingest something of your own.")
            sample.load_sample()

    def _ingest(self, options: argparse.Namespace) -> None:
        flags = {flag: getattr(options, flag) for flag in INGEST_FLAGS}
        command = ingest.Command()
        try:
            call_command(command, *options.paths, **flags)
        except SystemExit:
            built = command.built
            if not (built.projection and any(r.articles or r.nodes for r in built.reports)):
                raise
            self.say("Not everything could be ingested. Serving what was.")

    def _announce(self, exposure: Exposure, port: int) -> None:
        own = f"http://{exposure.host_in_url}:{port}"
        if not exposure.read_only and (path := welcome_path()):
            self.say(f"Create the first curator at {exposure.url.rstrip('/') or own}{path}")
        if exposure.needs_account:
            self.say("Readers need a login or a token; --public lets anyone read.")
        behind = f" for {exposure.url}" if exposure.url else ""
        self.say(f"Serving at {own}/{behind} (Ctrl-C stops)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
