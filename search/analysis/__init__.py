"""The one analyser for index and query. Nothing here needs Django."""

from search.analysis.analyser import analyser_for
from search.analysis.folding import fold
from search.analysis.languages import base_language, guess_language
from search.analysis.sentences import sentence_spans
from search.analysis.tokens import Token, terms, tokens

__all__ = [
    "Token",
    "analyser_for",
    "base_language",
    "fold",
    "guess_language",
    "sentence_spans",
    "terms",
    "tokens",
]
