"""Which of two revisions is the newer."""

from typing import NamedTuple
from urllib.parse import quote


class Revision(NamedTuple):
    """Either part is empty where the input does not state it, as notes and records do not."""

    timestamp: str
    id: str

    def is_before(self, other: "Revision") -> bool:
        """Whether it is known to be older. Imports give old edits new ids, so time goes first."""
        if self.timestamp and other.timestamp and self.timestamp != other.timestamp:
            return self.timestamp < other.timestamp
        both_numbers = self.id.isdecimal() and other.id.isdecimal()
        return both_numbers and by_number(self.id) < by_number(other.id)


def by_number(digits: str) -> tuple[int, str]:
    """Sort digits as their number would be, and anything else in some fixed order."""
    return len(digits), digits


def revision_url(base_url: str, name: str, revision: str) -> str:
    """Address a page's revision on its wiki, or give "" if the wiki's address is not known."""
    if not base_url:
        return ""
    url = base_url + quote(name.replace(" ", "_"), safe="/:(),")
    separator = "&" if "?" in url else "?"
    return f"{url}{separator}oldid={quote(revision)}" if revision else url
