"""Real sentences that use a template, as they read now and as they would under a rule."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from corpus import codec
from corpus.convert import convert_chunks
from corpus.convert.result import ConvertedChunk, Loss
from corpus.errors import ConversionError
from corpus.models import Document, Source
from corpus.policy import Policy, Rule
from corpus.records import Format
from corpus.sources import policy_of
from corpus.store import sql
from corpus.store.reading import load_chunks, raw_text
from corpus.store.templates import context_of
from corpus.titles import normalise_title
from wiki.curating.mending.report import markup_of, sample_of
from wiki.curating.mending.sentences import Sentence, sentence_at

EXAMPLES = 8
_CANDIDATES = 100
_BRACES = re.compile(rb"\{\{|\}\}")

_Found = tuple[int, ConvertedChunk, Loss]
"""A document's id, one of its chunks, and the range of a use in that."""


@dataclass(frozen=True, slots=True)
class Use:
    document: Document
    markup: str
    before: Sentence
    after: Sentence | None
    """`None` if there is no rule to try, or the document cannot be converted under it."""


def same_template(one: str, other: str) -> bool:
    return normalise_title(one).casefold() == normalise_title(other).casefold()


def preview(source: Source, template: str, rule: Rule | None = None) -> list[Use]:
    """Return uses of a template. With a rule, convert their documents afresh; store nothing."""
    found = _uses(source, template)
    documents = Document.objects.select_related("source", "policy").in_bulk(
        {document_id for document_id, _, _ in found}
    )
    mended = {}
    if rule:
        policy = _with_rule(policy_of(source), rule)
        mended = {pk: _converted(document, policy) for pk, document in documents.items()}
    uses = []
    for document_id, chunk, loss in found:
        start = chunk.offset + loss.start
        after = _sentence_in(mended.get(document_id, []), start, chunk.offset + loss.end)
        before = sentence_at(chunk, loss.start, loss.end)
        markup = markup_of(chunk, loss)
        uses.append(Use(documents[document_id], markup, before, after))
    return uses


def _uses(source: Source, template: str) -> list[_Found]:
    """Return some uses, taking one from every document before a second from any."""
    places = _holed_chunks(source, template) or _calling_chunks(source, template)
    chunks = load_chunks(chunk_id for chunk_id, _ in places)
    by_document: dict[int, list[_Found]] = defaultdict(list)
    for chunk_id, document_id in sorted(places):
        chunk = chunks[chunk_id]
        by_document[document_id] += [(document_id, chunk, use) for use in _calls(chunk, template)]
    turns = zip_longest(*by_document.values())
    return list(islice((use for turn in turns for use in turn if use), EXAMPLES))


def _calls(chunk: ConvertedChunk, template: str) -> Iterator[Loss]:
    end = 0
    for loss in chunk.losses:
        if loss.name and loss.start >= end and same_template(loss.name, template):
            call = _whole_call(chunk, loss)
            end = call.end
            yield call


def _whole_call(chunk: ConvertedChunk, opening: Loss) -> Loss:
    """Widen a loss to the closing braces: a kept argument has one loss on each side of it."""
    depth = 0
    for braces in _BRACES.finditer(chunk.raw.encode(), opening.start):
        depth += 1 if braces[0] == b"{{" else -1
        if depth <= 0:
            return opening._replace(end=max(opening.end, braces.end()))
    return opening


def _holed_chunks(source: Source, template: str) -> list[tuple[int, int]]:
    return sql.rows(
        """SELECT DISTINCT c.id, d.id
           FROM corpus_lossevent e
           CROSS JOIN corpus_chunk c ON c.prose_id = e.prose_id
           CROSS JOIN corpus_document d ON d.id = c.document_id
           WHERE e.kind = 'hole' AND e.name = %s AND d.source_id = %s AND NOT d.hidden LIMIT %s""",
        [template, source.pk, _CANDIDATES],
    )


def _calling_chunks(source: Source, template: str) -> list[tuple[int, int]]:
    """Only holes are stored by name, so a template that has a rule is sought in the raw text."""
    name = r"[\s_]+".join(map(re.escape, normalise_title(template).split()))
    call = re.compile(r"\{\{\s*" + name + r"\s*[|}]", re.IGNORECASE)
    chunks = sql.rows(
        """SELECT id, document_id, raw FROM corpus_chunk
           WHERE document_id IN (SELECT value FROM json_each(%s))""",
        [sql.array(sample_of(source).document_ids)],
    )
    calling = ((pk, document) for pk, document, raw in chunks if call.search(codec.unpack(raw)))
    return list(islice(calling, _CANDIDATES))


def _with_rule(policy: Policy, rule: Rule) -> Policy:
    others = [old for old in policy.rules if not same_template(old.template, rule.template)]
    return replace(policy, rules=(*others, rule))


def _converted(document: Document, policy: Policy) -> list[ConvertedChunk]:
    try:
        text_format = Format(document.format)
        return convert_chunks(raw_text(document), text_format, policy, context_of(document))
    except ConversionError:
        return []


def _sentence_in(chunks: list[ConvertedChunk], start: int, end: int) -> Sentence | None:
    chunk = next((chunk for chunk in reversed(chunks) if chunk.offset <= start), None)
    if chunk is None or chunk.tallies:
        return None
    return sentence_at(chunk, start - chunk.offset, end - chunk.offset)
