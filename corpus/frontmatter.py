"""The block of fields at the top of a note: YAML between `---` lines, or TOML between `+++`."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

MAX_CHARACTERS = 64_000
MAX_DEPTH = 20

_OPENING = re.compile(r"\ufeff?\s*+(---|\+\+\+)[ \t]*\r?\n")
_CLOSING = {
    "---": re.compile(r"^(?:-{3,}|\.\.\.)[ \t]*\r?$\n?", re.M),
    "+++": re.compile(r"^\+\+\+[ \t]*\r?$\n?", re.M),
}
_KEY = r"""["']?(\w[\w .-]{0,60}?)["']?[ \t]{0,9}[:=]"""
_FIELD = re.compile(rf"^{_KEY}(.*\n?(?:[ \t-].*\n?)*+)", re.M)
_UNCLOSED_FIELDS = re.compile(rf"(?:{_KEY}.*\n?(?:[ \t-].*\n?)*+)++")
_PARAGRAPH = re.compile(rf"\n\r?\n(?!{_KEY})[^\s-]")
_HIDING_KEY = re.compile(r"(?<![a-z])(?:publish|published|draft)(?![a-z])", re.I)
_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_HIDING_VALUES = {"publish": _FALSE, "published": _FALSE, "draft": _TRUE}

# The base loader reads every scalar as text, so that `title: No` is not a boolean.
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(frozen=True, slots=True)
class FrontMatter:
    end: int = 0
    """The character at which the note's body starts."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Values by lower-case key."""
    hidden: bool = False

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return " ".join(value.split()) if isinstance(value, str) else ""

    @property
    def aliases(self) -> tuple[str, ...]:
        return self._names("aliases", "alias", separator=r",")

    @property
    def tags(self) -> tuple[str, ...]:
        names = (name.lstrip("#") for name in self._names("tags", "tag", separator=r"[,，\s]"))
        return tuple(dict.fromkeys(filter(None, names)))

    def _names(self, *keys: str, separator: str) -> tuple[str, ...]:
        """Read lists, which people also write as one separated text."""
        found: list[Any] = []
        for value in map(self.fields.get, keys):
            if isinstance(value, str):
                found += re.split(separator, value)
            elif isinstance(value, list):
                found += value
        names = (" ".join(name.split()) for name in found if isinstance(name, str))
        return tuple(dict.fromkeys(name for name in names if name not in ("", "null", "~")))


def read_front_matter(note: str) -> FrontMatter:
    """Read a note's front matter. Of a broken one, keep each field that still makes sense."""
    opening = _OPENING.match(note)
    if not opening:
        return FrontMatter()
    fence, start = opening[1], opening.end()
    closing = _CLOSING[fence].search(note, start)
    if not closing:
        return _unclosed(note, start)
    block = note[start : closing.start()]
    try:
        fields = _load_toml(block) if fence == "+++" else _load_yaml(block)
    except ValueError:
        # What looks like the closing line may be a rule, far down in the body.
        if _UNCLOSED_FIELDS.match(block) and _PARAGRAPH.search(block):
            return _unclosed(note, start)
        fields, hidden = _salvage(block), bool(_HIDING_KEY.search(block))
        # With no field in it, this is text between two rules.
        return FrontMatter(closing.end() if fields else 0, fields, hidden)
    hidden = any(str(fields.get(key)).lower() in hides for key, hides in _HIDING_VALUES.items())
    return FrontMatter(closing.end(), fields, hidden)


def _unclosed(note: str, start: int) -> FrontMatter:
    """Take the fields that follow the opening line, and look for a hiding one further on too."""
    hidden = any(_HIDING_KEY.fullmatch(match[1]) for match in _FIELD.finditer(note, start))
    if not (lines := _UNCLOSED_FIELDS.match(note, start)):
        return FrontMatter(hidden=hidden)
    return FrontMatter(
        lines.end(), _salvage(lines[0]), hidden or bool(_HIDING_KEY.search(lines[0]))
    )


def _load_toml(block: str) -> dict[str, Any]:
    if len(block) > MAX_CHARACTERS:
        raise ValueError("too long")
    try:
        fields = json.loads(json.dumps(tomllib.loads(block), default=str), parse_constant=str)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return {key.lower(): value for key, value in fields.items()}


def _load_yaml(block: str) -> dict[str, Any]:
    if len(block) > MAX_CHARACTERS:
        raise ValueError("too long")
    try:
        _refuse_blow_ups(block)
        fields = yaml.load(block, _Loader) or {}
    except yaml.YAMLError as error:
        raise ValueError("not YAML") from error
    if not isinstance(fields, dict):
        raise ValueError("not a mapping")
    fields = {key.lower(): value for key, value in fields.items()}
    # YAML lets the last of two equal keys win, which could publish a note by accident.
    written = [match[1].lower() for match in _FIELD.finditer(block)]
    if any(written.count(key) > (key in fields) for key in _HIDING_VALUES):
        raise ValueError("a hiding key is repeated or misspelt")
    return fields


def _refuse_blow_ups(block: str) -> None:
    """References can expand exponentially, and deep nesting overflows the loader's stack."""
    depth = 0
    for event in yaml.parse(block, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            raise ValueError("nested too deeply, or refers to itself")


def _salvage(block: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in _FIELD.findall(block, 0, MAX_CHARACTERS):
        try:
            fields |= _load_yaml(f"{key}: {value.expandtabs(2)}")
        except ValueError:
            fields[key.lower()] = value.partition("\n")[0].strip(" \t\r\"'[]")
    return fields
