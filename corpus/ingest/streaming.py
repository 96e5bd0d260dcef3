"""Converting an input to text or JSON lines, with no store."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from corpus.convert import MAX_DOCUMENT_BYTES, convert_chunks, v1
from corpus.convert.account import joined_losses, joined_prose
from corpus.convert.result import Context, Loss
from corpus.errors import ConversionError
from corpus.ingest.batches import Batch, in_batches, run_batch, run_each, with_templates
from corpus.ingest.workers import Workers
from corpus.policy import V1, Policy
from corpus.records import Failure, Format, Record


class Printed(NamedTuple):
    output: bytes
    looked_up: set[str]


@dataclass(frozen=True, slots=True)
class Printer:
    """A worker's job: one record as the bytes that `prose` prints for it."""

    policy: Policy
    as_json: bool = False
    with_losses: bool = False

    def __call__(self, record: Record, context: Context) -> Printed:
        losses: Iterable[dict[str, Any]]
        if self.policy.converter == V1 and record.format == Format.WIKITEXT:
            # Version 1 is defined on whole pages, and its losses have sizes but no ranges.
            if len(record.text.encode()) > MAX_DOCUMENT_BYTES:
                raise ConversionError(f"It is larger than {MAX_DOCUMENT_BYTES // 1_000_000} MB.")
            text, tallies = v1.convert(record.text)
            losses, looked_up = (tally._asdict() for tally in tallies), set()
        else:
            chunks = convert_chunks(record.text, record.format, self.policy, context)
            text, losses = joined_prose(chunks), map(_loss_as_json, joined_losses(chunks))
            looked_up = {name for chunk in chunks for name in chunk.templates}
        if not self.as_json:
            return Printed(f"{text}\n".encode(), looked_up)
        row: dict[str, Any] = {"id": record.external_id, "title": record.title, "text": text}
        if self.with_losses:
            row["losses"] = list(losses)
        return Printed(json.dumps(row, ensure_ascii=False).encode() + b"\n", looked_up)


def _loss_as_json(loss: Loss) -> dict[str, Any]:
    start, end, kind, mode, text, name = loss
    fields = {"start": start, "end": end, "kind": kind, "mode": mode, "text": text}
    return fields | {"name": name} if name else fields


def stream_prose(
    records: Iterable[Record], printer: Printer, templates: Mapping[str, str], workers: Workers
) -> Iterator[bytes | Failure]:
    """Yield what to print for each record, in order."""
    batches = (with_templates(batch, templates, printer.policy) for batch in in_batches(records))
    for batch, results in run_each(printer, batches, workers):
        for record, result in zip(batch.records, results, strict=True):
            if isinstance(result, Printed) and any(
                name in templates and name not in batch.templates for name in result.looked_up
            ):
                [result] = run_batch(printer, Batch([record], templates))
            yield result.output if isinstance(result, Printed) else result
