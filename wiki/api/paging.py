"""Lists as `{"results": [...], "next": URL or null}`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

LARGEST_ID = 2**63 - 1


class Limit(serializers.Serializer):
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)


class Offset(Limit):
    offset = serializers.IntegerField(default=0, min_value=0, max_value=10**9)


@cache
def list_of(item: type[serializers.Serializer]) -> Any:
    """Describe a list for the schema."""
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__}List", fields)


def next_url(request: Request, parameter: str, value: object) -> str:
    return replace_query_param(request.build_absolute_uri(), parameter, str(value))


def keyed_page(
    request: Request, item: type[serializers.Serializer], rows: Any, key: str, limit: int
) -> Response:
    """Answer with the first rows by `key`. Unlike an offset, `after` survives removals."""
    found = list(rows.order_by(key)[: limit + 1])
    more = next_url(request, "after", getattr(found[limit - 1], key)) if found[limit:] else None
    return Response({"results": item(found[:limit], many=True).data, "next": more})


def offset_page(
    request: Request, item: type[serializers.Serializer], rows: Sequence[Any], asked: dict[str, Any]
) -> Response:
    start, end = asked["offset"], asked["offset"] + asked["limit"]
    more = next_url(request, "offset", end) if len(rows) > end else None
    return Response({"results": item(rows[start:end], many=True).data, "next": more})
