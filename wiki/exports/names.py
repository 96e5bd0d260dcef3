"""File names for pages that every file system, and Obsidian, keeps apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from corpus.hashing import sha256
from wiki.slugs import split_slug

# What Windows or a URL cannot hold, and what ends or splits an Obsidian link.
_UNSAFE = re.compile(r'[<>:"\\|?*#^\[\]%~\x00-\x1f\x7f]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_NOTE_EXTENSION = re.compile(r"(?i)(?<=[^/])\.md$")
_SEGMENT_BYTES = 120
_DEPTH = 6


def file_names(slugs: Iterable[str]) -> dict[str, str]:
    """Give each slug a relative path, to which the caller adds an extension.

    A path is the page's own name where it can be. Those that would collide on a file system
    that ignores case all get a hash of their slug, so no page depends on coming first.
    """
    plain = {slug: _plain_name(slug) for slug in slugs}
    uses = Counter(_as_compared(name) for name in plain.values())
    return {
        slug: name if uses[_as_compared(name)] == 1 else f"{name}~{sha256(slug)[:8]}"
        for slug, name in plain.items()
    }


def image_name(source_name: str, name: str) -> str:
    """Return an image's relative path. The hash keeps apart names that differ only in case."""
    stem, _, extension = name.rpartition("/")[2].rpartition(".")
    digest = sha256(f"{source_name}/{name}")[:8]
    return f"images/{_segment(source_name)}/{_segment(stem)}~{digest}.{_segment(extension)}"


def _plain_name(slug: str) -> str:
    kind, source_name, name = split_slug(slug)
    parts = _NOTE_EXTENSION.sub("", name).split("/", _DEPTH) if name else []
    # A folder named `a.md` or `a.html` would stand in the way of the page `a`.
    folders = [part.replace(".", "-") for part in parts[:-1]]
    return "/".join(map(_segment, filter(None, [kind, source_name]))) + "".join(
        f"/{_segment(part)}" for part in folders + parts[-1:]
    )


def _segment(text: str) -> str:
    text = _UNSAFE.sub("-", text).replace("/", "-")
    text = text.encode()[:_SEGMENT_BYTES].decode(errors="ignore").strip(" .")
    return _DEVICE.sub(r"\1-", text, count=1) if _DEVICE.match(text) else text or "-"


def _as_compared(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
