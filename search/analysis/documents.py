"""The terms of a whole document, as workers compute them."""

import re
import zlib
from typing import NamedTuple

from corpus.convert.result import ConvertedChunk, ConvertedDocument, Mode
from search.analysis.analyser import analyser_for
from search.analysis.languages import base_language, guess_language
from search.analysis.scripts import CJK

_CJK_CHARACTER = re.compile(f"[{CJK}]")
_SHORTEST_DROP = 4
"""Bytes. Anything shorter is markup, such as the brackets of a link."""


class PassageTerms(NamedTuple):
    """One chunk's terms, each field separated by spaces."""

    ordinal: int
    length: int
    """Characters of prose. With none, the chunk is here for its title or its dropped text."""
    title: str
    body: str
    further: str
    dropped: str


class Analysis(NamedTuple):
    language: str
    passages: list[PassageTerms]
    counted: str
    """Each term and single CJK character, once for every passage that holds it."""
    digest: int
    """A checksum by which a later analysis can tell that it found the same terms."""


def analyse(document: ConvertedDocument) -> Analysis:
    record = document.record
    if record.redirect:
        return Analysis("", [], "", _digest([]))
    language = base_language(record.language) or guess_language(
        "\n".join([record.title, *(chunk.prose for chunk in document.chunks)])
    )
    analyser = analyser_for(language)
    in_order, title = analyser.index_terms(record.title)
    title.update(in_order)
    has_prose = any(chunk.prose for chunk in document.chunks)
    # Taking all the chunks through one step before the next suits the processor's caches.
    dropped_words = [analyser.words(dropped_text(chunk)) for chunk in document.chunks]
    dropped_terms = [analyser.terms_of(dict.fromkeys(words)) for words in dropped_words]
    prose_terms = [analyser.index_terms(chunk.prose) for chunk in document.chunks]
    passages, counted = [], []
    for ordinal, chunk in enumerate(document.chunks):
        (body, further), dropped = prose_terms[ordinal], dropped_terms[ordinal]
        titled = title if body or not (has_prose or ordinal) else set()
        held = titled.union(body, further)
        if held or dropped:
            fields = [" ".join(terms) for terms in (sorted(titled), body, sorted(further), dropped)]
            held.update(_cjk_characters(fields[0] + fields[1]))
            counted.append(" ".join(held))
            passages.append(PassageTerms(ordinal, len(chunk.prose), *fields))
    return Analysis(language, passages, " ".join(counted), _digest(passages))


def _digest(passages: list[PassageTerms]) -> int:
    return zlib.crc32("\n".join(field for passage in passages for field in passage[2:]).encode())


def dropped_text(chunk: ConvertedChunk) -> str:
    """Return the raw text that conversion left out of a chunk's prose, each piece on a new line."""
    raw, drop = chunk.raw.encode(), Mode.DROP  # Looking up an enum's member is slow.
    pieces = [
        raw[start:end].decode()
        for start, end, kind, mode, _, _ in chunk.losses
        if end - start >= _SHORTEST_DROP and (mode == drop or kind == "hole")
    ]
    pieces += [tally.dropped for tally in chunk.tallies]
    return "\n".join(filter(None, map(str.strip, pieces)))


def _cjk_characters(terms: str) -> list[str]:
    if terms.isascii() or not _CJK_CHARACTER.search(terms):
        return []
    return _CJK_CHARACTER.findall("".join(set(terms)))
