"""Finding the sentence that says what a document is about."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from operator import itemgetter

from search.analysis import sentence_spans

_LONGEST = 320
_SHORTEST_BYTES = 24
"""In bytes, because a Chinese sentence says as much in a third of the characters."""
_CANDIDATES = 5

_FENCED = re.compile(r"^ *(`{3,}|~{3,}|\$\$).*?^ *\1", re.MULTILINE | re.DOTALL)
_NOT_PROSE = re.compile(r"\s*(?:#{1,6} |[|>]|!\[|<!--|$)")
_ITEM = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+(?:\[.\] )?")
_UNSPOKEN = re.compile(r"\]\([^)\s]*\)|\[\^[^\]\s]+\]|<[^<>]*>")
_LINK = re.compile(r"\[(?:\\.|[^\\\[\]])*\]\([^)\s]*\)|\b\w{1,9}://\S+")
_NOT_LETTER = re.compile(r"[\W_]+")
_ENDS_SENTENCE = re.compile(r"[.!?。！？؟।։።။។][\"'”’»)）」』]*$")


def lead_sentence(title: str, passages: Iterable[tuple[int, str, str]]) -> tuple[int, str] | None:
    """Return the best opening of the first few paragraphs, with the number of its passage.

    A passage is its number, Markdown and prose. The Markdown tells paragraphs from tables, code,
    quotes and captions; the words are the prose's own.
    """
    openings = (
        (ordinal, first_sentence(text))
        for ordinal, markdown, prose in passages
        for text in _paragraphs(markdown, prose)
    )
    long_enough = (opening for opening in openings if len(opening[1].encode()) >= _SHORTEST_BYTES)
    subject = _letters(title.partition(" (")[0].rpartition("/")[2]).casefold()
    fallbacks: list[tuple[bool, tuple[int, str]]] = []
    for ordinal, sentence in islice(long_enough, _CANDIDATES):
        is_finished = bool(_ENDS_SENTENCE.search(sentence))
        names_subject = subject in _letters(sentence[:120]).casefold()
        if names_subject and (is_finished or not fallbacks):
            return ordinal, shorten(sentence)
        fallbacks.append((is_finished, (ordinal, shorten(sentence))))
    return max(fallbacks, key=itemgetter(0))[1] if fallbacks else None


def first_sentence(text: str) -> str:
    """Return the opening sentence, with the next ones if it is too short to say anything."""
    text = " ".join(text[: 4 * _LONGEST].split())
    for _, end in sentence_spans(text):
        sentence, goes_on = (
            text[:end],
            text[end - 1].isascii() and text[end + 1 : end + 2].islower(),
        )
        is_closed = sentence.count("(") <= sentence.count(")")
        if len(sentence.encode()) >= _SHORTEST_BYTES and is_closed and not goes_on:
            return sentence
    return text


def shorten(text: str, longest: int = _LONGEST, around: int = 0) -> str:
    """Cut text to about `longest` characters near a place in it, between words if possible."""
    if len(text) <= longest:
        return text
    start = max(min(around - longest // 2, len(text) - longest), 0)
    end = start + longest
    if start and (space := text.find(" ", start, start + longest // 4)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - longest // 4, end + 1)) >= 0:
        end = space
    return "…" * (start > 0) + text[start:end].rstrip(" ,;:") + "…" * (end < len(text))


def _paragraphs(markdown: str, prose: str) -> Iterator[str]:
    """Yield the prose of each paragraph and list item that is more than a row of links."""
    lines = prose.split("\n")
    openings = [_NOT_LETTER.sub("", line[:120])[:16] for line in lines]
    place = 0
    for block in _blocks(markdown):
        start = block[: 8 * _LONGEST]
        letters = _letters(start)
        if 6 * len(_letters(_LINK.sub("", start))) <= len(letters):
            continue
        for number in range(place, min(place + 200, len(lines))):
            if openings[number] and letters.startswith(openings[number]):
                place = number + 1
                yield " ".join(takewhile(bool, lines[number : place + block.count("\n")]))
                break


def _blocks(markdown: str) -> Iterator[str]:
    block: list[str] = []
    for line in [*_FENCED.sub("", markdown).split("\n"), ""]:
        is_prose = not _NOT_PROSE.match(line)
        if block and (not is_prose or _ITEM.match(line)):
            yield "\n".join(block)
            block = []
        if is_prose:
            block.append(_ITEM.sub("", line))


def _letters(markdown: str) -> str:
    return _NOT_LETTER.sub("", _UNSPOKEN.sub("", markdown))
