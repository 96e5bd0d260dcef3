"""Jobs for real worker processes, which import this module without Django."""

import os
from pathlib import Path


def shout(record, context):
    """Die at "poison" always, and at "once PATH" the first time."""
    word, _, marker = record.text.partition(" ")
    if word == "once" and not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    if word == "poison":
        os._exit(1)
    return word.upper()


def process_id(task):
    return os.getpid()
