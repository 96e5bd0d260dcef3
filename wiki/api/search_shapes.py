"""What the search routes take and give, for validation and for the OpenAPI description."""

from typing import Any

from rest_framework import serializers as s

from search.results import MOST_CHARACTERS, MOST_RESULTS, MOST_SKIPPED
from search.verification import Status

MOST_CITATIONS = 200


def _filter(help_text: str) -> Any:
    return s.CharField(required=False, allow_blank=True, help_text=help_text)


class SearchParameters(s.Serializer):
    q = s.CharField(
        allow_blank=True,
        help_text=f'Words, "a phrase", -word or prefix*; up to {MOST_CHARACTERS:,} characters.',
    )
    source = _filter("Only this source.")
    language = _filter("Only documents in this language, such as `ja`.")
    category = _filter("Only documents in this category, or with this tag.")
    community = _filter("Only the members of the community with this slug.")
    dropped = s.BooleanField(default=False, help_text="Search the text that conversion dropped.")
    quarantined = s.BooleanField(default=False, help_text="Include passages in quarantine.")
    limit = s.IntegerField(default=10, min_value=1, max_value=MOST_RESULTS)
    offset = s.IntegerField(default=0, min_value=0, max_value=MOST_SKIPPED)


class Citation(s.Serializer):
    path = s.CharField()
    revision = s.CharField()
    start = s.IntegerField(help_text="With `end`, a range of UTF-8 bytes in the raw text.")
    end = s.IntegerField()
    hash = s.CharField(help_text="The SHA-256 of those bytes.")
    policy_hash = s.CharField()
    licence = s.CharField()
    upstream_url = s.CharField()


class SearchResult(s.Serializer):
    path = s.CharField()
    title = s.CharField()
    source: Any = s.CharField()
    language = s.CharField()
    headings = s.ListField(child=s.CharField(), help_text="Above the passage, outermost first.")
    text = s.CharField()
    highlights = s.ListField(
        child=s.ListField(child=s.IntegerField(), min_length=2, max_length=2),
        help_text="Ranges of Unicode code points in `text`, each `[start, end]`.",
    )
    score = s.FloatField()
    url = s.CharField(help_text="The passage's place on its page.")
    citation = Citation()
    quarantine = s.CharField(help_text="Why the passage is in quarantine; empty if it is not.")


class Correction(s.Serializer):
    word = s.CharField()
    replacement = s.CharField()


class SearchPage(s.Serializer):
    results = SearchResult(many=True)
    next = s.URLField(allow_null=True)
    corrections = Correction(many=True)
    found_in_dropped = s.BooleanField(help_text="Nothing was found, but `dropped` would find some.")
    message = s.CharField(help_text="The corrections and `found_in_dropped`, in words.")


class SuggestParameters(s.Serializer):
    q = s.CharField(allow_blank=True, max_length=MOST_CHARACTERS, help_text="The start of a name.")
    source = _filter("Only this source.")
    limit = s.IntegerField(default=10, min_value=1, max_value=MOST_RESULTS)


class Suggestion(s.Serializer):
    name = s.CharField(help_text="The title, alias or redirect that matched.")
    title = s.CharField()
    path = s.CharField()
    url = s.CharField()


class Suggestions(s.Serializer):
    results = Suggestion(many=True)
    next = s.URLField(allow_null=True)


class StoredCitation(s.Serializer):
    """A citation as a result gave it. Its other fields may be sent too."""

    path = s.CharField(trim_whitespace=False)
    start = s.IntegerField(min_value=0)
    end = s.IntegerField(min_value=0)
    hash = s.RegexField("^[0-9a-f]{64}$")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["end"] < attrs["start"]:
            raise s.ValidationError({"end": "It comes before `start`."})
        return attrs


class Citations(s.Serializer):
    citations = s.ListField(child=StoredCitation(), min_length=1, max_length=MOST_CITATIONS)


class Verification(s.Serializer):
    status = s.ChoiceField([status.value for status in Status])
    citation = Citation(allow_null=True, help_text="Where the same bytes are now.")


class Verifications(s.Serializer):
    results = Verification(many=True)
    next = s.URLField(allow_null=True)
