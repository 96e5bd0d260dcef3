"""The floor: how much a claim must say before anything is taken to carry it."""

from functools import lru_cache
from itertools import pairwise

from search.analysis import guess_language
from search.claims.instructions import Instructions
from search.claims.lexicon import lexicon_for
from search.claims.reading import Reading, read
from search.claims.words import Kind

LEAST_TERMS = 3
# Where there is no list of function words, shorter words are taken to be grammar.
_LEAST_LETTERS = 3


def countable_terms(claim: Reading) -> set[str]:
    """Return a claim's distinct terms. In unspaced scripts they are pairs of characters."""
    found = set()
    for word in (claim.words[place] for place in claim.terms):
        is_short = len(word.form) < _LEAST_LETTERS and not claim.lexicon.knows_negation
        is_word = word.kind is Kind.WORD and word.form[0].isalpha() and not is_short
        if is_word or word.kind is Kind.NUMBER:
            found.add(word.key)
    for first, second in pairwise(claim.words):
        is_pair = first.kind is second.kind is Kind.CHARACTER and not second.follows_space
        if is_pair and (first.is_term or second.is_term):
            found.add(first.key + second.key)
    return found


def usable_terms(claim: Reading, instructions: Instructions) -> set[str]:
    """Leave out the words of injected instructions, so that none can vouch for itself."""
    return countable_terms(claim) - _terms_of(instructions)


@lru_cache(maxsize=4)
def _terms_of(instructions: Instructions) -> frozenset[str]:
    readings = (read(text, lexicon_for(guess_language(text))) for text in instructions.phrases)
    return frozenset().union(*map(countable_terms, readings))
