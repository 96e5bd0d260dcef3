"""TeX as MathML, which browsers typeset without a script."""

import html
import re
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

_LONGEST = 10_000
# Macros can expand without bound, and links and styles have no place in a formula.
_REFUSED = re.compile(r"\\(?:def|let|(?:re)?newcommand|newenvironment|href|style)(?![a-zA-Z])")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
# Shorthands that MediaWiki adds to TeX.
_SHORTHANDS = {
    **{rf"\{letter}": rf"\mathbb{{{letter}}}" for letter in "CNQRZ"},
    r"\and": r"\land",
    r"\or": r"\lor",
    r"\part": r"\partial",
    r"\sgn": r"\operatorname{sgn}",
}


def mathml(tex: str, display: str) -> str:
    """Typeset a formula, `inline` or as a `block`. One that cannot be read is shown as written."""
    tex = tex.strip()
    as_written = f'<code class="tex">{html.escape(tex)}</code>'
    if len(tex) > _LONGEST or _REFUSED.search(tex):
        return as_written
    try:
        formula = convert_to_element(_in_plain_tex(tex), display=display)
        # The converter leaves character references in its text, next to the author's own `<`.
        for element in formula.iter():
            element.text = element.text and html.unescape(element.text)
            if element.tag == "mi" and _COMMAND.match(element.text or ""):
                return as_written
        formula.set("alttext", tex)
        return tostring(formula, encoding="unicode")
    except Exception:  # The converter's errors share no base class, and include IndexError.
        return as_written


def _in_plain_tex(tex: str) -> str:
    """Spell out shorthands, and number no equation: each formula would start again from 1."""
    spelt = _COMMAND.sub(lambda command: _SHORTHANDS.get(command[0], command[0]), tex)
    return spelt.replace("{align}", "{align*}")
