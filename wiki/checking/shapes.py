"""The one JSON shape of a finding, which is also its OpenAPI description."""

from rest_framework import serializers

from search.claims.findings import Evidence, Verdict
from search.claims.outcomes import CopyKind, LackKind
from wiki.api.search_shapes import Citation
from wiki.slugs import document_url


class SpanField(serializers.ListField):
    """A start and an end, in characters (code points)."""

    child = serializers.IntegerField()


class TextsField(serializers.ListField):
    child = serializers.CharField()


class WitnessSerializer(serializers.Serializer):
    path = serializers.CharField(source="document.path")
    title = serializers.CharField(source="document.title")
    url = serializers.SerializerMethodField()
    quote = serializers.CharField(help_text="One or two sentences of the prose, verbatim.")
    citation = Citation()
    terms = TextsField(help_text="The claim's terms that the quote or its title carries.")
    highlights = serializers.ListField(child=SpanField(), help_text="Where the quote has them.")
    omitted = TextsField(help_text="The claim's words that a witness was allowed to lack.")
    references = TextsField(help_text="Markdown of the footnotes attached to the quote.")
    holes = TextsField(help_text="Templates whose text is missing from the quote.")

    def get_url(self, evidence: Evidence) -> str:
        document = evidence.document
        return document_url(document.source.name, document.name, evidence.ordinal)


class DifferenceSerializer(serializers.Serializer):
    claimed = serializers.CharField()
    claim_span = SpanField()
    found = serializers.CharField()
    quote_span = SpanField()


class DisputeSerializer(WitnessSerializer):
    differences = DifferenceSerializer(many=True)


class LackSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(LackKind)}.")
    text = serializers.CharField(help_text="The word at fault.")
    explanation = serializers.CharField()


class NearestSerializer(WitnessSerializer):
    lacks = LackSerializer(many=True)


class CopySerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(CopyKind)}.")
    paths = TextsField()
    explanation = serializers.CharField()


class WitnessGroupSerializer(serializers.Serializer):
    paths = TextsField(help_text="Documents that count as one source.")
    is_origin = serializers.BooleanField(help_text="They are the origin and its copies.")
    reasons = CopySerializer(many=True)


class FindingSerializer(serializers.Serializer):
    claim = serializers.CharField()
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    span = SpanField(allow_null=True, help_text="Where the claim stands in `text`.")
    language = serializers.CharField()
    negation_checked = serializers.BooleanField()
    notes = TextsField(help_text="Sentences to show beside the verdict.")
    witnesses = WitnessSerializer(many=True)
    groups = WitnessGroupSerializer(many=True)
    disputes = DisputeSerializer(many=True)
    nearest = NearestSerializer(allow_null=True)


class FindingsSerializer(serializers.Serializer):
    results = FindingSerializer(many=True)
