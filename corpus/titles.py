"""MediaWiki's rules for titles."""

import re

_SPACES = re.compile(r"[\s_]+")
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[:?([^\[\]|\n]+)", re.IGNORECASE)


def normalise_title(title: str, capital: bool = True) -> str:
    """Spell a title as its page does: with single spaces, and a capital if the wiki forces one."""
    title = _SPACES.sub(" ", title).strip()
    first = title[:1].upper()
    # A letter such as ß has no single capital, and MediaWiki leaves it alone.
    return first + title[1:] if capital and len(first) == 1 else title


def redirect_target(wikitext: str) -> str:
    """Return the title that a `#REDIRECT` page points to, or "" for any other text."""
    match = _REDIRECT.match(wikitext)
    return match[1].strip() if match else ""
