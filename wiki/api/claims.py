"""The corroborate route."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from search.claims.corroborating import Finding, corroborate
from wiki.api.parameters import validated
from wiki.slugs import document_url


class CorroborateBody(serializers.Serializer):
    claims = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=200)


class CorroborateView(APIView):
    @extend_schema(request=CorroborateBody, responses=dict)
    def post(self, request: Request) -> Response:
        claims = validated(CorroborateBody, request.data)["claims"]
        return Response({"results": [_as_json(corroborate(claim)) for claim in claims]})


def _as_json(finding: Finding) -> dict[str, object]:
    witnesses = [
        {
            "path": witness.document.path,
            "title": witness.document.title,
            "quote": witness.quote,
            "url": document_url(
                witness.document.source.name, witness.document.name, witness.ordinal
            ),
        }
        for witness in finding.witnesses
    ]
    return {"claim": finding.claim, "verdict": finding.verdict, "witnesses": witnesses}
