"""Character references, by MediaWiki's rules: one that is not valid stays as it is written."""

import re
from functools import lru_cache
from html.entities import html5

ENTITY = r"&(?:[A-Za-z][A-Za-z\d]{1,31}|#\d{1,8}|#[xX][\dA-Fa-f]{1,8});"
_ENTITY = re.compile(ENTITY, re.ASCII)


@lru_cache(maxsize=4096)
def character(entity: str) -> str:
    if entity[1] != "#":
        return html5.get(entity[1:], entity)
    code = int(entity[3:-1], 16) if entity[2] in "xX" else int(entity[2:-1])
    is_valid = (
        code in (0x09, 0x0A)
        or 0x20 <= code <= 0x7E
        or 0xA0 <= code <= 0xD7FF
        or 0xE000 <= code <= 0xFFFD
        or 0x10000 <= code <= 0x10FFFF
    )
    return chr(code) if is_valid else entity


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: character(match[0]), text)
