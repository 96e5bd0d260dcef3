"""The parser functions and variables whose text follows from the page alone.

Those that need a clock, a database or Lua are absent, so a call to one is a hole.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote_plus

from corpus.convert.wikitext.marks import SILENT, SPOKEN
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates.arithmetic import evaluate
from corpus.convert.wikitext.templates.calls import Call, Part, UnknownTextError, name_and_value

_NUMBER = re.compile(rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_DIGITS = re.compile(r"(\d+)(?:\.(\d+))?", re.ASCII)
_LONGEST_PADDING = 500
# The sign between thousands, and the decimal sign. Other languages' numbers stay as written.
_SEPARATORS = {
    **dict.fromkeys(("en", "ja", "ko", "zh", "th", "he"), ",."),
    **dict.fromkeys(("de", "el", "id", "it", "nl", "tr", "vi", "da", "ro"), ".,"),
    **dict.fromkeys(("fr", "ru", "uk", "pl", "cs", "sv", "fi", "no", "es", "pt"), "\xa0,"),
}


@dataclass(frozen=True, slots=True)
class Arguments:
    first: bytes
    """What follows the colon."""
    call: Call
    parts: list[Part]
    settings: Settings

    def known(self) -> bytes:
        """Return the first argument, for a function that must be able to read all of it."""
        return _known(self.first)

    def text(self) -> str:
        return self.known().decode()

    def part(self, index: int) -> bytes:
        return self.call.trimmed(self.parts[index]) if index < len(self.parts) else b""

    def integer(self, index: int) -> int:
        text = _known(self.part(index))
        return int(text) if re.fullmatch(rb"-?\d{1,9}", text) else 0


def _known(text: bytes) -> bytes:
    if SILENT in text or SPOKEN in text:
        raise UnknownTextError
    return text


def _same(left: bytes, right: bytes) -> bool:
    if _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
        return float(left) == float(right)
    return left == right


def _switch(arguments: Arguments) -> bytes:
    call, wanted = arguments.call, arguments.known()
    default = None
    matched = default_follows = False
    for part in arguments.parts:
        case, result = name_and_value(part)
        label = call.trimmed(case)
        matched = matched or _same(_known(label), wanted)
        default_follows = default_follows or label == b"#default"
        if result and matched:
            return call.trimmed(result)
        if result and default_follows:
            default, default_follows = result, False
    if arguments.parts and not name_and_value(arguments.parts[-1])[1]:
        default = arguments.parts[-1]
    return call.trimmed(default) if default else b""


def _expr(arguments: Arguments) -> bytes:
    return b"%.14G" % (evaluate(arguments.first) + 0.0) if arguments.first else b""


def _formatnum(arguments: Arguments) -> bytes:
    if (separators := _SEPARATORS.get(arguments.settings.language)) is None:
        return arguments.first
    thousands, point = separators[0], separators[1]
    text = arguments.first.decode(errors="surrogateescape")

    def grouped(match: re.Match[str]) -> str:
        digits = match[1][::-1]
        whole = thousands.join(digits[at : at + 3] for at in range(0, len(digits), 3))[::-1]
        return whole + point + match[2] if match[2] else whole

    if arguments.part(0) == b"R":
        text = text.replace(thousands, "").replace(point, ".")
    elif arguments.part(0) != b"NOSEP":
        text = _DIGITS.sub(grouped, text)
    return text.encode(errors="surrogateescape")


def _padding(arguments: Arguments) -> bytes:
    filler = _known(arguments.part(1)).decode() if len(arguments.parts) > 1 else "0"
    width = max(0, min(arguments.integer(0), _LONGEST_PADDING) - len(arguments.text()))
    return (filler[:width] * width)[:width].encode()


def _plural(arguments: Arguments) -> bytes:
    if len(arguments.parts) > 2:  # Which of three forms to take depends on the language.
        raise UnknownTextError
    is_one = _same(arguments.known(), b"1")
    return arguments.part(0 if is_one or len(arguments.parts) < 2 else 1)


def _titleparts(arguments: Arguments) -> bytes:
    count, first = arguments.integer(0), arguments.integer(1)
    parts = arguments.known().split(b"/")[first - 1 if first > 0 else first :]
    return b"/".join(parts[: count or None])


def _recased(change: Callable[[str], str]) -> Callable[[Arguments], bytes]:
    def function(arguments: Arguments) -> bytes:
        text = arguments.first.decode(errors="surrogateescape")
        return change(text).encode(errors="surrogateescape")

    return function


def _tag(arguments: Arguments) -> bytes:
    name, call = arguments.known(), arguments.call
    options = map(name_and_value, arguments.parts[1:])
    pairs = (
        (call.trimmed(key), call.trimmed(value).strip(b"\"'")) for key, value in options if value
    )
    attributes = b"".join(b' %b="%b"' % pair for pair in pairs)
    return b"<%b%b>%b</%b>" % (name, attributes, arguments.part(0), name)


def _namespace(arguments: Arguments) -> bytes:
    written, settings = arguments.text(), arguments.settings
    number = settings.namespace_numbers.get(written.lower(), written)
    names = {"0": "", **{str(key): name for key, name in settings.namespace_names.items()}}
    if (name := names.get(str(number))) is None:
        raise UnknownTextError
    return name.encode()


def _iferror(arguments: Arguments) -> bytes:
    """An error is never known to be one: it is unknown text, like any that Lua would give."""
    tested = arguments.known()
    return arguments.part(1) if len(arguments.parts) > 1 else tested


def _if(arguments: Arguments) -> bytes:
    if arguments.first.startswith(SILENT):  # A hole may stand for nothing at all.
        raise UnknownTextError
    return arguments.part(0 if arguments.first else 1)


FUNCTIONS: dict[str, Callable[[Arguments], bytes]] = {
    "#if": _if,
    "#ifeq": lambda given: given.part(1 if _same(given.known(), _known(given.part(0))) else 2),
    "#ifexpr": lambda given: given.part(0 if given.first and evaluate(given.first) else 1),
    "#iferror": _iferror,
    "#switch": _switch,
    "#expr": _expr,
    "#tag": _tag,
    "#titleparts": _titleparts,
    "formatnum": _formatnum,
    "lc": _recased(str.lower),
    "uc": _recased(str.upper),
    "lcfirst": _recased(lambda text: text[:1].lower() + text[1:]),
    "ucfirst": _recased(lambda text: text[:1].upper() + text[1:]),
    "padleft": lambda given: _padding(given) + given.first,
    "padright": lambda given: given.first + _padding(given),
    "plural": _plural,
    "urlencode": lambda given: quote_plus(given.known()).encode(),
    "anchorencode": lambda given: given.known().replace(b" ", b"_"),
    "ns": _namespace,
}
TEXTLESS = ("defaultsort", "displaytitle", "#coordinates", "#related", "#seo", "#set", "shortdesc")

# Each takes the page's namespace and the rest of its title.
TITLE_WORDS: dict[str, Callable[[str, str], str]] = {
    "PAGENAME": lambda namespace, name: name,
    "FULLPAGENAME": lambda namespace, name: f"{namespace}:{name}" if namespace else name,
    "NAMESPACE": lambda namespace, name: namespace,
    "BASEPAGENAME": lambda namespace, name: name.rpartition("/")[0] or name,
    "ROOTPAGENAME": lambda namespace, name: name.partition("/")[0],
    "SUBPAGENAME": lambda namespace, name: name.rpartition("/")[2],
    "PAGENAMEE": lambda namespace, name: quote_plus(name.replace(" ", "_"), safe="/:(),"),
}
