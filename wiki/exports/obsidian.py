"""A page's Markdown as Obsidian spells it. Nothing here needs Django."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, unquote

from wiki.slugs import IMAGE_PREFIX, slug_of_url

_PIECE = re.compile(
    r"""
      (?P<verbatim>
          ^[ >]*(?P<fence>```+|~~~+|\$\$)[^`\n]*\n (?s:.*?) ^[ >]*(?P=fence)
        | \\.
        | (?P<ticks>`+) [^\n]*? (?P=ticks)
        | \$ [^$\n]+ \$
        | <(?:span|!--) [^<>\n]* >
      )
    | (?P<image>!?) \[ (?P<label> (?: \\. | [^\[\]\\\n] | \[[^\[\]\n]*\] )*+ ) \]
      \( (?P<url> [^\s()]+ ) \)
    | (?P<obsidian_only> %(?=%) | =(?==) | (?<!\S)\#(?=[^\s\#]) )
    """,
    re.MULTILINE | re.VERBOSE,
)
_MARKUP = re.compile(r"[\\\[\]*_`<$|]")
_NOT_IN_A_HEADING_LINK = re.compile(r"[\[\]|#^\\]+")


@dataclass(frozen=True)
class Vault:
    note_of: Callable[[str], str | None]
    """Takes a slug, and gives the path of its note, without `.md`, if it has one."""
    file_of_image: Callable[[str], str | None]
    """Takes an image's `SOURCE/NAME`, and gives the path of its file, if it has one."""


def as_obsidian(body: str, own_path: str, vault: Vault) -> str:
    """Turn the site's links into wikilinks, and escape what only Obsidian takes for markup."""
    to_root = "../" * own_path.count("/")

    def rewrite(piece: re.Match[str]) -> str:
        if piece["verbatim"]:
            return piece[0]
        if piece["obsidian_only"]:
            return "\\" + piece[0]
        label, url = piece["label"], piece["url"]
        if url.startswith(IMAGE_PREFIX):
            file = vault.file_of_image(unquote(url.removeprefix(IMAGE_PREFIX)))
            return f"{piece['image']}[{label}]({to_root}{quote(file)})" if file else label
        label = _PIECE.sub(rewrite, label)
        if (slug := slug_of_url(url)) is None:
            return f"{piece['image']}[{label}]({url})"
        if (note := vault.note_of(slug)) is None:
            return label
        heading = _heading(url)
        # A wikilink's label is shown as it stands, so one with markup needs a Markdown link.
        if _MARKUP.search(label) or not label:
            return f"[{label}]({to_root}{quote(f'{note}.md{heading}', safe='/#')})"
        bar = "\\|" if _is_in_table(piece) else "|"
        return f"[[{note}{heading}{bar}{label}]]"

    return _PIECE.sub(rewrite, body)


def _heading(url: str) -> str:
    fragment = unquote(url.partition("#")[2])
    if not fragment or re.fullmatch(r"passage-\d+", fragment):
        return ""
    return "#" + _NOT_IN_A_HEADING_LINK.sub(" ", fragment).strip()


def _is_in_table(piece: re.Match[str]) -> bool:
    line_start = piece.string.rfind("\n", 0, piece.start()) + 1
    return piece.string[line_start : min(piece.start(), line_start + 40)].lstrip("> ")[:1] == "|"
