"""Plain text: the prose is the text, less the whitespace around it."""

from corpus.convert import dialect
from corpus.convert.account import context_hash
from corpus.convert.result import Context, ConvertedChunk, Loss, Mode
from corpus.policy import Policy
from corpus.records import Format


def convert(raw: str, policy: Policy, context: Context) -> list[ConvertedChunk]:
    prose, size = raw.strip(), len(raw.encode())
    start = size - len(raw.lstrip().encode())
    margins = (0, start), (start + len(prose.encode()), size)
    losses = (Loss(a, z, "whitespace_run", Mode.NORMALIZE) for a, z in margins if a < z)
    chunk = ConvertedChunk(
        raw=raw,
        offset=0,
        headings=(),
        prose=prose,
        markdown=dialect.escape(prose),
        losses=tuple(losses),
        context_hash=context_hash(Format.PLAIN, {}),
    )
    return [chunk]
