"""The search route."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from search.results import SearchRequest
from search.searching import search
from wiki.api.parameters import validated
from wiki.slugs import document_url


class SearchParameters(serializers.Serializer):
    q = serializers.CharField(source="query")
    source = serializers.CharField(default="")  # type: ignore[assignment]
    limit = serializers.IntegerField(default=10, min_value=1, max_value=100)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=1000)


class SearchView(APIView):
    @extend_schema(parameters=[SearchParameters], responses=dict)
    def get(self, request: Request) -> Response:
        asked = SearchRequest(**validated(SearchParameters, request.query_params))
        found = search(asked)
        results = [
            {
                "path": hit.document.path,
                "title": hit.document.title,
                "text": hit.text,
                "score": hit.score,
                "url": document_url(hit.document.source.name, hit.document.name, hit.ordinal),
                "citation": asdict(hit.citation),
            }
            for hit in found.hits
        ]
        after = replace_query_param(
            request.build_absolute_uri(), "offset", asked.offset + asked.limit
        )
        return Response({"results": results, "next": after if found.has_more else None})
