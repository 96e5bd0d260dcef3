from search.results import SearchRequest
from search.searching import search


def ask(query, **options):
    return search(SearchRequest(query, **options))


def names(query, **options):
    return [hit.document.name for hit in ask(query, **options).hits]


def marked(hit):
    return [hit.text[start:end] for start, end in hit.highlights]
