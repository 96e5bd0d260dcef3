import argparse
from itertools import islice

from corpus.management import base
from wiki.verifying import store_faults

MAX_FAULTS = 1000


class Command(base.Command):
    help = "Check the file, the documents, their losses, the search index and the pages."

    def run(self, options: argparse.Namespace) -> int:
        with base.progress_bar() as on_progress:
            faults = list(islice(store_faults(on_progress), MAX_FAULTS))
        if options.json:
            self.print_json({"sound": not faults, "faults": faults})
        else:
            self.stdout.write("\n".join(faults) or "The store is sound.")
        if len(faults) == MAX_FAULTS:
            self.say(f"Stopped at {MAX_FAULTS:,} faults.")
        return int(bool(faults))
