"""A community's key terms. They depend on its members alone, so edits elsewhere leave them be."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

_SHOWN = 10
_CONSIDERED = 60
_LONGEST = 40
# Not `\w`, which would cut Hindi and Thai words at their vowel signs.
_WORD = re.compile(r"[^\s\x00-\x2c./:-@\[-`{-\x7f\u2000-\u206f\u3000-\u303f\uff00-\uff20]+")
_FILLER = frozenset(
    """about after also been before being between both does during each from have here into list
    more most only other over some such than that their them then there these they this those
    through under using very were what when where which while will with without your""".split()  # noqa: SIM905
)


def phrases_of(text: str) -> Iterator[str]:
    """Yield the words that could name a subject, and each pair of them that stands together."""
    previous = None
    for word in _WORD.finditer(text):
        if _could_name(word[0]):
            yield word[0]
            if previous and text[previous.end() : word.start()] == " ":
                yield f"{previous[0]} {word[0]}"
            previous = word


def key_terms(mentions: Iterable[Iterable[str]]) -> list[str]:
    """Given what each member mentions, return what most of them share, in its usual spelling."""
    spellings = [{_folded(term): term for term in terms} for terms in mentions]
    members = Counter(chain.from_iterable(spellings))
    shared = [term for term, count in members.items() if count > 1 and _is_telling(term)]
    ranked = sorted(shared, key=lambda term: (-members[term], -len(term), term))[:_CONSIDERED]
    chosen: list[str] = []
    for term in ranked:
        # A word gives way to a phrase that accounts for most of its uses.
        is_fragment = any(_within(term, t) and 3 * members[t] >= 2 * members[term] for t in ranked)
        repeats = any(_within(term, t) or (" " in t and _within(t, term)) for t in chosen)
        if not is_fragment and not repeats:
            chosen.append(term)
    return [_usual_spelling(term, spellings) for term in chosen[:_SHOWN]]


def _usual_spelling(term: str, spellings: Iterable[Mapping[str, str]]) -> str:
    uses = Counter(member[term] for member in spellings if term in member)
    return max(uses, key=lambda spelling: (uses[spelling], spelling))


def _could_name(word: str) -> bool:
    """Most languages keep their filler under four letters. Acronyms and CJK words are short too."""
    is_long = len(word) >= 4 or (len(word) >= 2 and (word.isupper() or word >= "\u3040"))
    return is_long and word.lower() not in _FILLER


def _folded(term: str) -> str:
    return term.lower().removesuffix("s")


def _within(part: str, whole: str) -> bool:
    return part != whole and part in whole and bool(re.search(rf"\b{re.escape(part)}s?\b", whole))


def _is_telling(term: str) -> bool:
    return len(term) <= _LONGEST and any(map(str.isalpha, term))
