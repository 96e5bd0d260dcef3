"""The installed `sourcefold` package: the command, and the converter as a function.

The wheel stores this file as `sourcefold/__init__.py`, beside `config`, `corpus`, `search` and
`wiki`, and they become importable only in a process that imports it.
"""

import sys
from pathlib import Path

_TREE = str(Path(__file__).resolve().parent)
sys.path.append(_TREE)

from corpus.convert import to_base  # noqa: E402
from corpus.errors import SourcefoldError  # noqa: E402
from corpus.policy import Policy  # noqa: E402

__all__ = ["Policy", "SourcefoldError", "main", "to_base"]


def main() -> None:
    # The command owns its process, so its `wiki` goes before that of any other distribution.
    sys.path.insert(0, _TREE)
    from config import cli

    cli.main()
