"""Decide what each node of a chunk becomes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from corpus import titles
from corpus.convert import dialect
from corpus.convert.edits import Edit, apply
from corpus.convert.result import Context
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.marks import GAP, SILENT, Atom, Atoms, finished
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates import names, pages
from corpus.convert.wikitext.templates.calls import Call, Expand, UnknownTextError
from corpus.convert.wikitext.templates.extensions import tag_edits
from corpus.convert.wikitext.templates.functions import FUNCTIONS, TEXTLESS, TITLE_WORDS, Arguments
from corpus.convert.wikitext.templates.infoboxes import infobox, looks_like_infobox
from corpus.convert.wikitext.templates.placement import Lines
from corpus.convert.wikitext.templates.rulebook import Reading
from corpus.policy import RuleAction

DEEPEST = 40
# A chunk may read and write this many bytes in expanding its templates. The allowance is the
# chunk's own, not its page's, so that it converts alone as it does in its page.
BASE_ALLOWANCE = 200_000
ALLOWANCE_PER_BYTE = 200
LARGEST_ALLOWANCE = 50_000_000
LONGEST_EXPANSION = 2_000_000
_COST_OF_A_NODE = 20

TITLE = "#title"
"""The page's title among a chunk's lookups. No template can have this name."""

_PLAIN_HEAD = re.compile(rb"\{\{([^|{}<:]*+)[|}]")
_HOLDS_EXTENSION_TAG = re.compile(rb"<(?:ref|math|nowiki|poem|pre)\b")
_UNSET_PARAMETER = re.compile(rb"\{\{\{[^{}]*+\}\}\}")
_OPENS_BLOCK = (b"{|", b"*", b"# ", b": ", b"; ")


class Frame(NamedTuple):
    """Where text is being expanded: in the page, or in a template that `call` includes."""

    call: Call | None = None
    including: tuple[str, ...] = ()


_PAGE = Frame()


class Expander:
    """Expands one chunk, and remembers what that needed from outside it."""

    def __init__(self, settings: Settings, context: Context, size: int, is_exact: bool) -> None:
        self.settings = settings
        self.atoms = Atoms()
        self.lookups: dict[str, str | None] = {}
        self._context = context
        self._is_exact = is_exact
        """Whether the edits will be an account, or only their result matters."""
        self._allowance = BASE_ALLOWANCE + min(ALLOWANCE_PER_BYTE * size, LARGEST_ALLOWANCE)
        self._frame = _PAGE
        self._depth = 0

    def edits(self, source: bytes, nodes: Sequence[tree.Node], start: int, end: int) -> list[Edit]:
        lines = Lines(source, nodes, start, end, not self._depth, self.atoms)
        edits = lines.edits
        for node in nodes:
            if node.kind is tree.COMMENT:
                edits.append((*lines.comment_range(node), "comment", b"", ""))
            elif self._depth > DEEPEST:
                edits += self._unknown(node, "#too deep", lines)
            elif node.kind is tree.TAG:
                edits += tag_edits(self, source, node)
            elif node.kind is tree.TEMPLATE:
                edits += self._braces(source, node, lines)
            else:
                edits += self._parameter(source, node)
        return edits

    def footnote(self, source: bytes) -> bytes:
        """Expand a reference's text. It has no account of its own, and is expanded last."""
        self._is_exact = False
        nodes = tree.parse(source)
        return apply(source, self.edits(source, nodes, 0, len(source))) if nodes else source

    def deeper(self) -> Expand:
        """Return the way to expand, later, the parts of the node that is at hand now."""
        return partial(self._edits_in, self._frame)

    def _edits_in(
        self, frame: Frame, source: bytes, nodes: Sequence[tree.Node], start: int, end: int
    ) -> list[Edit]:
        outer, self._frame = self._frame, frame
        self._depth += 1
        try:
            if frame.call:
                self._spend(_COST_OF_A_NODE * len(nodes) + (end - start) // 8)
            return self.edits(source, nodes, start, end)
        finally:
            self._frame = outer
            self._depth -= 1

    def _parameter(self, source: bytes, node: tree.Node) -> list[Edit]:
        parameter, call = Call(source, node, self.deeper()), self._frame.call
        value = call.value(parameter.trimmed(parameter.head)) if call else None
        if value is None and (defaults := parameter.parts()):
            value = parameter.text(defaults[0])
        if value is None:
            return []
        if call:
            self._spend(len(value))
        return self._replace(parameter, node, value, "template", "")

    def _braces(self, source: bytes, node: tree.Node, lines: Lines) -> list[Edit]:
        if plain := _PLAIN_HEAD.match(source, node.start):
            call, head = None, plain[1]
        else:
            call = Call(source, node, self.deeper())
            head = call.trimmed(call.head)
        kind, name = names.name_of(head, self.settings)
        if kind == names.INVALID and not node.children:
            return []
        try:
            if kind == names.TEMPLATE:
                return self._template(source, node, name, lines)
            if kind == names.VARIABLE:
                return [(node.start, node.end, "magic_word", self._variable(name), name)]
            if kind == names.FUNCTION:
                call = call or Call(source, node, self.deeper())
                text = _placed(self._function(name, head, call), node, lines)
                return self._replace(call, node, text, "parser_function", name)
        except UnknownTextError:
            pass
        return self._unknown(node, name, lines)

    def _template(self, source: bytes, node: tree.Node, name: str, lines: Lines) -> list[Edit]:
        """Try a curator's rule, an infobox's name, the wiki's own page, a rule, and its shape."""
        reading = self.settings.rules.find(name)
        if reading and reading.is_curated:
            return self._by_rule(source, node, name, reading, lines)
        if self.settings.rules.is_infobox(name):
            return self._infobox(source, node, name)
        page = None if "templates" in self.settings.without else self._look_up(name)
        if page is not None:
            with suppress(UnknownTextError):
                call = Call(source, node, self.deeper())
                text = _placed(self._include(name, page, call), node, lines)
                return self._replace(call, node, text, "template", name)
        if reading:
            try:
                return self._by_rule(source, node, name, reading, lines)
            except UnknownTextError:
                if not reading.wildcard:
                    raise
        if not self._depth and lines.is_block(node) and looks_like_infobox(source, node):
            return self._infobox(source, node, name)
        return self._unknown(node, name, lines)

    def _by_rule(
        self, source: bytes, node: tree.Node, name: str, reading: Reading, lines: Lines
    ) -> list[Edit]:
        if reading.rule.action == RuleAction.IGNORE:
            return lines.dropping(node, "template", b"", name)
        if "templates" in self.settings.without:
            raise UnknownTextError
        call = Call(source, node, self.deeper())
        call.is_traced = self._is_exact
        if (text := reading.render(call)) is None:
            raise UnknownTextError
        if not text:
            return lines.dropping(node, "template", b"", name)
        self._spend(len(text))
        if text[:1].isdigit() and source[node.start - 1 : node.start].isdigit():
            text = b" " + text  # 5{{frac|1|2}} is not 51⁄2.
        if _HOLDS_EXTENSION_TAG.search(text):
            text = self._with_tags_expanded(text)
        return self._replace(call, node, text, "template", name)

    def _infobox(self, source: bytes, node: tree.Node, name: str) -> list[Edit]:
        if "infoboxes" in self.settings.without:
            return [(node.start, node.end, "infobox", b"", name)]
        call = Call(source, node, self.deeper())
        return self._replace(call, node, infobox(call, self.settings, self.atoms), "infobox", name)

    def _include(self, name: str, page: str, call: Call) -> bytes:
        included = pages.included(page, self.settings)
        if included.redirect:
            name = included.redirect
            if (target := self._look_up(name)) is not None:
                included = pages.included(target, self.settings)
        if included.redirect or name in self._frame.including:
            raise UnknownTextError
        source, frame = included.source, Frame(call, (*self._frame.including, name))
        text = apply(source, self._edits_in(frame, source, included.nodes, 0, len(source)))
        self._spend(len(text))
        text = pages.without_notice(text, self.settings)
        if pages.shows_gap(text) or len(text) > LONGEST_EXPANSION:
            raise UnknownTextError
        return text if self._frame.call else _UNSET_PARAMETER.sub(lambda _: self._hole(name), text)

    def _function(self, name: str, head: bytes, call: Call) -> bytes:
        if name in TEXTLESS:
            return b""
        if "templates" in self.settings.without:
            raise UnknownTextError
        parts = call.parts()
        text = FUNCTIONS[name](Arguments(names.first_argument(head), call, parts, self.settings))
        self._spend(len(text) + len(parts))
        return self._with_tags_expanded(text) if name == "#tag" else text

    def _variable(self, name: str) -> bytes:
        if name not in TITLE_WORDS:
            return name.encode().replace(b"!", b"|")
        title = self.lookups[TITLE] = self._context.title
        if not title or "templates" in self.settings.without:
            raise UnknownTextError
        prefix, colon, rest = title.partition(":")
        if not colon or titles.namespace_key(prefix) not in self.settings.namespace_numbers:
            prefix, rest = "", title
        return TITLE_WORDS[name](prefix, rest).encode(errors="replace")

    def _with_tags_expanded(self, text: bytes) -> bytes:
        """Act on the extension tags that a rule or `#tag` has written."""
        tags = [node for node in tree.parse(text) if node.kind is tree.TAG]
        return apply(text, self._edits_in(self._frame, text, tags, 0, len(text)))

    def _look_up(self, name: str) -> str | None:
        if name not in self.lookups:
            self.lookups[name] = self._context.templates.get(name)
        return self.lookups[name]

    def _replace(
        self, call: Call, node: tree.Node, text: bytes, kind: str, name: str
    ) -> list[Edit]:
        if self._is_exact and not self._frame.call:
            return call.edits(node, text, kind, name)
        return [(node.start, node.end, kind, text, name)]

    def _unknown(self, node: tree.Node, name: str, lines: Lines) -> list[Edit]:
        """Make a hole of a call in a sentence, and drop one that is a block by itself."""
        if self._frame.call:
            return [(node.start, node.end, "hole", GAP, name)]
        if lines.is_block(node):
            return lines.dropping(node, "template", b"", name)
        return lines.dropping(node, "hole", self._hole(name), name)

    def _hole(self, name: str) -> bytes:
        return self.atoms.add(Atom(mark=finished(dialect.hole(name))), SILENT)

    def _spend(self, cost: int) -> None:
        self._allowance -= cost
        if self._allowance < 0:
            raise UnknownTextError


def _placed(text: bytes, node: tree.Node, lines: Lines) -> bytes:
    """As in MediaWiki, a result that opens a table or a list starts a line."""
    return b"\n" + text if text.startswith(_OPENS_BLOCK) and not lines.opens_line(node) else text
