"""How much a reader takes before it refuses; `docs/inputs.md` lists these for users."""

from corpus.records import MAX_DOCUMENT_BYTES

MAX_ENTRY_BYTES = 4 * MAX_DOCUMENT_BYTES
"""One revision's XML or one JSON line, in which escapes make the text longer."""
MAX_SKIPPED_BYTES = 1_000_000_000
"""How far a reader looks for the end of an entry that is too long."""
MAX_ENTRY_TAGS = 100_000
MAX_JSON_DEPTH = 50
MAX_IMAGE_BYTES = 20_000_000
MAX_GRAPH_BYTES = 250_000_000

MAX_COMPRESSION_RATIO = 5000
RATIO_APPLIES_FROM = 100_000_000
MAX_WINDOW_LOG = 31
"""A decompressor may remember 2 GiB, which `zstd --long=31` archives of wikis need."""


def too_large(limit: int = MAX_DOCUMENT_BYTES) -> str:
    return f"It is larger than {limit // 1_000_000:,} MB."
