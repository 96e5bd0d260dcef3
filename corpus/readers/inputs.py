"""The shape that every reader gives to its input."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from corpus.records import Item, Site


@dataclass(frozen=True, slots=True)
class ReadOptions:
    namespaces: tuple[str, ...] = ()
    """Namespaces, by name or number, whose pages count as articles beside the main one's."""
    encoding: str = ""
    private_types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Input:
    site: Site
    items: Iterator[Item]
    share_read: Callable[[], float | None]
    """How far `items` has come, from 0 to 1, or `None` where the size is unknown."""
