"""Bringing the stored pages in line with the corpus and its curation."""

from dataclasses import dataclass

from corpus.ingest.report import OnProgress, ignore_progress
from corpus.ingest.workers import Workers
from corpus.models import Source
from wiki.models import Build, ProjectionState
from wiki.projection.pending import WHOLE_WIKI, Horizon, Pending, pending_for
from wiki.projection.sources import SourceProjection, forget_source
from wiki.projection.synthesis import project_whole_wiki
from wiki.projection.withdrawing import withdraw
from wiki.projection.writing import PageWriter, snapshot_of

__all__ = ["Projection", "project", "withdraw"]

_IN_PROCESS = Workers(1)


@dataclass(frozen=True, slots=True)
class Projection:
    written: int
    unchanged: int
    removed: int
    changed: bool
    snapshot: str


def project(
    *,
    recluster: bool = False,
    check: bool = False,
    workers: Workers = _IN_PROCESS,
    on_progress: OnProgress = ignore_progress,
) -> Projection:
    """Write the pages that differ. With `check`, only count them. The caller holds the store."""
    horizon = Horizon.now()
    writer = PageWriter(horizon, on_progress, dry_run=check)
    states = {state.source_name: state for state in ProjectionState.objects.all()}
    whole = states.pop(WHOLE_WIKI, None) or ProjectionState(source_name=WHOLE_WIKI)
    if not recluster and all(map(horizon.is_reached, [whole, *states.values()])):
        return _summarise(writer)
    if not check:
        whole.interrupted = True
        whole.save()
    sources = list(Source.objects.order_by("name"))
    for name in states.keys() - {source.name for source in sources}:
        forget_source(states[name], writer)
    outlines = {}
    with workers.kept() as kept:
        for source in sources:
            state = states.get(source.name) or ProjectionState(source_name=source.name)
            if recluster:
                state.clustered_size = 0
            if pending := Pending(everything=True) if recluster else pending_for(state):
                on_progress("Linking", 0, None)
                outlines[source.name] = SourceProjection(source, state, writer).run(pending, kept)
            if not check:
                horizon.record(state)
    project_whole_wiki(sources, outlines, writer)
    done = _summarise(writer)
    if not check:
        _record_build(done)
        horizon.record(whole)
    return done


def _summarise(writer: PageWriter) -> Projection:
    digests = writer.digests()
    return Projection(
        written=writer.written,
        unchanged=len(digests) - writer.written,
        removed=writer.removed,
        changed=bool(writer.written or writer.removed),
        snapshot=snapshot_of(digests),
    )


def _record_build(done: Projection) -> None:
    """A run that only finishes an interrupted one may write nothing, and still be a new build."""
    last = Build.objects.order_by("pk").last()
    if done.changed or done.snapshot != (last.snapshot if last else snapshot_of([])):
        Build.objects.create(
            written=done.written,
            unchanged=done.unchanged,
            removed=done.removed,
            snapshot=done.snapshot,
        )
