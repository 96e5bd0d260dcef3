"""Converter `wikitext-base-v2`, which finds structure in the order that MediaWiki does.

    tree        comments, extension tags and braces, over the whole page
    chunking    cuts between top-level blocks; all that follows sees one chunk
    templates   each node of the tree becomes wikitext, a marker or nothing
    scanner     lines, tables, links, quotes, tags and entities
    layout      the Markdown, from the marks that the scanner left

Expanding, scanning and tidying whitespace each yield a list of edits to UTF-8 bytes. Making the
edits gives the prose, and composing them gives the account.
"""

from collections.abc import Iterator
from dataclasses import replace

from corpus.convert.result import Context, ConvertedChunk
from corpus.convert.wikitext import chunking, tree
from corpus.convert.wikitext.chunk import Chunk, Expansion
from corpus.convert.wikitext.layout.blocks import lay_out
from corpus.convert.wikitext.scanner import scan_blocks
from corpus.convert.wikitext.settings import settings_for
from corpus.convert.wikitext.templates import pages
from corpus.convert.wikitext.templates.expansion import Expander
from corpus.convert.wikitext.templates.rulebook import check_rule
from corpus.convert.wikitext.version_1 import as_version_1
from corpus.policy import V1, Policy

__all__ = ["check_rule", "convert", "convert_prose", "templates_called"]


def convert(raw: str, policy: Policy, context: Context) -> list[ConvertedChunk]:
    if policy.converter == V1:
        # Version 1 drops these, and their links would be sought in its prose in vain.
        bare = replace(policy, without=("templates", "infoboxes", "captions"))
        return [as_version_1(chunk) for chunk in _converted(raw, bare, Context())]
    return list(_converted(raw, policy, context))


def convert_prose(
    raw: str, policy: Policy, context: Context, with_losses: bool
) -> list[ConvertedChunk]:
    """Convert by version 2, leaving out all but the prose and, if they are wanted, the losses."""
    return [
        ConvertedChunk(
            raw="",
            offset=chunk.start,
            headings=(),
            prose=chunk.prose,
            markdown="",
            losses=chunk.losses() if with_losses else (),
            templates=chunk.templates(),
        )
        for chunk in _chunks(raw, policy, context, is_exact=with_losses)
    ]


def templates_called(text: str, policy: Policy) -> set[str]:
    """Name the `Template:` pages that a page can call, or that a template redirects to."""
    return pages.templates_called(text, settings_for(policy))


def _chunks(raw: str, policy: Policy, context: Context, is_exact: bool) -> list[Chunk]:
    """Take all the chunks through one pass before the next, which suits the processor's caches."""
    page, settings = raw.encode(), settings_for(policy)
    nodes = tree.parse(page)
    expansions = [
        Expansion(page, nodes, (start, end), Expander(settings, context, end - start, is_exact))
        for start, end in chunking.cut(page, nodes)
    ]
    scans = [scan_blocks(each.text, settings, each.expander.atoms) for each in expansions]
    return list(map(Chunk, expansions, scans))


def _converted(raw: str, policy: Policy, context: Context) -> Iterator[ConvertedChunk]:
    chunks = _chunks(raw, policy, context, is_exact=True)
    losses = [chunk.losses() for chunk in chunks]
    drafters = [chunk.drafter() for chunk in chunks]
    drafts = list(map(Chunk.draft, chunks, drafters))
    markdown = [lay_out(draft) for draft in drafts]
    return map(Chunk.converted, chunks, list(_heading_paths(chunks)), drafters, markdown, losses)


def _heading_paths(chunks: list[Chunk]) -> Iterator[tuple[str, ...]]:
    path: dict[int, str] = {}
    for chunk in chunks:
        own_path = path
        for level, title, is_leading in chunk.headings():
            path = {outer: text for outer, text in path.items() if outer < level} | {level: title}
            own_path = path if is_leading else own_path
        yield tuple(filter(None, own_path.values()))
