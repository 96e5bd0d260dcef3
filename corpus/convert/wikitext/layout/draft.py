"""From a scan to draft Markdown, with its links and footnotes."""

from collections.abc import Iterable
from hashlib import blake2b

from corpus.convert import dialect, edits
from corpus.convert.result import LinkKind
from corpus.convert.wikitext import elements, targets
from corpus.convert.wikitext.layout import spans
from corpus.convert.wikitext.layout.blocks import one_line
from corpus.convert.wikitext.marks import CLOSE, OPEN, Note, finished
from corpus.convert.wikitext.scanner import scan_inline
from corpus.convert.wikitext.scanner.state import Scan
from corpus.convert.wikitext.templates.expansion import Expander

_DEEPEST_NOTE = 3
_LINK_OPENS = f"{OPEN}["
_PAGE = LinkKind.PAGE
_BORDER = b"\xff"


class Drafter:
    """Drafts one chunk. A link or footnote stands at an edit of its scan, given by its index."""

    def __init__(self, expander: Expander) -> None:
        self._expander = expander
        self.links: list[tuple[int, LinkKind, str]] = []
        self.footnotes: list[tuple[int, str, str]] = []
        self._scans: dict[Note, Scan] = {}

    def read_ahead(self, notes: Iterable[Note]) -> None:
        """Expand and scan references now, which is quicker than doing so between drafts."""
        texts = {note: self._expander.footnote(note.content) for note in notes if note.content}
        self._scans = {note: self._scan(text) for note, text in texts.items()}

    def draft(
        self, scan: Scan, kept: list[bytes], anchor: int | None = None, depth: int = 0
    ) -> str:
        """Weave the text that a scan kept with its marks.

        All that a footnote mentions stands at its `anchor`.
        """
        settings, marks = scan.settings, [edit[4] for edit in scan.edits]
        for opening, closing, written in scan.links:
            if target := targets.resolve(written, settings):
                destination, page = target
                marks[opening], marks[closing] = _LINK_OPENS, f"]({destination}){CLOSE}"
                if page:
                    place = opening if anchor is None else anchor
                    self.links.append((place, _PAGE, page))
        for written in scan.categories:
            if name := targets.category(written, settings):
                self.links.append((0, LinkKind.CATEGORY, name))
        for index, note in scan.notes:
            if key := self.footnote(note, index if anchor is None else anchor, depth):
                marks[index] = finished(f"[^{key}]")

        # Escaping all that is kept in one call is several times faster than piece by piece.
        escaped = dialect.escape_inline(_BORDER.join(kept).decode(errors="surrogateescape"))
        woven = [""] * (2 * len(marks) + 1)
        woven[::2], woven[1::2] = escaped.split("\udcff"), marks
        return spans.seal("".join(woven))

    def footnote(self, note: Note, anchor: int, depth: int = 0) -> str:
        """List a reference, and return its key, or "" if it has neither a name nor any text."""
        markdown = ""
        if note.content and depth < _DEEPEST_NOTE:
            scan = self._scans.pop(note, None) or self._scan(self._expander.footnote(note.content))
            kept = edits.pieces(scan.text, scan.edits)[::2]
            markdown = one_line(self.draft(scan, kept, anchor, depth + 1))
        identity = b"text %b" % markdown.encode() if markdown else b""
        options = elements.attributes(note.attributes) if note.attributes else {}
        if name := options.get(b"name"):
            identity = b"name %b %b" % (options.get(b"group", b""), name.replace(b" ", b"_"))
        if not identity:
            return ""
        key = blake2b(identity, digest_size=6).hexdigest()
        self.footnotes.append((anchor, key, markdown))
        return key

    def _scan(self, text: bytes) -> Scan:
        return scan_inline(text, self._expander.settings, self._expander.atoms)
