"""Telling encodings apart where that is certain, and asking where it is not."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator

from corpus.errors import InputError

ASK_FOR_ENCODING = "name its encoding with --encoding, such as gb18030, shift_jis or cp1252"

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DECLARED = re.compile(rb"\s*<\?xml[^>]*\sencoding=[\"']([\w.-]+)")
_ISO_2022 = re.compile(rb"\x1b\$[@B()]")
_CONTROLS = bytes(range(9)) + bytes(range(14, 27))
_BEYOND_GB2312 = re.compile(rb"[\x80-\xa0\xe0-\xff]")
_MARK_BAD_BYTES = "sourcefold-mark"
_SAMPLE_BYTES = 1 << 16


def checked_encoding(name: str) -> str:
    if not (codec := _codec(name)):
        raise InputError(f"There is no encoding called {name!r}.")
    return codec


def marked_encoding(head: bytes) -> str:
    """Return the encoding that a byte-order mark names, or "" if there is none."""
    return next((name for mark, name in _MARKS if head.startswith(mark)), "")


def encoding_of(head: bytes, fallback: str) -> str:
    """Choose by the evidence in a file's first bytes; `fallback` is the user's `--encoding`.

    UTF-8 goes before the fallback, since folders mix the two and other encodings are very seldom
    valid UTF-8, while UTF-8 often passes for them.
    """
    if certain := marked_encoding(head) or _unmarked_utf16(head[:_SAMPLE_BYTES]):
        return certain
    if not head.isascii() and _is_utf8(head) and not _passes_for_utf8(head):
        return "utf-8"
    if fallback.startswith("utf-") and head.isascii() and not is_binary(head):
        return "utf-8"
    declared = _DECLARED.match(head)
    if not fallback and declared and not declared[1].lower().startswith(b"utf"):
        fallback = _codec(declared[1].decode())
    return fallback or "utf-8"


def decode_note(content: bytes, fallback: str) -> str:
    """Return a file's text as a clean copy would have it, or raise `ValueError` with a sentence."""
    encoding = encoding_of(content, fallback)
    # Any bytes at all decode as some encodings, so it is the result that must look like text.
    if is_binary(b"".join(as_utf8([content[:_SAMPLE_BYTES]], encoding))):
        raise ValueError(f"It is not {encoding.upper()} text; if it is text, {ASK_FOR_ENCODING}.")
    if doubt := doubt_about(content, encoding, fallback):
        raise ValueError(f"It {doubt}.")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            f"It is not {encoding.upper()} at byte {error.start:,}; {ASK_FOR_ENCODING}."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def doubt_about(content: bytes, encoding: str, fallback: str) -> str:
    """Say why bytes that may decode as UTF-8 could be misread so, in words that follow "It"."""
    if encoding != "utf-8":
        return ""
    if _ISO_2022.search(content):
        return f"is not UTF-8; {ASK_FOR_ENCODING}"
    if not fallback and _passes_for_utf8(content):
        return "could be UTF-8 or GBK; say which with --encoding"
    return ""


def as_utf8(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Recode a stream. Bad bytes stay bad, so that only the entry which holds them fails."""
    if encoding == "utf-8":
        yield from blocks
        return
    decoder = codecs.getincrementaldecoder(encoding)(_MARK_BAD_BYTES)
    for block in blocks:
        yield decoder.decode(block).encode(errors="surrogatepass")
    yield decoder.decode(b"", final=True).encode(errors="surrogatepass")


def is_binary(content: bytes) -> bool:
    """Whether more than a stray few of the first bytes are control codes that no text uses."""
    sample = content[:_SAMPLE_BYTES]
    return len(sample) - len(sample.translate(None, _CONTROLS)) > 1 + len(sample) // 50


def _codec(name: str) -> str:
    """Return Python's name for an encoding of files, or "" if there is none."""
    try:
        codec = codecs.lookup(name).name
        b"a".decode(codec, _MARK_BAD_BYTES)
    except (LookupError, ValueError):
        return ""
    # A byte-order mark is found before the user's choice matters, so these cannot count on one.
    return {"utf-16": "utf-16-le", "utf-32": "utf-32-le", "utf-8-sig": "utf-8"}.get(codec, codec)


def _passes_for_utf8(content: bytes) -> bool:
    """A few words of GBK can be valid UTF-8: 学习 reads as `ѧϰ`, a jumble of alphabets."""
    if content.isascii() or _BEYOND_GB2312.search(content):
        return False
    for word in re.findall(r"[^\x00-\xbf]{2,}", content.decode(errors="ignore")):
        if (
            len({unicodedata.name(letter, "").partition(" ")[0] for letter in word} - {"COMBINING"})
            > 1
        ):
            return True
    return False


def _is_utf8(head: bytes) -> bool:
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(head).isascii()
    except UnicodeDecodeError:
        return False


def _unmarked_utf16(sample: bytes) -> str:
    """Spaces, line ends and markup put zeros on one side of UTF-16's pairs, in any script."""
    if b"\0" not in sample or b"\0\0\0" in sample:
        return ""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(1, len(sample) // 50, 4 * min(even, odd)):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udc80", error.end


codecs.register_error(_MARK_BAD_BYTES, _mark_bad_bytes)
