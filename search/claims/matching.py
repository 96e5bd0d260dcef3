"""Whether a passage carries a claim. Nothing here needs Django."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from search.analysis import base_language, fold, guess_language
from search.analysis.languages import UNDETERMINED
from search.claims.alignment import Alignment, align
from search.claims.closeness import detached_terms
from search.claims.coverage import cover
from search.claims.lexicon import LANGUAGES, lexicon_for
from search.claims.order import misplaced_terms
from search.claims.outcomes import Difference, Lack, LackKind, Span
from search.claims.reading import Reading, read
from search.claims.stance import stance_lacks
from search.claims.words import Kind, sentences

# A sentence that seems to hold less of the claim than this is not read closely.
_LEAST_SHARE = 0.6
# Every row of a table can look like the claim.
_MOST_WINDOWS = 8


@dataclass(frozen=True, slots=True)
class Match:
    """How one or two sentences compare with a claim."""

    span: Span
    """Of the quote, in the passage. The other ranges count from its start."""
    language: str
    terms: tuple[str, ...]
    omitted: tuple[str, ...]
    highlights: tuple[Span, ...]
    share: float
    """Of the claim's terms, those that it carries."""
    lacks: tuple[Lack, ...]
    differences: tuple[Difference, ...]

    @property
    def is_witness(self) -> bool:
        return not self.lacks and not self.differences

    @property
    def is_dispute(self) -> bool:
        return not self.lacks and bool(self.differences)

    @property
    def rank(self) -> tuple[bool, bool, float, int]:
        """Higher is nearer to being a witness."""
        return self.is_witness, self.is_dispute, self.share, -len(self.lacks)


class Matcher:
    """Compares one claim with any number of passages."""

    def __init__(self, claim: str) -> None:
        self.claim = claim
        self.language = guess_language(claim)
        self._readings: dict[str, Reading] = {}

    def reading(self, language: str = "", prose: str = "") -> Reading:
        """Read the claim as this passage, of a document in this language, would have it."""
        language = _shared_language(self.language, base_language(language), prose)
        if language not in self._readings:
            self._readings[language] = read(self.claim, lexicon_for(language))
        return self._readings[language]

    def match(self, prose: str, title: str = "", language: str = "") -> Match | None:
        """Return a passage's witness, else its dispute, else a near miss if one came up."""
        claim = self.reading(language, prose)
        clues = _clues(claim, title)
        if _share(clues, fold(prose)) < _LEAST_SHARE:
            return None
        best = None
        for span in _likeliest(claim, prose, clues):
            found = _compare(claim, prose, span, title)
            if found.is_witness:
                return found
            if (best is None or found.rank > best.rank) and not _is_scattered(found, prose):
                best = found
        return best

    def nearest(self, prose: str, title: str = "", language: str = "") -> Match | None:
        """Return the sentence that holds most of the claim, however little that is."""
        claim = self.reading(language, prose)
        clues = _clues(claim, "")
        spans = sentences(prose)
        span = max(spans, key=lambda s: _share(clues, fold(prose[slice(*s)])), default=None)
        found = _compare(claim, prose, span, title) if span else None
        return found if found and found.highlights else None


def _shared_language(guessed: str, stated: str, prose: str) -> str:
    """Choose the word lists, from a guess at the claim's language and the document's own.

    A claim is too short to tell Chinese from Japanese in kanji, or English from any other language
    in Latin letters, and a document may be in another language than its source states.
    """
    if guessed in ("ja", "ko") or not stated:
        return guessed
    if guessed == "zh":
        return "ja" if stated == "ja" else "zh"
    if " the " in prose and (stated == "en" or guessed in ("en", UNDETERMINED)):
        return "en"
    if stated == "en" and guessed == UNDETERMINED:
        return "en"
    return guessed if stated in (*LANGUAGES, UNDETERMINED) else stated


def _clues(claim: Reading, title: str) -> list[tuple[str, ...]]:
    """For each term that the title lacks, strings of which folded text that carries it has one."""
    folded_title, spellings = fold(title), claim.lexicon.spellings
    clues = []
    for place in claim.terms:
        word = claim.words[place]
        if word.kind is not Kind.NUMBER and word.form not in folded_title:
            base = spellings.get(word.form, word.form)
            others = (form for form, counts_as in spellings.items() if counts_as == base)
            clues.append(
                (word.key[: max(len(word.key) - 1, 3)], fold(claim.spelling([place])), *others)
            )
    return clues


def _share(clues: Sequence[tuple[str, ...]], folded: str) -> float:
    found = sum(any(clue in folded for clue in spellings) for spellings in clues)
    return found / len(clues) if clues else 1.0


def _likeliest(claim: Reading, prose: str, clues: Sequence[tuple[str, ...]]) -> list[Span]:
    """Return the few stretches worth reading: those with its words and numbers, short first."""
    numbers = [claim.spelling([at]) for at in claim.terms if claim.words[at].kind is Kind.NUMBER]

    def promise(window: tuple[float, Span]) -> tuple[float, int]:
        share, (start, end) = window
        return share, sum(number in prose[start:end] for number in numbers)

    windows = [window for window in _windows(prose, clues) if window[0] >= _LEAST_SHARE]
    spans = [span for _, span in nlargest(_MOST_WINDOWS, windows, key=promise)]
    return sorted(spans, key=lambda span: span[1] - span[0])


def _windows(prose: str, clues: Sequence[tuple[str, ...]]) -> Iterator[tuple[float, Span]]:
    """Yield each sentence, then each two in a row that hold more than either does alone."""
    spans = sentences(prose)
    folded = [fold(prose[slice(*span)]) for span in spans]
    shares = [_share(clues, sentence) for sentence in folded]
    yield from zip(shares, spans, strict=True)
    for n in range(len(spans) - 1):
        if prose.count("\n", spans[n][1], spans[n + 1][0]) < 2:
            share = _share(clues, folded[n] + folded[n + 1])
            if share > max(shares[n : n + 2]) or (share == 1 and min(shares[n : n + 2]) > 0):
                yield share, (spans[n][0], spans[n + 1][1])


def _is_scattered(match: Match, prose: str) -> bool:
    """Whether two sentences merely have some of the terms between them, which is no near miss."""
    is_unrelated = any(lack.kind not in (LackKind.NEGATION, LackKind.HEDGE) for lack in match.lacks)
    return is_unrelated and len(sentences(prose[slice(*match.span)])) > 1


def _compare(claim: Reading, prose: str, span: Span, title: str) -> Match:
    passage = read(prose[slice(*span)], claim.lexicon)
    alignment = align(claim, passage)
    coverage = cover(alignment, read(title, claim.lexicon), prose)
    lacks = [*coverage.lacks, *stance_lacks(alignment)]
    if not coverage.lacks:
        lacks += _arrangement_lacks(alignment)
    shown = sorted(alignment.places[p] for p in coverage.carried if p in alignment.places)
    return Match(
        span=span,
        language=claim.lexicon.language,
        terms=tuple(dict.fromkeys(map(claim.spelling, claim.whole_words(coverage.carried)))),
        omitted=tuple(claim.spelling([place]) for place in coverage.omitted),
        highlights=tuple(map(passage.span, passage.whole_words(shown))),
        share=len(coverage.carried) / max(len(claim.terms), 1),
        lacks=tuple(dict.fromkeys(lacks)),
        differences=tuple(coverage.differences),
    )


def _arrangement_lacks(alignment: Alignment) -> list[Lack]:
    """Return the first fault alone, since one often breaks several rules."""
    for place in misplaced_terms(alignment):
        word = alignment.claim.word_at(place)
        return [Lack(LackKind.ORDER, word, f"It puts the words around “{word}” in other roles.")]
    for place in detached_terms(alignment):
        word = alignment.claim.word_at(place)
        return [Lack(LackKind.CLOSENESS, word, f"It has “{word}”, but apart from the rest.")]
    return []
