"""Tokens as HTML. markdown-it calls the method that has a token's type for its name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote, unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from wiki.rendering.anchors import anchor
from wiki.rendering.code import highlight
from wiki.rendering.formulas import mathml
from wiki.slugs import IMAGE_PREFIX, PAGE_PREFIX, slug_of_url

Tokens = Sequence[Token]


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a body cannot know by itself."""

    missing: Collection[str]
    paths: Mapping[str, str]
    notices: Mapping[int, str]


class HtmlRenderer(RendererHTML):
    def passage_open(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        ordinal = tokens[at].meta["ordinal"]
        if notice := env["surroundings"].notices.get(ordinal):
            return (
                f'<div class="passage held" id="passage-{ordinal}">'
                f'<p class="notice" role="note" lang="en" dir="ltr">{escape(notice)}</p>\n'
            )
        return f'<div class="passage" id="passage-{ordinal}">\n'

    def link_open(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        link = tokens[at]
        address, _, fragment = str(link.attrs["href"]).partition("#")
        if address and not address.startswith((PAGE_PREFIX, IMAGE_PREFIX)):
            link.attrs |= {"class": "external", "rel": "nofollow noreferrer"}
        elif slug_of_url(address) in env["surroundings"].missing:
            link.attrs |= {"href": address, "class": "missing", "title": "Not in this corpus"}
        elif fragment:
            link.attrs["href"] = f"{address}#{quote(anchor(unquote(fragment)))}"
        return self.renderToken(tokens, at, options, env)

    def image(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        """Show a stored image. Any other stays a link, so that no other host learns of a visit."""
        address = escape(str(tokens[at].attrs["src"]))
        alt = escape(self.renderInlineAsText(tokens[at].children, options, env))
        if address.startswith(IMAGE_PREFIX):
            return f'<img src="{address}" alt="{alt}" loading="lazy">'
        label = alt or "An image that is not stored"
        is_linked = at > 0 and tokens[at - 1].type == "link_open"
        if is_linked or not address.startswith(("http://", "https://")):
            return f'<span class="unloaded">{label}</span>'
        return f'<a class="unloaded" href="{address}" rel="nofollow noreferrer">{label}</a>'

    def code_inline(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        code = f"<code>{escape(tokens[at].content)}</code>"
        address = env["surroundings"].paths.get(tokens[at].content)
        return f'<a href="{escape(address)}">{code}</a>' if address else code

    def fence(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        language = tokens[at].info.strip().partition(" ")[0]
        return f"<pre><code>{highlight(tokens[at].content, language)}</code></pre>\n"

    def math_inline(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return mathml(tokens[at].content, "inline")

    def math_block(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return f'<span class="formula">{mathml(tokens[at].content, "block")}</span>'

    math_inline_double = math_block

    def table_open(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return '<div class="scroller"><table>\n'

    def table_close(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>\n"

    def td_open(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        """Align by class, since the Content-Security-Policy forbids `style`."""
        side = str(tokens[at].attrs.get("style", "")).removeprefix("text-align:")
        return f'<{tokens[at].tag} class="{side}">' if side else f"<{tokens[at].tag}>"

    th_open = td_open

    def footnote_ref(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        number, use = tokens[at].meta["id"] + 1, tokens[at].meta["subId"] + 1
        link = f'<a href="#note:{number}" id="use:{number}:{use}" role="doc-noteref">'
        return f'<sup class="ref">{link}[{number}]</a></sup>'

    def footnote_block_open(
        self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType
    ) -> str:
        return '<section class="footnotes" role="doc-endnotes" aria-label="Footnotes"><ol>\n'

    def footnote_block_close(
        self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType
    ) -> str:
        return "</ol></section>\n"

    def footnote_open(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return f'<li id="note:{tokens[at].meta["id"] + 1}">'

    def footnote_close(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        return "</li>\n"

    def footnote_anchor(self, tokens: Tokens, at: int, options: OptionsDict, env: EnvType) -> str:
        number, use = tokens[at].meta["id"] + 1, tokens[at].meta["subId"] + 1
        label = f"Back to use {use} of note {number}"
        return f' <a href="#use:{number}:{use}" role="doc-backlink" aria-label="{label}">↑</a>'
