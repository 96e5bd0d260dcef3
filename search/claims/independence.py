"""Grouping the documents that count as one source. Nothing here needs Django."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from search.claims.outcomes import Copy, CopyKind, Group
from search.claims.overlap import Shingled, shared_by_documents, shared_by_paragraphs


@dataclass(frozen=True, slots=True)
class Provenance:
    """What is known of where a document's words came from."""

    path: str
    original: str
    """The path of the document that it is an export of, or else its own."""
    is_derived: bool
    """It is an exported page that Sourcefold composed from other documents."""
    wiki: str
    """The address of the wiki that it was dumped from, if any."""
    text: Callable[[], Shingled]
    paragraph: Callable[[], Shingled]
    """The one that carries the claim. Both are read only if a comparison gets that far."""

    @property
    def source(self) -> str:
        return self.original.partition("/")[0]

    @property
    def name(self) -> str:
        return self.original.partition("/")[2]


def group(
    documents: Sequence[Provenance],
    mirrors: Mapping[str, str],
    *,
    origin: str = "",
    distinct_sources: bool = False,
) -> list[Group]:
    """Part documents into groups that count once. `mirrors` maps a source to the one it mirrors."""
    groups = _Groups(documents)
    written = [document for document in documents if not document.is_derived]
    for first, second in combinations(written, 2):
        if not groups.are_joined(first, second) and (reason := _why_a_copy(first, second)):
            groups.join(first, second, *reason)
    for first, second in _mirrored(written, mirrors, groups):
        why = f"A curator declared {first.source} and {second.source} to be one origin."
        groups.join(first, second, CopyKind.MIRROR, why)
    for first, second in combinations(written if distinct_sources else (), 2):
        if first.source == second.source:
            why = f"Both are of {first.source}, and different sources were demanded."
            groups.join(first, second, CopyKind.SAME_SOURCE, why)
    # A composed page quotes many documents. It joins one group, and must not bridge two.
    for page in (document for document in documents if document.is_derived):
        why = f"{page.path} is a page that Sourcefold composed from other documents."
        groups.join((written or documents)[0], page, CopyKind.EXPORT, why)
    return groups.listed(origin)


class _Groups:
    def __init__(self, documents: Sequence[Provenance]) -> None:
        self.number = {document.path: n for n, document in enumerate(documents)}
        self._reasons: list[Copy] = []

    def are_joined(self, first: Provenance, second: Provenance) -> bool:
        return self.number[first.path] == self.number[second.path]

    def join(self, first: Provenance, second: Provenance, kind: CopyKind, why: str) -> None:
        kept, merged = sorted((self.number[first.path], self.number[second.path]))
        if kept != merged:
            self.number = {path: kept if n == merged else n for path, n in self.number.items()}
            self._reasons.append(Copy(kind, (first.path, second.path), why))

    def listed(self, origin: str) -> list[Group]:
        groups = []
        for number in sorted(set(self.number.values())):
            paths = tuple(path for path, n in self.number.items() if n == number)
            reasons = tuple(reason for reason in self._reasons if reason.paths[0] in paths)
            groups.append(Group(paths, origin in paths, reasons))
        return groups


def _why_a_copy(first: Provenance, second: Provenance) -> tuple[CopyKind, str] | None:
    if first.original == second.original:
        return CopyKind.EXPORT, "They are one document, exported by Sourcefold."
    if first.wiki and first.wiki == second.wiki and first.name == second.name:
        return CopyKind.REVISION, "They are revisions of one page."
    if first.text().words == second.text().words:
        return CopyKind.IDENTICAL, "Their words are identical."
    if shared := shared_by_documents(first.text(), second.text()):
        return CopyKind.SHARED_TEXT, f"They share {shared}."
    if shared := shared_by_paragraphs(first.paragraph(), second.paragraph()):
        return CopyKind.PASTED_PARAGRAPH, f"The paragraphs that carry the claim share {shared}."
    return None


def _mirrored(
    documents: Sequence[Provenance], mirrors: Mapping[str, str], groups: _Groups
) -> Iterator[tuple[Provenance, Provenance]]:
    """Pair off documents so that sources which are one origin count as the fullest of them does.

    Joining them all would let a mirror take away what two articles of the original establish.
    """
    families: dict[str, list[Provenance]] = {}
    for document in documents:
        families.setdefault(_first_source(document.source, mirrors), []).append(document)
    for family in families.values():
        held: dict[str, set[int]] = {}
        for document in family:
            held.setdefault(document.source, set()).add(groups.number[document.path])
        fullest = max(held, key=lambda source: len(held[source]))
        own = [document for document in family if document.source == fullest]
        for document in family:
            if not any(groups.are_joined(document, other) for other in own):
                yield max(own, key=lambda other: other.name == document.name), document


def _first_source(source: str, mirrors: Mapping[str, str]) -> str:
    """Follow declarations to their end, or to the least name of a ring of them."""
    chain = [source]
    while (mirrored := mirrors.get(chain[-1])) is not None:
        if mirrored in chain:
            return min(chain[chain.index(mirrored) :])
        chain.append(mirrored)
    return chain[-1]
