import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from django.core.management.base import CommandParser

from corpus.errors import InputError
from corpus.ingest.streaming import Printer, stream_prose
from corpus.ingest.workers import Workers
from corpus.management import base
from corpus.policy import CONVERTERS, DEFAULT_CONVERTER, OPTIONS, Policy
from corpus.readers import Input, ReadOptions, open_input, templates_among
from corpus.readers.encoding import marked_encoding
from corpus.records import Failure, Format, Item, Record, Site, SourceKind


class Command(base.Command):
    help = "Convert to prose without storing anything."
    needs_store = False
    is_bulk_work = True

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("path", metavar="PATH", type=Path, help="what `ingest` takes, or - for wikitext")
        add("--lang", default="", help="the language's code, instead of the dump's")
        add("--base-version", choices=CONVERTERS, default=DEFAULT_CONVERTER)
        add("--without", type=_options, default=(), help=f"any of {','.join(OPTIONS)}")
        add("--losses", action="store_true", help="list what was lost; implies --json")
        add("--templates", metavar="FILE", type=Path, help="a dump whose templates to expand")
        base.add_reading_options(parser)

    def run(self, options: argparse.Namespace) -> int:
        self._status = 0
        reading = ReadOptions(namespaces=options.namespaces, encoding=options.encoding)
        templates, their_site = _read_templates(options.templates, reading)
        with _open(options.path, reading) as opened:
            site = opened.site if opened.site.namespaces else their_site or opened.site
            policy = Policy(
                converter=options.base_version,
                language=options.lang or opened.site.language or site.language or "en",
                without=options.without,
                namespaces=tuple(site.namespaces.items()),
                capital_links=site.capital_links,
            )
            printer = Printer(policy, options.json or options.losses, options.losses)
            workers = Workers(options.workers, options.scheduler)
            results = stream_prose(self._articles(opened.items), printer, templates, workers)
            self._print(results, between=b"" if printer.as_json else b"\n")
        return self._status

    def _articles(self, items: Iterable[Item]) -> Iterator[Record]:
        try:
            for item in items:
                if isinstance(item, Failure):
                    self._complain(f"{item.name}: {item.reason}")
                elif isinstance(item, Record) and not item.redirect:
                    yield item
        except InputError as error:
            # Raising would lose the whole pages that are still with the workers.
            self._complain(str(error))

    def _print(self, results: Iterable[bytes | Failure], between: bytes) -> None:
        separator = b""
        for result in results:
            if isinstance(result, Failure):
                self._complain(f"{result.name}: {result.reason}")
            else:
                sys.stdout.buffer.write(separator + result)
                separator = between

    def _complain(self, message: str) -> None:
        self.say(message)
        self._status = 1


def _options(text: str) -> tuple[str, ...]:
    names = base.comma_list(text)
    if unknown := [name for name in names if name not in OPTIONS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(OPTIONS)}")
    return names


def _open(path: Path, reading: ReadOptions) -> AbstractContextManager[Input]:
    if str(path) != "-":
        return open_input(path, reading)
    content = sys.stdin.buffer.read()
    try:
        encoding = marked_encoding(content) or reading.encoding or "utf-8"
        text = content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"stdin cannot be decoded ({error}); name its --encoding.") from None
    record = Record("-", "stdin", "", text, Format.WIKITEXT)
    return nullcontext(Input(Site(SourceKind.FOLDER, "stdin"), iter([record]), lambda: None))


def _read_templates(path: Path | None, reading: ReadOptions) -> tuple[dict[str, str], Site | None]:
    if path is None:
        return {}, None
    with open_input(path, reading) as opened:
        pages = templates_among(opened.items)
    pages.sort(key=lambda page: page.timestamp)
    return {page.name: page.text for page in pages}, opened.site
