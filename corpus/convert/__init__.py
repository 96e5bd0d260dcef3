"""Raw text to prose, Markdown and an account of the difference. Nothing here needs Django."""

from dataclasses import dataclass

from corpus.convert import markdown, plain, v1, wikitext
from corpus.convert.result import Context, ConvertedChunk
from corpus.errors import ConversionError
from corpus.policy import DEFAULT_POLICY, Policy
from corpus.records import Format

MAX_DOCUMENT_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class LossEvent:
    """One difference between raw text and prose, as `to_base` reports it."""

    converter: str
    stage: str
    kind: str
    mode: str
    size: int
    """Bytes before less bytes after."""
    dropped: str = ""


def to_base(
    raw: str, *, policy: Policy = DEFAULT_POLICY, loss_collector: list[LossEvent] | None = None
) -> str:
    """Convert wikitext to prose, appending what was lost to `loss_collector` if there is one."""
    prose, tallies = v1.convert(raw)
    if loss_collector is not None:
        loss_collector.extend(LossEvent(policy.converter, *tally) for tally in tallies)
    return prose


def convert_chunks(
    raw: str, text_format: Format, policy: Policy, context: Context
) -> list[ConvertedChunk]:
    """Cut a document into chunks that concatenate to it, and convert each."""
    if len(raw.encode()) > MAX_DOCUMENT_BYTES:
        raise ConversionError(f"It is larger than {MAX_DOCUMENT_BYTES // 1_000_000} MB.")
    if text_format == Format.WIKITEXT:
        return wikitext.convert(raw, policy, context)
    if text_format == Format.MARKDOWN:
        return markdown.convert(raw, policy, context)
    return plain.convert(raw, policy, context)
