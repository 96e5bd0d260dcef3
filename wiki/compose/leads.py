"""Finding the sentence that says what a document is about."""

import re
from collections.abc import Iterator

from search.analysis import sentence_spans

_LONGEST = 320
_SHORTEST_BYTES = 24
"""In bytes, because a Chinese sentence says as much in a third of the characters."""

_FENCED = re.compile(r"^ *(`{3,}|~{3,}|\$\$).*?^ *\1", re.MULTILINE | re.DOTALL)
_NOT_PROSE = re.compile(r"\s*(?:#{1,6} |\||!\[|<!--|> *\[!(?:infobox|figure)\])")
_ITEM = re.compile(r"^[\s>]*(?:[-*+]|\d+[.)])\s+(?:\[.\] )?|^\s*>[\s>]*(?:\[!\w+\]\S*)?")
_UNSPOKEN = re.compile(r"\]\([^)\s]*\)|\[\^[^\]\s]+\]|<[^<>]*>")
_LINK = re.compile(r"\[(?:\\.|[^\\\[\]])*\]\([^)\s]*\)|\w+://\S+")
_NOT_LETTER = re.compile(r"[\W_]+")
_ENDS_SENTENCE = re.compile(r"[.!?。！？؟।։።။។][\"'”’»)）」』]*$")


def lead_sentence(markdown: str, prose: str) -> tuple[str, bool]:
    """Return a chunk's best opening words, and whether they are a whole sentence.

    The Markdown tells paragraphs from headings, tables, code and captions; the words are the
    prose's own.
    """
    fallback = ""
    for text in _paragraphs(markdown, prose):
        sentence = first_sentence(text)
        if len(sentence.encode()) >= _SHORTEST_BYTES:
            if _ENDS_SENTENCE.search(sentence):
                return shorten(sentence), True
            fallback = fallback or sentence
    return shorten(fallback), False


def first_sentence(text: str) -> str:
    """Return the opening sentence, with the next ones if it is too short to say anything."""
    text = " ".join(text[: 4 * _LONGEST].split())
    ends = (end for _, end in sentence_spans(text) if _is_whole(text[:end]))
    return text[: next(ends, len(text))]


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


def _is_whole(text: str) -> bool:
    return len(text.encode()) >= _SHORTEST_BYTES and text.count("(") <= text.count(")")


def _paragraphs(markdown: str, prose: str) -> Iterator[str]:
    """Yield the prose of each paragraph, quote and list item that is more than a row of links."""
    lines = prose.split("\n")
    place = 0
    for block in _blocks(markdown):
        if 3 * len(_letters(_LINK.sub("", block))) < len(letters := _letters(block)) or not letters:
            continue
        for number in range(place, min(place + 200, len(lines))):
            if (opening := _NOT_LETTER.sub("", lines[number][:120])[:16]) and letters.startswith(
                opening
            ):
                place = number + 1
                yield " ".join(lines[number : number + block.count("\n") + 1])
                break


def _blocks(markdown: str) -> Iterator[str]:
    for run in _FENCED.sub("", markdown).split("\n\n"):
        block: list[str] = []
        for line in run.split("\n"):
            skipped = _NOT_PROSE.match(line)
            if block and (skipped or _ITEM.match(line)):
                yield "\n".join(block)
                block = []
            if skipped and ">" in skipped[0]:
                break
            if not skipped and line.strip():
                block.append(_ITEM.sub("", line))
        if block:
            yield "\n".join(block)


def _letters(markdown: str) -> str:
    return _NOT_LETTER.sub("", _UNSPOKEN.sub("", markdown))
