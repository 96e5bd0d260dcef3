"""An infobox as lines of label and value."""

import re

from corpus.convert import dialect
from corpus.convert.wikitext import tree
from corpus.convert.wikitext.marks import SILENT, Atom, Atoms, event, readable
from corpus.convert.wikitext.settings import Settings
from corpus.convert.wikitext.templates.calls import Call

_FEWEST_FIELDS = 4
_OPEN = Atom(b"\n\n", event("quote", "[!infobox]") + event("table", "plain"), fields=1)
_CLOSE = Atom(b"\n\n", event("/table") + event("/quote"), fields=-1)
_FIELD_LINE = re.compile(rb"\n[ \t]*+\|[^=|\n]++=|\|[ \t]*+\n[^=|\n]++=")
_FILE_NAME = rb"[^\n\[\]|]{0,240}\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf)"
_NOT_A_FACT = re.compile(
    rb"%b|[\dx ]+px|#[0-9a-f]{3,6}|yes|no|y|n|on|off|auto|true|false" % _FILE_NAME, re.IGNORECASE
)
_UNSPOKEN = re.compile(
    rb"\xf7[\x80-\x89]+\xf9|<[^<>]*+>|\[\[%b(?:\|[^\[\]]*+)?\]\]|&nbsp;|[\s'*]+" % _FILE_NAME,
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
    used_as_labels = set(labels.values())
    fields: list[bytes] = []
    for name, part in call.arguments().items():
        if name in call.numbered or name in used_as_labels or not part[1].strip():
            continue
        label = readable(name).replace("_", " ")
        if settings.rules.is_layout(label):
            continue
        value = call.trimmed(part)
        if (
            not value
            or _NOT_A_FACT.fullmatch(value)
            or ("caption" in label and "captions" in settings.without)
        ):
            continue
        is_spoken = bool(_UNSPOKEN.sub(b"", value))
        if not is_spoken and (name in labels or SILENT not in value):
            continue
        opening = event("row") + event("cell")
        if name in labels:
            fields += atoms.add(Atom(b"\n", opening)), call.trimmed(call.arguments()[labels[name]])
            fields.append(atoms.add(Atom(b": ", event("cell"))))
        else:
            text = b"\n%b: " % label.encode() if is_spoken else b""
            fields.append(
                atoms.add(Atom(text, opening + dialect.escape_inline(label) + event("cell")))
            )
        # On a line of its own, a value that is a list or a table reads as one.
        fields += b"\n" if value[:1] in b"*{" else b"", value
    return b"".join([atoms.add(_OPEN), *fields, atoms.add(_CLOSE)]) if fields else b""


def _given_labels(call: Call) -> dict[bytes, bytes]:
    """Pair values with the arguments that label them: `data1` with `label1`, and the like."""
    arguments = call.arguments()
    candidates = (
        (name, name.replace(word, other))
        for name in arguments
        if name[-1:].isdigit() or b"_" in name
        for word, other in _PAIRS
        if name.find(word) >= 0
    )
    return {
        name: label
        for name, label in candidates
        if label in arguments and _UNSPOKEN.sub(b"", call.trimmed(arguments[label]))
    }
