"""A language's code as browsers want it, and the direction in which it is written."""

# Wikimedia's codes that are not BCP 47, or that mean something else there.
_TAGS = {
    "als": "gsw",
    "simple": "en",
    "zh-classical": "lzh",
    "zh-min-nan": "nan",
    "zh-yue": "yue",
}
_RIGHT_TO_LEFT = frozenset(
    "ar arc ary arz azb ckb dv fa glk he iw ks lrc mzn nqo pnb ps sd skr syr ug ur yi".split()  # noqa: SIM905
)
_RIGHT_TO_LEFT_SCRIPTS = frozenset({"adlm", "arab", "hebr", "nkoo", "syrc", "thaa"})


def language_tag(code: str) -> str:
    """Return the value for `lang`, where "" says that the language is unknown."""
    return _TAGS.get(code, code or "").replace("_", "-")


def direction(code: str) -> str:
    """Return the value for `dir`. With no language, the browser goes by the first letter."""
    language, *subtags = language_tag(code).lower().split("-")
    if language in ("", "und", "mul"):
        return "auto"
    if scripts := [subtag for subtag in subtags if len(subtag) == 4]:
        return "rtl" if scripts[0] in _RIGHT_TO_LEFT_SCRIPTS else "ltr"
    return "rtl" if language in _RIGHT_TO_LEFT else "ltr"
