"""One note: a Markdown, wikitext or plain file."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from corpus.frontmatter import read_front_matter
from corpus.readers.encoding import decode_note
from corpus.readers.inputs import Input
from corpus.readers.limits import MAX_ENTRY_BYTES, too_large
from corpus.readers.stream import Stream, read_up_to
from corpus.records import MAX_DOCUMENT_BYTES, Failure, Format, Record, Site, SourceKind
from corpus.titles import redirect_target

FORMATS = {
    ".md": Format.MARKDOWN,
    ".markdown": Format.MARKDOWN,
    ".wiki": Format.WIKITEXT,
    ".mediawiki": Format.WIKITEXT,
    ".txt": Format.PLAIN,
}
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*")


def text_record(name: str, text: str, text_format: Format, title: str = "") -> Record | Failure:
    """Make the record of a note or JSON line. A title in its front matter goes before `title`."""
    if len(text.encode()) > MAX_DOCUMENT_BYTES:
        return Failure(name, too_large(), name)
    front = read_front_matter(text)
    language = (front.text("lang") or front.text("language")).lower().replace("_", "-")
    return Record(
        external_id=name,
        name=name,
        title=front.text("title") or title,
        text=text,
        format=text_format,
        language=language if _LANGUAGE_CODE.fullmatch(language) else "",
        redirect=redirect_target(text) if text_format == Format.WIKITEXT else "",
        aliases=front.aliases,
        hidden=front.hidden,
        metadata=front.fields,
    )


def read_note(file: Path, name: str, encoding: str) -> Record | Failure:
    try:
        content = file.read_bytes() if file.stat().st_size <= MAX_ENTRY_BYTES else None
    except OSError as error:
        return Failure(name, f"It cannot be read: {error.strerror}.", name)
    return _note(content, name, FORMATS.get(file.suffix.lower(), Format.PLAIN), encoding)


def read_single_note(stream: Stream, text_format: Format, encoding: str) -> Input:
    name = composed(stream.name.name)

    def items() -> Iterator[Record | Failure]:
        yield _note(read_up_to(stream.plain, MAX_ENTRY_BYTES), name, text_format, encoding)

    site = Site(SourceKind.FOLDER, PurePosixPath(name).stem, stream.location)
    return Input(site, items(), stream.share_read)


def composed(file_name: str) -> str:
    """Spell a file's name as links do: macOS stores `é` as two characters.

    Bytes of the name that are not UTF-8 are written as `\\xe9`, so that it can be stored.
    """
    readable = file_name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", readable)


def _note(content: bytes | None, name: str, text_format: Format, encoding: str) -> Record | Failure:
    if content is None:
        return Failure(name, too_large(), name)
    try:
        return text_record(
            name, decode_note(content, encoding), text_format, PurePosixPath(name).stem
        )
    except ValueError as error:
        return Failure(name, str(error), name)
