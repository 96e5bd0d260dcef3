import argparse
from pathlib import Path

from django.core.management.base import CommandParser

from corpus.convert import to_base
from corpus.errors import ConversionError
from corpus.management import base
from corpus.policy import CONVERTERS, DEFAULT_CONVERTER, Policy
from corpus.readers import ReadOptions, open_input
from corpus.records import Record


class Command(base.Command):
    help = "Convert to prose without storing anything."
    needs_store = False

    def add_options(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--base-version", choices=CONVERTERS, default=DEFAULT_CONVERTER)

    def run(self, options: argparse.Namespace) -> int:
        policy, status = Policy(converter=options.base_version), 0
        with open_input(options.path, ReadOptions()) as opened:
            for item in opened.items:
                if not isinstance(item, Record) or item.redirect:
                    continue
                try:
                    text = to_base(item.text, policy=policy)
                except ConversionError as error:
                    self.say(f"{item.name}: {error}")
                    status = 1
                    continue
                if options.json:
                    self.print_json({"id": item.external_id, "title": item.title, "text": text})
                else:
                    self.stdout.write(f"{text}\n\n")
        return status
