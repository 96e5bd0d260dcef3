"""Putting the footnotes where a wiki article had its list of references.

That list was a tag or a template, so conversion leaves its heading with nothing below it.
"""

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_HEADINGS = frozenset(
    {
        *("references", "notes", "footnotes", "citations", "notes and references"),
        *("einzelnachweise", "références", "notes et références", "referencias", "referências"),
        *("note", "przypisy", "примечания", "примітки", "παραπομπές", "kaynakça", "chú thích"),
        *("脚注", "出典", "注釈", "각주", "注释", "註釋", "註記"),
        *("参考文献", "參考文獻", "参考资料", "參考資料"),
        *("مراجع", "المراجع", "منابع", "הערות שוליים", "सन्दर्भ", "อ้างอิง"),
    }
)


def place_footnotes(state: StateCore) -> None:
    """Move the footnotes below the last empty section that is named for them, if there is one."""
    tokens = state.tokens
    start = next((n for n, token in enumerate(tokens) if token.type == "footnote_block_open"), 0)
    for place in reversed(range(start)):
        if _opens_empty_references(tokens, place):
            below = place + 3
            state.tokens = tokens[:below] + tokens[start:] + tokens[below:start]
            return


def _opens_empty_references(tokens: list[Token], place: int) -> bool:
    if tokens[place].type != "heading_open" or tokens[place + 1].content.lower() not in _HEADINGS:
        return False
    following = next(token for token in tokens[place + 3 :] if not token.type.startswith("passage"))
    return following.type in ("heading_open", "footnote_block_open")
