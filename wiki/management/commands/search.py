import argparse

from django.core.management.base import CommandParser

from corpus.management import base
from search.results import MOST_RESULTS, MOST_SKIPPED, Hit, SearchRequest
from wiki.finding import find, notice, results_json, snippet

_OPTIONS = ("source", "language", "category", "dropped", "quarantined", "limit", "offset")


class Command(base.Command):
    help = "Find passages, best first."

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("query", nargs="+", metavar="QUERY", help='words, "a phrase", -word or prefix*')
        add("--source", default="", metavar="NAME", help="only this source")
        add("--lang", dest="language", default="", metavar="CODE", help="only this language")
        add("--category", default="", metavar="NAME", help="only this category or tag")
        add("--community", default="", metavar="SLUG", help="only this community's members")
        add("--dropped", action="store_true", help="search the text that conversion dropped")
        add("--quarantined", action="store_true", help="include passages in quarantine")
        add("--limit", type=_limit, default=10, metavar="N", help="how many results (default: 10)")
        add("--offset", type=_offset, default=0, metavar="N", help="how many results to skip")

    def run(self, options: argparse.Namespace) -> None:
        values = {name: getattr(options, name) for name in _OPTIONS}
        results = find(SearchRequest(" ".join(options.query), **values), options.community)
        if options.json:
            self.print_json(results_json(results))
            return
        for rank, hit in enumerate(results.hits, options.offset + 1):
            self._show(rank, hit)
        if message := notice(results):
            self.say(message + (" Add --dropped to see it." if results.found_in_dropped else ""))
        elif not results.hits:
            self.say("Nothing was found.")

    def _show(self, rank: int, hit: Hit) -> None:
        citation = hit.citation
        heading = " › ".join([hit.document.title or hit.document.name, *hit.headings])
        text = "".join(
            self.style.WARNING(base.one_line(piece)) if marked else base.one_line(piece)
            for piece, marked in snippet(hit)
        )
        lines = [text, base.one_line(f"{citation.path}, bytes {citation.start}–{citation.end}")]
        if hit.quarantine:
            lines.append(f"In quarantine: {base.one_line(hit.quarantine)}")
        self.stdout.write(self.style.MIGRATE_LABEL(f"{rank}. {base.one_line(heading)}"))
        self.stdout.write("".join(f"   {line}\n" for line in lines if line) + "\n")


def _limit(text: str) -> int:
    return _between(text, 1, MOST_RESULTS)


def _offset(text: str) -> int:
    return _between(text, 0, MOST_SKIPPED)


def _between(text: str, least: int, most: int) -> int:
    if not text.isdecimal() or not least <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
    return int(text)
