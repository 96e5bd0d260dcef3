import argparse
from importlib.util import find_spec

from corpus.errors import SourcefoldError
from corpus.management import base
from corpus.store.read_only import refuse_writes


class Command(base.Command):
    help = "Serve the wiki to a model, read-only, by the Model Context Protocol over stdio."
    has_json = False

    def run(self, options: argparse.Namespace) -> None:
        if not find_spec("mcp"):
            raise SourcefoldError("This needs Sourcefold's `mcp` extra: pip install 'mcp>=2,<3'.")
        from wiki.mcp_tools import build_server

        refuse_writes()
        build_server().run()
