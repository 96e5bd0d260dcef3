import argparse
from collections import Counter

from django.core.management.base import CommandParser

from corpus.management import base
from wiki.lint import ERROR, WARNING, Finding, Kind, findings

_SHOWN_OF_A_KIND = 20


class Command(base.Command):
    help = "Report broken links, orphans, empty pages, changed inputs and stale curation."

    def add_options(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--source", default="", help="check this source only")
        add(
            "--fail-on",
            type=_kinds,
            default=(),
            metavar="LIST",
            help=f"exit 1 on these kinds of finding, or on {ERROR} or any",
        )

    def run(self, options: argparse.Namespace) -> int:
        found = list(findings(options.source))
        counts = Counter(finding.kind.value for finding in found)
        if options.json:
            self.print_json({"counts": counts, "findings": [f.as_json() for f in found]})
        else:
            self._print(found, counts)
        failing = set(options.fail_on)
        return int(any(failing & {"any", f.severity, f.kind.value} for f in found))

    def _print(self, found: list[Finding], counts: Counter[str]) -> None:
        shown: Counter[str] = Counter()
        for finding in found:
            shown[finding.kind] += 1
            if shown[finding.kind] <= _SHOWN_OF_A_KIND:
                self.stdout.write(f"{finding.path}: {finding.kind}: {finding.message}")
        totals = ", ".join(f"{count:,} {kind}" for kind, count in sorted(counts.items()))
        self.stdout.write(f"Found {totals}." if found else "Nothing found.")
        if max(counts.values(), default=0) > _SHOWN_OF_A_KIND:
            self.stdout.write(f"The first {_SHOWN_OF_A_KIND} of a kind are shown; --json has all.")


def _kinds(text: str) -> tuple[str, ...]:
    known = [*Kind, ERROR, WARNING, "any"]
    names = base.comma_list(text)
    if not names or not set(names) <= set(known):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of {', '.join(known)}")
    return names
