"""The loss report: which templates damage the most sentences, and where the bytes go."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import dataclass

from corpus.convert.result import ConvertedChunk, Loss
from corpus.models import Source
from corpus.store import sql
from corpus.store.reading import load_chunks
from wiki.curating.mending.sentences import HOLE, Sentence, sentence_at, sentences_touched

TEMPLATES_SHOWN = 50
# A larger source is sampled, which keeps the report near a second; see bench/admin.py.
SAMPLE_BYTES = 10_000_000
SAMPLE_DOCUMENTS = 5_000


@dataclass(frozen=True, slots=True)
class Sample:
    document_ids: list[int]
    size: int
    """Bytes of raw text."""
    whole: bool


@dataclass(frozen=True, slots=True)
class Damage:
    template: str
    sentences: int
    documents: int
    markup: str
    """One use of it, as written."""
    example: Sentence


@dataclass(frozen=True, slots=True)
class LossReport:
    sample: Sample
    damage: list[Damage]
    """The worst templates, worst first."""
    templates: int
    kinds: list[tuple[str, int]]
    """Bytes lost to each kind of loss, most first."""


def loss_report(source: Source) -> LossReport:
    sample = sample_of(source)
    ids = [sql.array(sample.document_ids)]
    kinds = sql.rows(
        """SELECT e.kind, sum(e.size) AS bytes
           FROM corpus_chunk c CROSS JOIN corpus_lossevent e ON e.prose_id = c.prose_id
           WHERE c.document_id IN (SELECT value FROM json_each(%s))
           GROUP BY e.kind HAVING bytes > 0 ORDER BY bytes DESC, e.kind""",
        ids,
    )
    holes = sql.rows(
        """SELECT e.name, c.id, c.document_id, sum(e.count)
           FROM corpus_chunk c CROSS JOIN corpus_lossevent e ON e.prose_id = c.prose_id
           WHERE c.document_id IN (SELECT value FROM json_each(%s)) AND +e.kind = 'hole'
           GROUP BY c.id, e.name ORDER BY c.id""",
        ids,
    )
    return LossReport(sample, _ranked(holes), len({name for name, *_ in holes}), kinds)


def sample_of(source: Source) -> Sample:
    """Choose all of a source's articles if they are few, else the same spread of them each time."""
    stride = max(1, math.ceil(source.documents.count() / SAMPLE_DOCUMENTS))
    # A multiplicative hash, because the ids of one source may follow any regular pattern.
    [(spread,)] = sql.rows(
        """SELECT json_group_array(id) FROM corpus_document
           WHERE source_id = %s AND id * 48271 %% 1000003 %% %s = 0""",
        [source.pk, stride],
    )
    articles = sql.rows(
        """SELECT id, size FROM corpus_document
           WHERE id IN (SELECT value FROM json_each(%s)) AND NOT hidden AND redirect = ''
           ORDER BY id""",
        [spread],
    )
    random.Random(0).shuffle(articles)
    chosen, size = [], 0
    for document_id, document_size in articles:
        if size >= SAMPLE_BYTES:
            break
        chosen.append(document_id)
        size += document_size
    return Sample(chosen, size, whole=stride == 1 and len(chosen) == len(articles))


def markup_of(chunk: ConvertedChunk, loss: Loss) -> str:
    return chunk.raw.encode()[loss.start : loss.end].decode()


def _ranked(holes: list[tuple[str, int, int, int]]) -> list[Damage]:
    # Only a chunk with several holes of one name must be read to count its sentences.
    crowded = load_chunks({chunk_id for _, chunk_id, _, count in holes if count > 1})
    sentences: Counter[str] = Counter()
    documents = defaultdict(set)
    first_use: dict[str, int] = {}
    for name, chunk_id, document_id, count in holes:
        chunk = crowded.get(chunk_id)
        sentences[name] += sentences_touched(chunk, _holes(chunk, name)) if chunk else count
        documents[name].add(document_id)
        first_use.setdefault(name, chunk_id)
    worst = sorted(sentences, key=lambda name: (-sentences[name], name))[:TEMPLATES_SHOWN]
    examples = load_chunks({first_use[name] for name in worst})
    return [
        Damage(
            name, sentences[name], len(documents[name]), *_example(examples[first_use[name]], name)
        )
        for name in worst
    ]


def _example(chunk: ConvertedChunk, template: str) -> tuple[str, Sentence]:
    hole = _holes(chunk, template)[0]
    return markup_of(chunk, hole), sentence_at(chunk, hole.start, hole.end)


def _holes(chunk: ConvertedChunk, template: str) -> list[Loss]:
    return [loss for loss in chunk.losses if loss.kind == HOLE and loss.name == template]
