"""Checking the stored pages, for `verify`."""

import json
import zlib
from collections.abc import Iterator

from corpus import codec
from corpus.hashing import canonical_json, sha256
from corpus.store import sql
from wiki.models import Build, ProjectionState
from wiki.projection.pending import Horizon
from wiki.projection.writing import page_digest, snapshot_of

_REMEDY = "`project --recluster` composes every page again."


def page_faults() -> Iterator[str]:
    """Describe each page that differs from its hashes, and any that the last build would miss."""
    digests, last_id = [], 0
    while rows := sql.rows(
        """SELECT id, slug, body_hash, frontmatter, digest, body FROM wiki_page
           WHERE id > %s ORDER BY id LIMIT 500""",
        [last_id],
    ):
        last_id = rows[-1][0]
        for _, slug, body_hash, frontmatter, digest, body in rows:
            digests.append(digest)
            if fault := _fault(slug, body_hash, frontmatter, digest, body):
                yield f"The page {slug} {fault}; {_REMEDY}"
    build = Build.objects.order_by("pk").last()
    is_settled = all(map(Horizon.now().is_reached, ProjectionState.objects.all()))
    if build and is_settled and build.snapshot != snapshot_of(digests):
        yield f"The pages are not those of the last build; {_REMEDY}"


def _fault(slug: str, body_hash: str, frontmatter: str, digest: bytes, body: bytes) -> str:
    try:
        text, fields = codec.unpack(body), json.loads(frontmatter)
    except (ValueError, TypeError, zlib.error):
        return "cannot be read"
    if sha256(text) != body_hash:
        return "does not match its body's hash"
    if page_digest(slug, body_hash, canonical_json(fields)) != digest:
        return "does not match its digest"
    return ""
