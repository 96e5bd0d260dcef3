"""Extension tags: references, code, formulas, galleries and the rest."""

import re
from typing import TYPE_CHECKING

from corpus.convert import dialect
from corpus.convert.edits import Edit
from corpus.convert.wikitext import elements, tree
from corpus.convert.wikitext.entities import unescape
from corpus.convert.wikitext.layout.spans import code_span
from corpus.convert.wikitext.marks import SILENT, Atom, Note, event, finished, readable
from corpus.convert.wikitext.templates.calls import Parts

if TYPE_CHECKING:
    from corpus.convert.wikitext.templates.expansion import Expander

_GALLERY_CAPTION = re.compile(rb"^[^|\n]++\|([^\n]+)", re.MULTILINE)
_GALLERY_TITLE = re.compile(rb'\scaption\s*+=\s*+"([^"{}\n]++)"')
_VERSE = re.compile(rb"^[ :]*+([^\n]*)", re.MULTILINE)
_NOWIKI = re.compile(rb"</?nowiki>", re.IGNORECASE)


def tag_edits(expander: "Expander", source: bytes, node: tree.Node) -> list[Edit]:
    start, end, _, _, name, (first, last) = node
    attributes, content = source[start + 1 + len(name) : first - 1], source[first:last]
    if name == b"ref":
        kind = "self_closing_ref_tag" if first == end else "ref_tag"
        note = Note(attributes.removesuffix(b"/"), content)
        return [(start, end, kind, expander.atoms.add(note, SILENT), "")]
    if name in elements.TEXTLESS_TAGS or name in elements.TRANSPARENT_TAGS:
        return [(start, end, "extension_tag", b"", "")]
    if name == b"nowiki":
        text = unescape(readable(content))
        mark = dialect.escape_inline(" ".join(text.split("\n")))
        return [(start, end, "nowiki", expander.atoms.add(Atom(text.encode(), mark)), "")]
    if name in elements.FORMULA_TAGS:
        is_kept = content.strip() and "math" not in expander.settings.without
        marker = expander.atoms.add(_formula(name, content)) if is_kept else b""
        return [(start, end, "math", marker, "")]
    if name in elements.CODE_TAGS or _is_own_block(source, node):
        return [(start, end, "code", expander.atoms.add(_code(name, attributes, content)), "")]
    return _enclosed_wikitext(expander, source, node)


def _is_own_block(source: bytes, node: tree.Node) -> bool:
    """A wiki's own tag around whole lines nearly always holds code in some other language."""
    first, last = node.content
    opens_line = node.start == 0 or source[node.start - 1] == ord("\n")
    is_own = not elements.is_extension(node.name)
    return is_own and opens_line and source[first:last].lstrip(b" \r").startswith(b"\n")


def _formula(name: bytes, content: bytes) -> Atom:
    tex = " ".join(readable(content).split())
    shown = tex if name == b"math" else rf"\mathrm{{{tex}}}"
    # A bare dollar sign or a last backslash would run into the sign that closes the formula.
    shown = re.sub(r"(\\.)|\$|\\$", lambda match: match[1] or r"\$" * (match[0] == "$"), shown)
    return Atom(tex.encode(), finished(f"${shown.strip()}$") if shown.strip() else "")


def _code(name: bytes, attributes: bytes, content: bytes) -> Atom:
    options = elements.attributes(attributes)
    text = unescape(readable(_NOWIKI.sub(b"", content))) if name == b"pre" else readable(content)
    text = text.replace("\r", "").strip("\n").rstrip()
    if not text:
        return Atom()
    if b"inline" in options or options.get(b"enclose") == b"none":
        return Atom(text.encode(), code_span(text))
    language = re.sub(r"[^\w+#-]", "", readable(options.get(b"lang", b"")))
    return Atom(b"\n%b\n" % text.encode(), event("code", f"{language}\n{text}"), code_span(text))


def _enclosed_wikitext(expander: "Expander", source: bytes, node: tree.Node) -> list[Edit]:
    first, last = node.content
    if node.name == b"gallery" and "captions" in expander.settings.without:
        return [(node.start, node.end, "gallery", b"\n", "")]
    nodes = tree.parse(source, first, last)
    parts = Parts(source, nodes, expander.deeper())
    outline = tree.masked(source, nodes, first, last, b" ")

    def lines(pattern: re.Pattern[bytes]) -> list[bytes]:
        found = pattern.finditer(outline)
        return [parts.text((first + line.start(1), line[1])) for line in found]

    if node.name == b"gallery":
        title = _GALLERY_TITLE.search(source, node.start, first)
        texts = ([title[1]] if title else []) + lines(_GALLERY_CAPTION)
        captions = (text for text in texts if text.count(b"[[") == text.count(b"]]"))
        text = b"".join(b"[[File:-|thumb|%b ]]" % caption for caption in captions) or b"\n"
        return parts.edits(node, text, "gallery", "")
    if node.name == b"poem":
        text = b"<p>%b</p>" % b"<br>".join(lines(_VERSE))
    else:
        text = parts.text((first, outline))
    return parts.edits(node, text, "extension_tag", "")
