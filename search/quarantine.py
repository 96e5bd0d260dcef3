"""Chunks that hold an instruction to a model, or that a curator holds.

This is decided when a chunk is read, so a new phrase or a release needs no reindex.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus import curation
from corpus.models import Chunk, Curation
from search.claims.instructions import Instructions

HELD_BY_CURATOR = "A curator holds this passage."


@dataclass(frozen=True, slots=True)
class HeldChunk:
    chunk_id: int
    reason: str


@dataclass(frozen=True, slots=True)
class Quarantine:
    instructions: Instructions
    decisions: Mapping[tuple[str, str], bool]
    """By source name and raw hash: `True` holds a chunk and `False` releases it."""

    @classmethod
    def load(cls) -> "Quarantine":
        rows = Curation.objects.filter(field__in=[curation.Field.PHRASE, curation.Field.QUARANTINE])
        phrases, decisions = [], {}
        for row in rows.order_by("external_id"):
            if row.field == curation.Field.QUARANTINE:
                decisions[row.source_name, row.external_id] = bool(row.value)
            elif row.value:
                phrases.append(row.external_id)
        return cls(Instructions(phrases), decisions)

    def reason(self, source_name: str, raw_hash: str, prose: str) -> str:
        """Say why a chunk is held, or return "" if it is not."""
        decision = self.decisions.get((source_name, raw_hash))
        if decision is not None:
            return HELD_BY_CURATOR if decision else ""
        phrase = self.instructions.found_in(prose)
        return f"This passage holds “{phrase}”, which addresses a model." if phrase else ""

    def held_chunks(self) -> list[HeldChunk]:
        """List the chunks that are held, by id."""
        rows = Chunk.objects.order_by("pk").values_list(
            "pk", "document__source__name", "raw_hash", "prose__text"
        )
        found = (HeldChunk(chunk_id, self.reason(*chunk)) for chunk_id, *chunk in rows.iterator())
        return [held for held in found if held.reason]
