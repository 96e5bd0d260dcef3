"""A community's key terms. They depend on its members alone, so edits elsewhere leave them be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

_SHOWN = 10
_LONGEST = 40
_WORD = re.compile(r"[^\s\x00-\x2c./:-@\[-`{-\x7f\u2000-\u206f\u3000-\u303f\uff00-\uff20]+")
_FILLER = frozenset(
    """about after also been before being between both claim does during each from have here into
    list more most only other over some such than that their them then there these they this those
    through under using very were what when where which while will with without your""".split()  # noqa: SIM905
)


def words_of(text: str) -> Iterator[str]:
    """Yield the words that could name a subject. Most languages keep filler under four letters."""
    for word in _WORD.findall(text):
        word = word.strip("-")
        is_long = len(word) >= 4 or (len(word) >= 2 and (word.isupper() or word >= "\u3040"))
        if is_long and word.casefold() not in _FILLER:
            yield word


def key_terms(mentions: Iterable[Iterable[str]]) -> list[str]:
    """Given what each member mentions, return what most of them share, in its usual spelling."""
    members: Counter[str] = Counter()
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for terms in mentions:
        for folded, term in {term.casefold(): term for term in terms}.items():
            members[folded] += 1
            spellings[folded].append(term)
    shared = [term for term, count in members.items() if count > 1 and _is_telling(term)]
    chosen: list[str] = []
    for term in sorted(shared, key=lambda term: (-members[term], -len(term), term)):
        if not any(f" {term} " in f" {other} " for other in chosen):
            chosen.append(term)
            if len(chosen) == _SHOWN:
                break
    return [Counter(sorted(spellings[term])).most_common(1)[0][0] for term in chosen]


def _is_telling(term: str) -> bool:
    return len(term) <= _LONGEST and any(map(str.isalpha, term))
