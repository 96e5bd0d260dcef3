"""JSON Lines: one record on each line."""

import json
from collections.abc import Iterator

from corpus.readers.compression import Stream
from corpus.readers.inputs import Input
from corpus.records import Failure, Format, Item, Record, Site, SourceKind


def read_jsonl(stream: Stream) -> Input:
    site = Site(SourceKind.JSONL, stream.path.name.partition(".")[0], str(stream.path.resolve()))
    items = (_item(n, line) for n, line in enumerate(_lines(stream), 1) if line.strip())
    return Input(site, items, stream.share_read)


def _lines(stream: Stream) -> Iterator[bytes]:
    rest = b""
    for block in stream:
        *lines, rest = (rest + block).split(b"\n")
        yield from lines
    yield rest


def _item(number: int, line: bytes) -> Item:
    try:
        row = json.loads(line)
        name = str(row["id"] if "id" in row else row["_id"])
        text_format = Format(row.get("format", Format.PLAIN))
        return Record(name, name, row.get("title", ""), row["text"], text_format)
    except (ValueError, KeyError, TypeError) as error:
        return Failure(f"line {number}", f"It is not a record with an id and a text ({error}).")
