"""Whether a sentence carries a claim. Nothing here needs Django."""

import re

from search.analysis import terms

LEAST_TERMS = 3
_SENTENCE = re.compile(r"[^\s.!?。！？][^\n.!?。！？]*[.!?。！？]?")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _SENTENCE.finditer(text)]


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def usable_terms(claim: str) -> set[str]:
    return {term for term in terms(claim) if len(term) > 3 or not term.isascii() or term.isdigit()}


def carrying_sentence(claim: str, title: str, prose: str) -> str | None:
    wanted = usable_terms(claim) - set(terms(title))
    return next((text for text in sentences(prose) if wanted <= set(terms(text))), None)
