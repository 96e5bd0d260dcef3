"""What `lint` finds."""

from dataclasses import dataclass
from enum import StrEnum

from wiki.slugs import page_url

ERROR, WARNING = "error", "warning"


class Kind(StrEnum):
    BROKEN_LINK = "broken_link"
    AMBIGUOUS_LINK = "ambiguous_link"
    REDIRECT_LOOP = "redirect_loop"
    ORPHAN = "orphan"
    EMPTY_PAGE = "empty_page"
    MISSING_SOURCE = "missing_source"
    CHANGED_INPUT = "changed_input"
    STALE_CURATION = "stale_curation"


_ERRORS = frozenset({Kind.BROKEN_LINK, Kind.REDIRECT_LOOP, Kind.MISSING_SOURCE})


@dataclass(frozen=True, slots=True, order=True)
class Finding:
    kind: Kind
    source_name: str
    path: str
    """The document, file or decision at fault."""
    message: str
    slug: str = ""
    """Its page, if it has one."""

    @property
    def severity(self) -> str:
        """An error is something that a reader can follow and that leads nowhere."""
        return ERROR if self.kind in _ERRORS else WARNING

    @property
    def url(self) -> str:
        return page_url(self.slug) if self.slug else ""

    def as_json(self) -> dict[str, str]:
        return {
            "kind": self.kind.value,
            "severity": self.severity,
            "source": self.source_name,
            "path": self.path,
            "slug": self.slug,
            "message": self.message,
        }
