"""Markdown notes: CommonMark, with GitHub's tables and footnotes and Obsidian's additions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from corpus.convert.markdown.blocks import BlockParser
from corpus.convert.markdown.chunks import body_start, convert_chunk, with_newlines
from corpus.convert.markdown.cutting import cuts
from corpus.convert.markdown.links import label_key
from corpus.convert.markdown.structure import Kind, Leaf
from corpus.convert.result import Context, ConvertedChunk
from corpus.frontmatter import FrontMatter, read_front_matter
from corpus.policy import Policy

_LONGEST_ADDRESS = 2000
"""A defined address is copied to each use, so a longer one, such as an image's data, is not."""


def convert(raw: str, policy: Policy, context: Context) -> list[ConvertedChunk]:
    """Cut a note, then read each chunk by itself, so that its result can be cached alone."""
    front = read_front_matter(text := with_newlines(raw))
    places, definitions = _survey(text, front)
    chunks, offset = [], 0
    path: dict[int, str] = {}
    for start, end in pairwise([0, *places, len(raw)]):
        chunk, headings = convert_chunk(
            raw[start:end], policy, definitions, None if start else front
        )
        for level, title in headings:
            path = {above: path[above] for above in path if above < level} | {level: title}
        chunks.append(replace(chunk, offset=offset, headings=tuple(filter(None, path.values()))))
        offset += len(chunk.raw.encode())
    return chunks


def _survey(text: str, front: FrontMatter) -> tuple[list[int], dict[str, str]]:
    leaves = BlockParser(text, body_start(text, front)).leaves
    return list(cuts(text, leaves)), _definitions(leaves)


def _definitions(leaves: Sequence[Leaf]) -> dict[str, str]:
    """Map the labels of links to their addresses, and those of footnotes, `^label`, to ""."""
    found: dict[str, str] = {}
    for leaf in leaves:
        if leaf.kind is Kind.DEFINITION:
            address = leaf.info if len(leaf.info) <= _LONGEST_ADDRESS else ""
            found.setdefault(label_key(leaf.label), address)
        for container in leaf.containers:
            if container.footnote:
                found[label_key(container.footnote)] = ""
    return found
