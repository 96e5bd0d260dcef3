"""The terms of a whole document, as workers compute them."""

from corpus.convert.result import ConvertedDocument
from search.analysis import terms


def analyse(document: ConvertedDocument) -> list[str]:
    if document.record.redirect:
        return []
    title = document.record.title
    return [" ".join(terms(f"{title} {c.prose}")) if c.prose else "" for c in document.chunks]
