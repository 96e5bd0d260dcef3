"""Decide what each node of a chunk becomes."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from corpus import titles
from corpus.convert import dialect
from corpus.convert.edits import Edit, apply
from corpus.convert.result import Context
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.marks import SILENT, Atom, Atoms, finished
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates import names, pages, placement
from corpus.convert.wikitext.templates.calls import Call, Expand, UnknownTextError
from corpus.convert.wikitext.templates.extensions import tag_edits
from corpus.convert.wikitext.templates.functions import FUNCTIONS, TITLE_WORDS, Arguments
from corpus.convert.wikitext.templates.infoboxes import infobox, looks_like_infobox
from corpus.policy import RuleAction

DEEPEST = 40
# A chunk may read and write this many bytes in expanding its templates. The allowance is the
# chunk's own, not its page's, so that it converts alone as it does in its page.
BASE_ALLOWANCE = 500_000
ALLOWANCE_PER_BYTE = 20
_COST_OF_A_NODE = 20

TITLE = "#title"
"""The page's title among a chunk's lookups. No template can have this name."""

_PLAIN_HEAD = re.compile(rb"\{\{([^|{}<:]*+)[|}]")
_HOLDS_EXTENSION_TAG = re.compile(rb"<(?:ref|math|nowiki|poem|pre)\b")
_UNSET_PARAMETER = re.compile(rb"\{\{\{[^{}]*+\}\}\}")
_OPENS_BLOCK = (b"{|", b"*", b"#", b":", b";")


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
        self._allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * size
        self.is_exact = is_exact
        """Whether the edits will be an account, or only their result matters."""
        self._frame = _PAGE
        self._depth = 0

    def text(self, source: bytes) -> bytes:
        """Expand text that has no account of its own, such as a footnote."""
        self.is_exact = False
        nodes = tree.parse(source)
        return apply(source, self.edits(source, nodes, 0, len(source))) if nodes else source

    def edits(self, source: bytes, nodes: Sequence[tree.Node], start: int, end: int) -> list[Edit]:
        edits: list[Edit] = []
        lines = placement.Lines(source, nodes, start, end, is_whole=not self._depth)
        for node in nodes:
            if node.kind is tree.COMMENT:
                edits.append((*lines.comment_range(node, edits), "comment", b"", ""))
            elif self._depth > DEEPEST:
                edits.append(self._unknown(node, "#too deep", lines))
            elif node.kind is tree.TAG:
                edits += tag_edits(self, source, node)
            elif node.kind is tree.TEMPLATE:
                edits += self._template(source, node, lines)
            else:
                edits += self._parameter(source, node)
        return edits

    def deeper(self) -> Expand:
        """Return the way to expand, later, the parts of the node that is at hand now."""
        return partial(self._edits_in, self._frame)

    def _edits_in(
        self, frame: Frame, source: bytes, nodes: Sequence[tree.Node], start: int, end: int
    ) -> list[Edit]:
        outer, self._frame = self._frame, frame
        self._depth += 1
        try:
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

    def _template(self, source: bytes, node: tree.Node, lines: placement.Lines) -> list[Edit]:
        call = None
        if plain := _PLAIN_HEAD.match(source, node.start):
            head = plain[1]
        else:
            call = Call(source, node, self.deeper())
            head = call.trimmed(call.head)
        kind, name = names.name_of(head, self.settings)
        if kind == names.INVALID and not node.children and not self._depth:
            return []
        try:
            if kind == names.TEMPLATE and SILENT not in head:
                return self._named_template(source, node, name, lines)
            if kind == names.VARIABLE:
                return [(node.start, node.end, "magic_word", self._variable(name), name)]
            if kind == names.FUNCTION:
                call = call or Call(source, node, self.deeper())
                text = self._function(name, head, call)
                return self._replace(call, node, text, "parser_function", name)
        except UnknownTextError:
            pass
        return [self._unknown(node, name or "#unnamed", lines)]

    def _named_template(
        self, source: bytes, node: tree.Node, name: str, lines: placement.Lines
    ) -> list[Edit]:
        """Try a curator's rule, the wiki's own page, a built-in rule, and an infobox's shape."""
        without, rules = self.settings.without, self.settings.rules
        reading = rules.find(name)
        is_curated = reading is not None and reading.is_curated
        if not reading and rules.is_infobox(name):
            return self._infobox(source, node, name)
        if not is_curated and "templates" not in without and (page := self._look_up(name)):
            call = Call(source, node, self.deeper())
            try:
                text = self._include(name, page, call)
            except UnknownTextError:
                pass
            else:
                if text.startswith(_OPENS_BLOCK) and not lines.opens_line(node):
                    text = b"\n" + text
                return self._replace(call, node, text, "template", name)
        if reading is None:
            if lines.is_block(node) and looks_like_infobox(source, node.start, node.end):
                return self._infobox(source, node, name)
            raise UnknownTextError
        if reading.rule.action == RuleAction.IGNORE:
            return [(node.start, lines.end_of_dropped(node), "template", b"", name)]
        call = Call(source, node, self.deeper())
        if "templates" in without or (rendered := reading.render(call)) is None:
            raise UnknownTextError
        self._spend(len(rendered))
        if _HOLDS_EXTENSION_TAG.search(rendered):
            rendered = self._expanded_again(rendered)
        return self._replace(call, node, rendered, "template", name)

    def _infobox(self, source: bytes, node: tree.Node, name: str) -> list[Edit]:
        if "infoboxes" in self.settings.without:
            return [(node.start, node.end, "infobox", b"", name)]
        call = Call(source, node, self.deeper())
        captions = "captions" not in self.settings.without
        text = infobox(call, self.settings.rules, self.atoms, captions)
        return self._replace(call, node, text, "infobox", name)

    def _include(self, name: str, page: str, call: Call) -> bytes:
        if target := pages.redirect(page, self.settings):
            name, page = target, self._look_up(target) or ""
        if name in self._frame.including or not page or pages.redirect(page, self.settings):
            raise UnknownTextError
        self._spend(len(page) // 10)
        source, nodes = pages.included(page)
        self._spend(_COST_OF_A_NODE * (1 + len(nodes)))
        frame = Frame(call, (*self._frame.including, name))
        text = apply(source, self._edits_in(frame, source, nodes, 0, len(source)))
        self._spend(len(text))
        if not self._frame.call:
            text = _UNSET_PARAMETER.sub(lambda unset: self._hole(name), text)
        return pages.without_notice(text, self.settings)

    def _function(self, name: str, head: bytes, call: Call) -> bytes:
        if "templates" in self.settings.without and name not in ("defaultsort", "displaytitle"):
            raise UnknownTextError
        first, parts = names.first_argument(head), call.parts()
        text = FUNCTIONS[name](Arguments(first, call, parts, self.settings.language))
        self._spend(len(text) + _COST_OF_A_NODE * len(parts))
        return self._expanded_again(text) if name == "#tag" else text

    def _expanded_again(self, text: bytes) -> bytes:
        """Act on the extension tags that a rule or `#tag` has written."""
        tags = [node for node in tree.parse(text) if node.kind is tree.TAG]
        return apply(text, self._edits_in(self._frame, text, tags, 0, len(text)))

    def _replace(
        self, call: Call, node: tree.Node, text: bytes, kind: str, name: str
    ) -> list[Edit]:
        if self.is_exact and not self._frame.call:
            return call.edits(node, text, kind, name)
        return [(node.start, node.end, kind, text, name)]

    def _variable(self, name: str) -> bytes:
        if name not in TITLE_WORDS:
            return b"|" if name == "!" else b"="
        title = self.lookups[TITLE] = self._context.title
        if not title or "templates" in self.settings.without:
            raise UnknownTextError
        prefix, colon, rest = title.partition(":")
        if not colon or titles.namespace_key(prefix) not in self.settings.namespace_numbers:
            prefix, rest = "", title
        return TITLE_WORDS[name](prefix, rest).encode(errors="replace")

    def _look_up(self, name: str) -> str | None:
        if name not in self.lookups:
            self.lookups[name] = self._context.templates.get(name)
        return self.lookups[name]

    def _unknown(self, node: tree.Node, name: str, lines: placement.Lines) -> Edit:
        """Make a hole of a call in a sentence, and drop one that is a block by itself."""
        if self._frame.call:
            raise UnknownTextError
        if lines.is_block(node):
            return node.start, lines.end_of_dropped(node), "template", b"", name
        return node.start, node.end, "hole", self._hole(name), name

    def _hole(self, name: str) -> bytes:
        return self.atoms.add(Atom(mark=finished(dialect.hole(name))), SILENT)

    def _spend(self, cost: int) -> None:
        self._allowance -= cost
        if self._allowance < 0:
            raise UnknownTextError
