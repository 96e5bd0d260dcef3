"""Answering a query from the FTS5 table."""

from corpus.models import Document
from corpus.store import sql
from corpus.store.reading import load_chunks
from search.analysis import terms
from search.citations import cite
from search.results import Hit, QueryError, SearchRequest, SearchResults


def search(request: SearchRequest) -> SearchResults:
    expression = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(request.query)))
    if not expression:
        raise QueryError("The query has no letter or digit to search for.")
    found = sql.rows(
        """SELECT c.id, c.document_id, c.ordinal, -bm25(search_text) AS score
           FROM search_text JOIN search_passage p ON p.id = search_text.rowid
           JOIN corpus_chunk c ON c.id = p.chunk_id
           JOIN corpus_document d ON d.id = c.document_id JOIN corpus_source s ON s.id = d.source_id
           WHERE search_text MATCH %s AND %s IN ('', s.name)
           ORDER BY score DESC, s.name, d.name, c.ordinal LIMIT %s OFFSET %s""",
        [expression, request.source, request.limit + 1, request.offset],
    )
    chunks = load_chunks((row[0] for row in found), losses=False)
    documents = Document.objects.select_related("source", "policy").in_bulk(row[1] for row in found)
    hits = []
    for chunk_id, document_id, ordinal, score in found[: request.limit]:
        document, chunk = documents[document_id], chunks[chunk_id]
        citation = cite(document, chunk)
        hits.append(Hit(document, chunk_id, ordinal, chunk.headings, chunk.prose, score, citation))
    return SearchResults(hits, has_more=len(found) > request.limit)
