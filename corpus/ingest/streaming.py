"""Converting an input to text or JSON lines, with no store."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from corpus.convert import convert_prose
from corpus.convert.result import Context, Loss, Tally
from corpus.ingest.batches import Batch, in_batches, run_batch, run_each, with_templates
from corpus.ingest.workers import Workers
from corpus.policy import Policy
from corpus.records import Failure, Record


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
        text, losses, looked_up = convert_prose(
            record.text, record.format, self.policy, context, self.with_losses
        )
        if not self.as_json:
            return Printed(f"{text}\n".encode(), looked_up)
        row: dict[str, Any] = {"id": record.external_id, "title": record.title, "text": text}
        if self.with_losses:
            row["losses"] = [_loss_as_json(loss) for loss in losses]
        return Printed(json.dumps(row, ensure_ascii=False).encode() + b"\n", looked_up)


def _loss_as_json(loss: Loss | Tally) -> dict[str, Any]:
    if isinstance(loss, Tally):
        return loss._asdict()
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
