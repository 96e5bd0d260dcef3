"""Ingesting one input, and reconverting what is stored."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from corpus.errors import SourcefoldError
from corpus.hashing import sha256
from corpus.ingest.batches import in_batches
from corpus.ingest.prepare import prepare_batch
from corpus.ingest.report import IngestOptions, OnProgress, Report, ignore_progress
from corpus.ingest.workers import Workers
from corpus.models import Document, Run, Source
from corpus.readers import Input, open_input
from corpus.records import Failure, Item, Record
from corpus.sources import register_source
from corpus.store.index import Index
from corpus.store.reading import load_document
from corpus.store.removal import remove_documents
from corpus.store.writing import DocumentWriter


def ingest(
    path: Path, options: IngestOptions, index: Index, on_progress: OnProgress = ignore_progress
) -> Report:
    """Store, convert and index an input. What stops the run is reported, not raised."""
    report = Report(source=options.source)
    run = Run.objects.create(source_name=options.source, location=str(path))
    try:
        with open_input(path, options.reading) as opened:
            _ingest(opened, options, index, report, on_progress)
    except SourcefoldError as error:
        report.error = str(error)
    run.source_name, run.finished_at = report.source, timezone.now()
    run.complete, run.error = report.complete, report.error
    run.failures = [asdict(failure) for failure in report.failures]
    run.counts = {key: n for key, n in report.as_json().items() if type(n) is int}
    run.save()
    return report


def reconvert(
    source: Source, index: Index, workers: Workers, on_progress: OnProgress = ignore_progress
) -> Report:
    """Convert again the documents that are not under their source's policy."""
    stale = list(source.documents.exclude(policy=source.policy).values_list("pk", flat=True))
    records = (load_document(Document.objects.get(pk=pk), losses=False).record for pk in stale)
    report = Report(source=source.name)
    for _ in _store(source, records, index, workers, report):
        on_progress(f"Converting {source.name}", report.read, report.read / len(stale))
    return report


def _ingest(
    opened: Input, options: IngestOptions, index: Index, report: Report, on_progress: OnProgress
) -> None:
    source = register_source(opened.site, options)
    report.source = source.name
    seen: set[str] = set()
    changed = _changed_records(source, opened.items, seen, report)
    for _ in _store(source, changed, index, options.workers, report):
        on_progress(f"Ingesting {source.name}", report.read, opened.share_read())
    if (options.complete or opened.site.whole) and not report.failures:
        stored = source.documents.values_list("pk", "external_id", "redirect")
        absent = {pk: redirect for pk, external_id, redirect in stored if external_id not in seen}
        remove_documents(source, list(absent), index)
        report.removed = sum(not redirect for redirect in absent.values())


def _changed_records(
    source: Source, items: Iterable[Item], seen: set[str], report: Report
) -> Iterator[Record]:
    for item in items:
        if isinstance(item, Failure):
            report.failures.append(item)
        elif not isinstance(item, Record):
            report.other += 1
        else:
            seen.add(item.external_id)
            if _is_stored(source, item):
                _count(report, item, "unchanged")
            else:
                yield replace(item, language=item.language or source.language)


def _is_stored(source: Source, record: Record) -> bool:
    return source.documents.filter(
        external_id=record.external_id,
        name=record.name,
        title=record.title,
        revision=record.revision,
        content_hash=sha256(record.text),
        policy=source.policy,
    ).exists()


def _store(
    source: Source, records: Iterable[Record], index: Index, workers: Workers, report: Report
) -> Iterator[None]:
    """Convert and write records, yielding after each committed batch."""
    writer = DocumentWriter(source, index)
    job = partial(prepare_batch, source.policy.value, index.analyser)
    for results in workers.map(job, in_batches(records)):
        with transaction.atomic():
            for result in results:
                if isinstance(result, Failure):
                    report.failures.append(result)
                    continue
                stored = source.documents.filter(external_id=result.record.external_id).first()
                writer.write(result, stored)
                _count(report, result.record, "updated" if stored else "added")
            index.flush()
        yield


def _count(report: Report, record: Record, change: str) -> None:
    if record.redirect:
        report.redirects += 1
        return
    report.articles += 1
    report.hidden += record.hidden
    setattr(report, change, getattr(report, change) + 1)
