"""The marks by which a line opens or continues a block."""

import re

from corpus.convert.markdown.structure import Kind

LIST_MARKER = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])(?=[ \t]|$)")
TASK = re.compile(r"\[([ xX/<>!?*-])\][ \t]+(?=\S)")
FOOTNOTE = re.compile(r"\[(\^[^\s\[\]]{1,200})\]:")
CALLOUT = re.compile(r"\[![\w-]+\][-+]?")
HEADING = re.compile(r"(#{1,6})(?:[ \t]+|$)")
UNDERLINE = re.compile(r"(?:(=+)|-+)[ \t]*$")
RULE = re.compile(r"([-*_])[ \t]*+(?:\1[ \t]*+){2,}+$")
FENCE = re.compile(r"(`{3,}+(?![^`]*`)|~{3,}+)[ \t]*([\w+#.-]*)")
LABEL = re.compile(r"\[((?!\^)[^\[\]]{1,999})\]:[ \t]*+")
TITLE = re.compile(r"""(?:"(?:\\.|[^"])*+"|'[^']*+'|\([^()]*+\))[ \t]*+$""")
ADDRESS = re.compile(rf"(<[^<>]*>|\S++)[ \t]*+(?:$|{TITLE.pattern})")
DEFINITION = re.compile(LABEL.pattern + ADDRESS.pattern)
SPANS = {"%%": ("%%", Kind.COMMENT), "<!--": ("-->", Kind.COMMENT), "$$": ("$$", Kind.MATH)}
SPAN_OPENER = re.compile(r"%%|<!--|\$\$")
MARKER_STARTS = frozenset(">-+*[0123456789")
LEAF_STARTS = frozenset("#=-*_`~%<$[|:")
