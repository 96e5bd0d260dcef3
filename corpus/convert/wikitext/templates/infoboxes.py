"""An infobox as lines of label and value."""

import re
from functools import lru_cache

from corpus.convert import dialect
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.marks import MARKER, SILENT, SPOKEN, Atom, Atoms, event
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates.calls import Call

_FEWEST_FIELDS = 4
_OPEN = Atom(b"\n\n", event("quote", "[!infobox]") + event("table", "plain"), fields=1)
_CLOSE = Atom(b"\n\n", event("/table") + event("/quote"), fields=-1)
_CELL = event("cell")
_ROW = event("row") + _CELL
_FIELD_LINE = re.compile(rb"\n[ \t]*+\|[^=|\n]++=|\|[ \t]*+\n[^=|\n]++=")
_FILE_NAME = rb"[^\n\[\]|]{0,240}\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf)"
_STYLE = (
    rb"(?:background|border|color|display|float|font|margin|padding|text-|white-)[a-z-]*+ ?:.*;.*"
    rb"|[a-z-]++ ?: ?[\d.]++(?:px|em);.*|width ?: ?\d++%;.*|[\d.]++r?em"
    rb"|(?:light|dark)(?:blue|gr[ae]y|green)"
)
# A switch is written in lower case, and an answer that readers see with a capital.
_NOT_A_FACT = re.compile(
    rb"(?i:%b|[\dx ]+px|#[\da-f]{3,6})|%b|yes|no|y|n|on|off|auto|true|false" % (_FILE_NAME, _STYLE)
)
_UNSPOKEN = re.compile(
    rb"\xf7[\x80-\x89]+\xf9|<[^<>]*+>|\[\[%b(?:\|[^\[\]]*+)?\]\]|&nbsp;|[\s'*,]+" % _FILE_NAME,
    re.IGNORECASE,
)
# A word in a value's name, and the word in its place in the name of its label.
_PAIRS = [
    pair.split()
    for pair in b"data label,name title,name type,date event,info name,nom titre".split(b",")
]


def looks_like_infobox(source: bytes, node: tree.Node) -> bool:
    """Recognise one in any language by its shape: a column of named arguments."""
    return len(_FIELD_LINE.findall(source, node.start, node.end)) >= _FEWEST_FIELDS


def infobox(call: Call, settings: Settings, atoms: Atoms) -> bytes:
    labels = _given_labels(call)
    not_fields = call.numbered.union(labels.values())
    fields = []
    for name, part in call.arguments().items():
        if name in not_fields or not part[1].strip():
            continue
        label = settings.rules.label(name)
        if label is None or ("captions" in settings.without and "caption" in label.lower()):
            continue
        value = call.trimmed(part)
        if name in labels:
            fields.append(_labelled(call.trimmed(call.arguments()[labels[name]]), value, atoms))
        else:
            fields.append(_inner_fields(value, atoms) or _field(label, value, atoms))
    body = b"".join(fields)
    return body and atoms.add(_OPEN) + body + atoms.add(_CLOSE)


def _field(label: str, value: bytes, atoms: Atoms) -> bytes:
    """A value that is only a hole or a reference is kept, but has no label in the prose."""
    is_spoken = _is_spoken(value)
    if _NOT_A_FACT.fullmatch(value) or not (is_spoken or SILENT in value):
        return b""
    if not is_spoken and b"," in value:
        value = b"".join(MARKER.findall(value))
    return atoms.add(_row(label, is_spoken)) + _placed(value)


@lru_cache(maxsize=4096)
def _row(label: str, is_spoken: bool) -> Atom:
    text = b"\n%b: " % label.encode() if is_spoken else b""
    return Atom(text, _ROW + dialect.escape_inline(label) + _CELL)


def _labelled(label: bytes, value: bytes, atoms: Atoms) -> bytes:
    if not _is_spoken(value):
        return b""
    return atoms.add(Atom(b"\n", _ROW)) + label + atoms.add(Atom(b": ", _CELL)) + _placed(value)


def _inner_fields(value: bytes, atoms: Atoms) -> bytes:
    """Return the fields of a value that is itself an infobox, which carries on the outer one."""
    opening = MARKER.match(value)
    if not opening or atoms[opening[0]] is not _OPEN:
        return b""
    closing = MARKER.search(value, value.rfind(SPOKEN))
    if closing and atoms[closing[0]] is _CLOSE:
        return value[opening.end() : closing.start()] + value[closing.end() :]
    return b""


def _placed(value: bytes) -> bytes:
    """Give a list or a table the start of a line, without which it is not one."""
    return b"\n" + value if value.startswith((b"*", b"{|", b":", b";", b"# ", b"#[")) else value


def _is_spoken(value: bytes) -> bool:
    return value[:1].isalnum() or bool(_UNSPOKEN.sub(b"", value))


def _given_labels(call: Call) -> dict[bytes, bytes]:
    """Pair values with the arguments that label them: `data1` with `label1`, and the like."""
    arguments = call.arguments()
    return {
        name: label
        for name in arguments
        for label in _label_names(name)
        if label in arguments and _is_spoken(call.trimmed(arguments[label]))
    }


@lru_cache(maxsize=4096)
def _label_names(name: bytes) -> tuple[bytes, ...]:
    if not (name[-1:].isdigit() or b"_" in name):
        return ()
    return tuple(name.replace(word, other) for word, other in _PAIRS if word in name)
