"""The routes that search, complete titles and verify citations."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from search.results import SearchRequest
from search.titles import suggest
from search.verification import Cited
from wiki import finding
from wiki.api import search_shapes as shapes
from wiki.api.parameters import validated


class SearchView(APIView):
    @extend_schema(
        operation_id="search", parameters=[shapes.SearchParameters], responses=shapes.SearchPage
    )
    def get(self, request: Request) -> Response:
        """Find passages, best first, each with a citation."""
        values = validated(shapes.SearchParameters, request.query_params.dict())
        community = values.pop("community", "")
        asked = SearchRequest(query=values.pop("q"), **values)
        found = finding.find(asked, community)
        url = replace_query_param(
            request.build_absolute_uri(), "offset", asked.offset + asked.limit
        )
        return Response(finding.results_json(found) | {"next": url if found.has_more else None})


class SuggestView(APIView):
    @extend_schema(
        operation_id="suggest", parameters=[shapes.SuggestParameters], responses=shapes.Suggestions
    )
    def get(self, request: Request) -> Response:
        """Complete a title, an alias or the name of a redirect."""
        values = validated(shapes.SuggestParameters, request.query_params.dict())
        found = suggest(values.pop("q"), **values)
        return Response({"results": list(map(finding.suggestion_json, found)), "next": None})


class VerifyCitationsView(APIView):
    @extend_schema(
        operation_id="verify_citations", request=shapes.Citations, responses=shapes.Verifications
    )
    def post(self, request: Request) -> Response:
        """Say whether each stored citation is unchanged, moved, changed or gone."""
        citations = validated(shapes.Citations, request.data)["citations"]
        verifications = finding.verify_citations([Cited(**each) for each in citations])
        return Response({"results": list(map(asdict, verifications)), "next": None})
