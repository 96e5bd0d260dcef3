"""What one run brings to one source, from however many inputs."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from corpus.errors import InputError
from corpus.ingest.batches import in_batches
from corpus.ingest.converting import Converter, reconvert
from corpus.ingest.moves import Moves
from corpus.ingest.report import IngestOptions, OnProgress, Report
from corpus.ingest.triage import Triage
from corpus.models import Source
from corpus.readers import Input, templates_among
from corpus.records import (
    Failure,
    GraphEdge,
    GraphNode,
    ImageFile,
    Item,
    Record,
    Skipped,
    SourceKind,
    TemplatePage,
)
from corpus.store.graphs import Graph
from corpus.store.images import remove_images_except, store_images
from corpus.store.index import Index
from corpus.store.removal import remove_documents
from corpus.store.writing import Written
from corpus.wording import counted


class Intake:
    def __init__(
        self, source: Source, options: IngestOptions, index: Index, on_progress: OnProgress
    ) -> None:
        self._source, self._index, self._workers = source, index, options.workers
        self._on_progress = on_progress
        self._is_whole = options.complete
        self._triage, self._moves, self._graph = Triage(source), Moves(source, index), Graph()
        self._converter = Converter(source, index, self._workers)
        self._template_names: set[str] = set()
        self._image_names: set[str] = set()
        self._in_flight = 0
        self.reports: list[Report] = []

    def read(
        self, source: Source, opened: Input, report: Report, checkpoint: Callable[[], None]
    ) -> None:
        """Store an input, whose site may have changed the source. A fault in it is reported."""
        self._source, self._converter = source, Converter(source, self._index, self._workers)
        self._is_whole |= opened.site.whole
        self.reports.append(report)
        if self._is_whole and opened.site.kind in (SourceKind.FOLDER, SourceKind.GRAPH):
            self._moves.watch()

        def show() -> None:
            share = opened.share_read()
            if share and self._in_flight:  # The reader is ahead by what the workers have.
                share *= report.read / (report.read + self._in_flight)
            self._on_progress(f"Ingesting {source.name}", report.read, share)

        def changed() -> Iterator[Record]:
            for batch in in_batches(_until_fault(opened.items, report)):
                records = self._sort(batch, report)
                self._in_flight += len(records)
                show()
                yield from records

        def committed() -> None:
            checkpoint()
            show()

        self._converter.store(in_batches(changed()), self._count, committed)
        self._graph.store(source)

    def finish(self, *, read_everything: bool) -> None:
        """Remove what the inputs lack, if they are whole, and convert again what is stale."""
        report = self.reports[-1]
        if self._is_whole:
            self._triage.spare_templates(self._template_names)
        if self._moves.held and read_everything:
            report.removed += self._moves.follow(self._triage.absent())
            self._converter.store(in_batches(self._moves.held), self._count, lambda: None)
        if self._is_whole and read_everything and not any(each.failures for each in self.reports):
            self._remove_absent(report)
        elif self._is_whole and (absent := len(self._triage.absent())):
            report.notes.append(
                f"{self._source.name}: kept {counted(absent, 'stored document')} that this run "
                "did not meet, until a run ends without error."
            )
        self._source.refresh_from_db()
        again = reconvert(self._source, self._index, self._workers, self._on_progress)
        report.reconverted = again.reconverted
        report.notes += [
            f"{failure.name} keeps its earlier prose: {failure.reason}"
            for failure in again.failures
        ]

    def _sort(self, batch: Sequence[Item], report: Report) -> list[Record]:
        """Deal with all that needs no worker, and return the records that do."""
        templates = templates_among(batch)
        self._converter.templates.update(templates)
        self._template_names.update(template.name for template in templates)

        images = [item for item in batch if isinstance(item, ImageFile)]
        store_images(self._source, images)
        self._image_names.update(image.name for image in images)
        report.images += len(images)

        for item in batch:
            if isinstance(item, GraphNode | GraphEdge):
                self._graph.add(item)
                report.nodes += isinstance(item, GraphNode)
                report.edges += isinstance(item, GraphEdge)

        skipped = [item.name for item in batch if isinstance(item, Skipped)]
        failures = [item for item in batch if isinstance(item, Failure)]
        records = [item for item in batch if isinstance(item, Record)]
        report.other += sum(isinstance(item, Skipped | TemplatePage) for item in batch)
        report.failures += failures
        if self._is_whole:
            self._triage.spare(ids=[failure.external_id for failure in failures], names=skipped)
        return self._moves.let_through(self._triage.changed(records, report))

    def _count(self, record: Record, written: Written | Failure) -> None:
        self._in_flight -= 1
        if isinstance(written, Failure):
            self.reports[-1].failures.append(written)
        else:
            self.reports[-1].count(record, written.outcome, hidden=written.hidden)

    def _remove_absent(self, report: Report) -> None:
        self._graph.remove_others(self._source)
        report.removed += remove_documents(
            self._source, self._triage.absent(), self._index, self._on_progress
        )
        remove_images_except(self._source, self._image_names)
        self._converter.templates.remove_except(self._template_names)


def _until_fault(items: Iterable[Item], report: Report) -> Iterator[Item]:
    """End quietly at a fault, so that the whole pages before it still reach the store."""
    try:
        yield from items
    except InputError as error:
        report.error = str(error)
