"""Stored documents, as the values that their reader and converter gave."""

from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from corpus.convert.result import ConvertedChunk, ConvertedDocument
from corpus.errors import NotFoundError
from corpus.models import Chunk, Document, Source
from corpus.packing import LossRow, PackedChunk, unpack_chunk
from corpus.records import Format, Record
from corpus.store import sql


def find_source(name: str) -> Source:
    source = Source.objects.select_related("policy").filter(name=name).first()
    if source is None:
        raise NotFoundError(f"There is no source named {name!r}.")
    return source


def find_document(path: str) -> Document:
    """Return the published document at `SOURCE/NAME`."""
    source_name, _, name = path.partition("/")
    documents = Document.objects.published().select_related("source", "policy")
    document = documents.filter(source__name=source_name, name=name).first()
    if document is None:
        raise NotFoundError(f"There is no document at {path!r}.")
    return document


def raw_text(document: Document) -> str:
    chunks = Chunk.objects.filter(document=document).order_by("ordinal")
    return "".join(chunks.values_list("raw", flat=True))


def upstream_url(document: Document) -> str:
    """Return the address of the document's revision on the wiki that it came from, if known."""
    if not document.source.base_url:
        return ""
    url = document.source.base_url + quote(document.name.replace(" ", "_"), safe="/:(),")
    separator = "&" if "?" in url else "?"
    return f"{url}{separator}oldid={quote(document.revision)}" if document.revision else url


def load_chunks(chunk_ids: Iterable[int], *, losses: bool = True) -> dict[int, ConvertedChunk]:
    """Return chunks by id. Leaving out their losses saves most of the work."""
    ids = sql.array(chunk_ids)
    loss_rows = _loss_rows(ids) if losses else {}
    found = sql.rows(
        """SELECT c.id, c.headings, c.offset, c.size, c.raw, c.raw_hash,
                  p.context_hash, p.text, p.markup
           FROM corpus_chunk c JOIN corpus_baseprose p ON p.id = c.prose_id
           WHERE c.id IN (SELECT value FROM json_each(%s))""",
        [ids],
    )
    return {
        chunk_id: unpack_chunk(PackedChunk._make([*values, loss_rows.get(chunk_id, [])]))
        for chunk_id, *values in found
    }


def chunk_ids(document_id: int) -> list[int]:
    found = sql.rows(
        "SELECT id FROM corpus_chunk WHERE document_id = %s ORDER BY ordinal", [document_id]
    )
    return [chunk_id for (chunk_id,) in found]


def load_document(document: Document, *, losses: bool = True) -> ConvertedDocument:
    ids = chunk_ids(document.pk)
    by_id = load_chunks(ids, losses=losses)
    chunks = tuple(by_id[chunk_id] for chunk_id in ids)
    record = Record(
        external_id=document.external_id,
        name=document.name,
        title=document.title,
        text="".join(chunk.raw for chunk in chunks),
        format=Format(document.format),
        language=document.language,
        namespace=document.namespace,
        revision=document.revision,
        timestamp=document.timestamp,
        redirect=document.redirect,
        aliases=tuple(document.aliases),
        hidden=document.draft,
        metadata=document.metadata,
    )
    return ConvertedDocument(record, chunks)


def _loss_rows(ids: str) -> dict[int, list[LossRow]]:
    by_chunk = defaultdict(list)
    for chunk_id, *values in sql.rows(
        """SELECT c.id, e.kind, e.name, e.stage, e.mode, e.count, e.size, e.ranges
           FROM corpus_chunk c JOIN corpus_lossevent e ON e.prose_id = c.prose_id
           WHERE c.id IN (SELECT value FROM json_each(%s))""",
        [ids],
    ):
        by_chunk[chunk_id].append(LossRow(*values))
    return by_chunk
