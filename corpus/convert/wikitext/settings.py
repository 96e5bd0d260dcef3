"""A policy in the form that the converter asks questions of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from corpus import titles, vocabulary
from corpus.convert.wikitext.templates.rulebook import Rulebook
from corpus.policy import Policy

_SIMPLIFIED = ("zh-hans", "zh-cn", "zh-sg", "zh-my", "zh")
_TRADITIONAL = ("zh-hant", "zh-tw", "zh-hk", "zh-mo", "zh")
_VARIANTS = {"zh": _SIMPLIFIED, "gan": ("gan-hans",), "wuu": _SIMPLIFIED, "sr": ("sr-ec",)}
_LOCALISED_WORDS = ("defaultsort", "displaytitle", "formatnum", "pagename")


class Settings:
    def __init__(self, policy: Policy) -> None:
        words = vocabulary.words(policy.language)
        self.language = vocabulary.base_language(policy.language)
        self.capital_links = policy.capital_links
        self.without = frozenset(policy.without)
        self.rules = Rulebook(self.language, policy.rules)
        self.variants = _variants(policy.language.lower(), self.language)
        """The script variants to show, best first; none where `-{…}-` is plain text."""
        self.namespace_numbers = titles.namespace_numbers(policy.language, policy.namespaces)
        self.namespace_names = dict(policy.namespaces)
        self.other_languages = frozenset(words["interlanguage"]) - {self.language}
        self.other_wikis = frozenset(words["interwiki"])
        self.english_words = {
            word.lower(): meaning for meaning in _LOCALISED_WORDS for word in words[meaning]
        }
        self.switch = _any_of(words["switch"], re.IGNORECASE)
        self.frame_option = _any_of(words["frame"])
        sizes = rb"|\d*(?:x\d+)? *(?:%b)+" % _any_of(words["pixels"]).pattern
        self.image_option = re.compile(_any_of(words["option"]).pattern + sizes, re.DOTALL)


@lru_cache(maxsize=16)
def settings_for(policy: Policy) -> Settings:
    return Settings(policy)


def _variants(code: str, language: str) -> tuple[str, ...]:
    if language not in _VARIANTS:
        return ()
    if code.startswith("zh-"):
        return (code, *(_TRADITIONAL if code in _TRADITIONAL else _SIMPLIFIED))
    return _VARIANTS[language]


def _any_of(words: Iterable[str], flags: int = re.DOTALL) -> re.Pattern[bytes]:
    choices = (re.escape(word.encode()).replace(rb"\*", b".*") for word in words)
    return re.compile(b"|".join(choices), flags)
