"""The command line that `manage.py` and `sourcefold` share."""

import io
import os
import sys

from corpus.errors import SourcefoldError

# Django's own commands that read accounts, and so need a store that is up to date.
ACCOUNT_COMMANDS = {"changepassword", "clearsessions", "createsuperuser", "drf_create_token"}
BUILT_IN = {"help", "version", "--help", "-h", "--version"}


def main() -> None:
    if sys.stdin is None:  # Whoever started the command closed it, so there is nothing to read.
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


def _run() -> None:
    # These take long enough to load that Ctrl-C may come meanwhile.
    import django
    from django.core.management import execute_from_command_line, get_commands

    # Not setdefault: a variable left over from another Django project must not redirect us.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    if name not in BUILT_IN and name not in get_commands():
        print(f"There is no command {name!r}. `help` lists them.", file=sys.stderr)
        sys.exit(2)
    if name in ACCOUNT_COMMANDS:
        _open_store()
    execute_from_command_line()


def _open_store() -> None:
    from corpus.store.opening import open_store

    try:
        open_store()
    except SourcefoldError as error:
        sys.exit(str(error))
