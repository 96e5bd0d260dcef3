"""Which of two revisions is the newer."""

from typing import NamedTuple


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
