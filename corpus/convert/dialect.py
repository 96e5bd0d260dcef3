"""The pieces of Markdown that converters write; `docs/architecture.md` describes the dialect."""

import html
import re
from urllib.parse import quote

from corpus.convert.result import LinkKind

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|$~]|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^ *(?:\d{1,9}(?=[.)](?:\s|$))|(?=[-+#=:]))", re.MULTILINE)


def escape_inline(text: str) -> str:
    """Escape text that stands inside a line, so that `2*3*4` is not emphasis."""
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def escape(text: str) -> str:
    """Escape whole lines, so that none of them opens a list, heading or rule either."""
    return _BLOCK_MARKUP.sub(r"\g<0>\\", escape_inline(text))


def destination(kind: LinkKind, target: str, heading: str = "") -> str:
    """Address a link as written. Projection replaces this with the address of a page."""
    return f"{kind}:{quote(target)}" + (f"#{quote(heading)}" if heading else "")


def hole(template: str) -> str:
    """Mark the place of a template whose text is not known."""
    name = html.escape(template).replace("|", "&#124;")
    return f'<span class="hole" title="{name}">…</span>'
