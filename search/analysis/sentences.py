"""Where sentences end."""

import re

_ABBREVIATIONS = "Mr|Ms|Dr|St|Mt|Jr|Sr|No|vs|ca|cf", "Mrs|Gen|Col|Rev|Inc|Ltd|Fig|Vol", "Prof|Capt"
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?:{words})\.)" for words in ("[A-ZА-Яa-z]", *_ABBREVIATIONS))

# It opens with a plain set of characters so that the regex engine can skip ahead to them.
SENTENCE_END = re.compile(
    rf"""[.!?。！？｡؟।॥։።။។]
    (?: (?<=[.!?]) {_NOT_ABBREVIATED} ["'”’»)\]]* (?=\s+[^\sa-zа-я])
      | (?<![.!?]) [！？」』”’）]*
    )""",
    re.VERBOSE,
)
_TRIMMED_LINE = re.compile(r"\S(?:[^\n]*\S)?")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return each sentence's range, without the space around it. A line break ends one too."""
    ends = [match.end() for match in SENTENCE_END.finditer(text)]
    return [
        line.span()
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True)
        for line in _TRIMMED_LINE.finditer(text, start, end)
    ]
