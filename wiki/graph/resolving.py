"""Which document a link means: by title in a wiki, and as Obsidian decides among files."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus.convert.result import LinkKind
from corpus.links import without_extension
from corpus.titles import normalise_title

GROUPS = frozenset({LinkKind.CATEGORY, LinkKind.TAG})
"""The links that put a document on a category's page."""
_NOT_TO_DOCUMENTS = GROUPS | {LinkKind.IMAGE}


class Entry(NamedTuple):
    """What a link needs to know of a published article or redirect."""

    id: int
    external_id: str
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    redirect: str = ""
    fingerprint: str = ""


class Target(NamedTuple):
    """The article at which a link ends, and the heading that a redirect on the way named."""

    entry: Entry
    heading: str = ""


class Resolver:
    """Resolves the links of one source. What is not among its entries is missing."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._by_name = {entry.name: entry for entry in entries}

    def candidates(self, kind: str, target: str, origin: str) -> Sequence[Entry]:
        """Return what a link in the document named `origin` may mean, the likeliest first."""
        raise NotImplementedError

    def image(self, target: str, origin: str) -> str | None:
        """Return the name of the picture that a link means."""
        return None

    def resolve(self, kind: str, target: str, origin: str) -> Target | None:
        found = () if kind in _NOT_TO_DOCUMENTS else self.candidates(kind, target, origin)
        return self.follow(found[0]) if found else None

    def follow(self, entry: Entry) -> Target | None:
        """Return the article that an entry is or leads to, unless its redirects end nowhere."""
        if not entry.redirect:
            return Target(entry)
        *redirects, last = self.chain(entry)
        if last.redirect:
            return None
        headings = (step.redirect.partition("#")[2].strip() for step in redirects)
        return Target(last, next(filter(None, headings), ""))

    def chain(self, entry: Entry) -> list[Entry]:
        """List the steps from a redirect. If they loop, the last one repeats an earlier one."""
        steps, seen = [entry], set()
        while entry.redirect and entry.id not in seen:
            seen.add(entry.id)
            target = self._as_link(entry.redirect.partition("#")[0])
            found = self.candidates(LinkKind.PAGE, target, entry.name)
            if not found:
                break
            entry = found[0]
            steps.append(entry)
        return steps

    def _as_link(self, title: str) -> str:
        """Spell a redirect's target as a converter spells a link's."""
        return title


class TitleResolver(Resolver):
    """A wiki's rule: a link is a page's exact title, or failing that a curator's alias."""

    def __init__(self, entries: Sequence[Entry], *, capital: bool = True) -> None:
        super().__init__(entries)
        self._capital = capital
        self._by_alias = defaultdict(list)
        for entry in sorted((e for e in entries if e.aliases), key=lambda entry: entry.name):
            for alias in {normalise_title(alias, capital) for alias in entry.aliases}:
                self._by_alias[alias].append(entry)

    def candidates(self, kind: str, target: str, origin: str) -> Sequence[Entry]:
        entry = self._by_name.get(target)
        return (entry,) if entry else self._by_alias.get(target, ())

    def _as_link(self, title: str) -> str:
        return title if title in self._by_name else normalise_title(title, self._capital)


class PathResolver(Resolver):
    """The rule for notes and records: a path or the tail of one, then a title, then an alias."""

    def __init__(self, entries: Sequence[Entry], images: Iterable[str] = ()) -> None:
        super().__init__(entries)
        self._files = _Files(self._by_name)
        self._images = _Files(images)
        self._by_title, self._by_alias = defaultdict(list), defaultdict(list)
        for entry in entries:
            self._by_title[_spaced(entry.title)].append(entry.name)
            for alias in {_spaced(alias) for alias in entry.aliases}:
                self._by_alias[alias].append(entry.name)

    def candidates(self, kind: str, target: str, origin: str) -> Sequence[Entry]:
        names = self._files.find(target, origin, beside=kind == LinkKind.RELATIVE)
        if not names and (spaced := _spaced(target)):
            names = _nearest(self._by_title.get(spaced) or self._by_alias.get(spaced, ()), origin)
        return [self._by_name[name] for name in names]

    def image(self, target: str, origin: str) -> str | None:
        return next(iter(self._images.find(target, origin, beside=True)), None)


class _Files:
    """Finds files by path, in any case and with or without a note's extension."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_stem = defaultdict(list)
        for name in names:
            path = _comparable(name)
            self._by_stem[path.rpartition("/")[2]].append((path, name))

    def find(self, target: str, origin: str, *, beside: bool) -> list[str]:
        """Return the one file at a whole path, or else all whose paths end with the target."""
        wanted = _comparable(target)
        files = self._by_stem.get(wanted.rpartition("/")[2], ())
        if not files:
            return []
        for place in _places(target, posixpath.dirname(origin), beside=beside):
            whole = _comparable(place)
            if found := [name for path, name in files if path == whole]:
                return [min(found, key=lambda name: _misfit(name, place))]
        tails = _nearest([name for path, name in files if path.endswith(f"/{wanted}")], origin)
        if tails and posixpath.dirname(tails[0]) == posixpath.dirname(origin):
            return tails[:1]
        return tails


def group_name(kind: str, target: str) -> str:
    """Name the page of a category or tag. As in Obsidian, a tag's case does not matter."""
    return target.removeprefix("#").lower() if kind == LinkKind.TAG else target


def missing_name(kind: str, target: str, origin: str) -> str:
    """Name the page that a broken link asks for."""
    if kind == LinkKind.RELATIVE or target.startswith(("./", "../")):
        return _places(target, posixpath.dirname(origin), beside=True)[0]
    return target


def _places(target: str, folder: str, *, beside: bool) -> list[str]:
    """List the whole paths that a link may spell, in the order in which they are tried."""
    if target.startswith("/"):
        return [target.lstrip("/"), target]
    if beside or target.startswith(("./", "../")):
        return [posixpath.normpath(posixpath.join(folder, target)), target]
    return [target]


def _misfit(name: str, written: str) -> tuple[bool, bool, bool, str]:
    """Rank files that differ only in case or extension: the one as written comes first."""
    return name != written, without_extension(name) != written, not name.endswith(".md"), name


def _nearest(names: Iterable[str], origin: str) -> list[str]:
    """Put files below the linking note's folder first, and shallow ones before deep ones."""
    folder = origin[: origin.rfind("/") + 1]
    return sorted(names, key=lambda name: (not name.startswith(folder), name.count("/"), name))


def _comparable(path: str) -> str:
    return without_extension(unicodedata.normalize("NFC", path).casefold())


def _spaced(title: str) -> str:
    return unicodedata.normalize("NFC", title).replace("_", " ").casefold().strip()
