"""The dialect's additions to CommonMark, as parser rules."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererProtocol
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from wiki.rendering.references import place_footnotes

_PASSAGE = re.compile(r"<!-- passage (\d{1,9}) -->")
_TAG = re.compile(
    r'</?(?:sup|sub|mark|u|small|kbd|ins)>|<br ?/?>|<span class="hole" title="[^"<>]*">…</span>'
    r"|<!---->"  # Converters put this between emphasis and a letter that would keep it open.
)
_CALLOUT = re.compile(r"\[!([\w-]+)\]([-+]?)[ \t]*(.*)\n?")
_RUN = re.compile(r"\*+|~~+")
_FIRST_CJK = "\u2e80"
_TASKS = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


def make_parser(renderer: Callable[[MarkdownIt], RendererProtocol]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 60})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False)
    # Without blank lines, an unclosed `$$` cannot swallow the passages after it.
    strictly = {"allow_labels": False, "allow_space": False, "allow_blank_lines": False}
    parser.use(dollarmath_plugin, double_inline=True, **strictly)
    parser.inline.ruler.before("strikethrough", "unspaced_emphasis", _unspaced_emphasis)
    parser.block.ruler.before("table", "passage", _passage, {"alt": ["paragraph", "blockquote"]})
    parser.inline.ruler.before("html_inline", "dialect_tag", _dialect_tag)
    parser.core.ruler.after("block", "callouts", _callouts)
    parser.core.ruler.after("block", "tasks", _tasks)
    parser.core.ruler.push("passages", _close_passages)
    parser.core.ruler.push("references", place_footnotes)
    # Last, because the plugins put their own rules on the renderer that they find.
    parser.renderer = renderer(parser)
    return parser


def _passage(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    found = _PASSAGE.fullmatch(state.src, state.bMarks[line], state.eMarks[line])
    if not found or (state.level and not silent):
        return False
    if not silent:
        state.push("passage_open", "div", 0).meta["ordinal"] = int(found[1])
        state.line = line + 1
    return True


def _close_passages(state: StateCore) -> None:
    """End each passage at the next, or at the footnotes, so that a link can light up all of it."""
    tokens, is_open = [], False
    for token in state.tokens:
        if token.type in ("passage_open", "footnote_block_open"):
            if is_open:
                tokens.append(Token("passage_close", "div", -1))
            is_open = token.type == "passage_open"
        tokens.append(token)
    state.tokens = [*tokens, Token("passage_close", "div", -1)] if is_open else tokens


def _dialect_tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _unspaced_emphasis(state: StateInline, silent: bool) -> bool:
    """Let `**重要。**次` close. CommonMark wants a space there, which CJK text does not have."""
    run = _RUN.match(state.src, state.pos, state.posMax)
    if silent or not run:
        return False
    before = state.src[run.start() - 1 : run.start()] or " "
    after = state.src[run.end() : run.end() + 1] or " "
    if max(before, after) < _FIRST_CJK:
        return False
    known = len(state.delimiters)
    (emphasis if run[0][0] == "*" else strikethrough).tokenize(state, silent)
    for delimiter in state.delimiters[known:]:
        delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _callouts(state: StateCore) -> None:
    """Turn a quote that opens with `[!kind] Title` into a box with that title."""
    tokens: list[Token] = []
    quotes: list[Token] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            opening = quotes.pop()
            token.tag = opening.tag
        elif token.type == "paragraph_close" and not tokens[-1].content:
            # The paragraph held only a box's title.
            del tokens[-2:]
            continue
        elif _opens_quote(tokens) and (found := _CALLOUT.match(token.content)):
            token.content = token.content[found.end() :]
            tokens[-1:-1] = _make_callout(quotes[-1], *found.groups())
        tokens.append(token)
    state.tokens = tokens


def _opens_quote(tokens: list[Token]) -> bool:
    return [token.type for token in tokens[-2:]] == ["blockquote_open", "paragraph_open"]


def _make_callout(quote: Token, kind: str, fold: str, title: str) -> list[Token]:
    """Change the quote into a box, and return the tokens of its title."""
    kind = kind.lower()
    if kind in ("infobox", "figure"):
        quote.tag, quote.attrs = "aside", {"class": kind}
    else:
        quote.tag = "details" if fold else "div"
        quote.attrs = {"class": "callout", "data-kind": kind}
        if fold == "+":
            quote.attrSet("open", "")
        title = title or kind.capitalize()
    if not title:
        return []
    tag = "summary" if quote.tag == "details" else "div"
    return [
        Token("title_open", tag, 1, attrs={"class": "box-title"}),
        Token("inline", "", 0, content=title, children=[]),
        Token("title_close", tag, -1),
    ]


def _tasks(state: StateCore) -> None:
    for item, text in zip(state.tokens, state.tokens[2:], strict=False):
        if item.type == "list_item_open" and text.type == "inline" and text.content[:4] in _TASKS:
            item.attrSet("class", "task")
            text.content = _TASKS[text.content[:4]] + text.content[4:]
