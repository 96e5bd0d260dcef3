"""What readers yield: the contents of an input, before anything is converted or stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

MAX_DOCUMENT_BYTES = 10_000_000
IMAGE_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class SourceKind(StrEnum):
    DUMP = "dump"
    FOLDER = "folder"
    JSONL = "jsonl"
    GRAPH = "graph"


class Format(StrEnum):
    WIKITEXT = "wikitext"
    MARKDOWN = "markdown"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Site:
    """What an input says about itself. Empty fields are those that it does not state."""

    kind: SourceKind
    name: str
    """The default name of its source."""
    location: str = ""
    """Its absolute path."""
    dbname: str = ""
    title: str = ""
    language: str = ""
    licence: str = ""
    base_url: str = ""
    """The upstream address to which a title is appended."""
    namespaces: Mapping[int, str] = field(default_factory=dict)
    capital_links: bool = True
    whole: bool = False
    """Whether it holds all of its source, so that a document it lacks has been deleted."""


@dataclass(frozen=True, slots=True)
class Record:
    """An article, note, JSONL record or redirect."""

    external_id: str
    name: str
    """The part of its path after the source: a title, relative file path or record id."""
    title: str
    text: str
    format: Format
    language: str = ""
    namespace: int = 0
    revision: str = ""
    timestamp: str = ""
    """When the revision was made, in ISO 8601 at UTC, so that later ones sort later."""
    redirect: str = ""
    aliases: tuple[str, ...] = ()
    hidden: bool = False
    """Whether its own front matter keeps it unpublished."""
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TemplatePage:
    """A dump's `Template:` page. A redirect keeps its `#REDIRECT` text."""

    name: str
    """The title without its namespace."""
    text: str
    timestamp: str = ""


@dataclass(frozen=True, slots=True)
class ImageFile:
    name: str
    """Its path below the notes folder."""
    media_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class GraphNode:
    id: str
    name: str
    type: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    source_path: str = ""
    private: bool = False
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class GraphEdge:
    source: str
    target: str
    type: str
    evidence: str = ""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A page that is counted but not kept, such as a talk page."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Failure:
    """One document that could not be read or converted."""

    name: str
    reason: str
    external_id: str = ""


Item = Record | TemplatePage | ImageFile | GraphNode | GraphEdge | Skipped | Failure
