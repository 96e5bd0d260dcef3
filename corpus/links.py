"""Finding the links that may point at a name."""

import hashlib
import unicodedata


def link_key(name: str) -> int:
    """Hash what every spelling of a link to `name` has in common.

    A note may be linked by any tail of its path, in any case and with or without its extension,
    so the key only narrows the candidates; resolving a link compares the names themselves.
    """
    last = unicodedata.normalize("NFC", name).rpartition("/")[2].replace("_", " ").casefold()
    for extension in (".md", ".wiki", ".mediawiki", ".txt"):
        last = last.removesuffix(extension)
    return int.from_bytes(
        hashlib.blake2b(last.strip().encode(), digest_size=6).digest(), signed=True
    )
