"""The change feed, by which a client keeps its own copy in step."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus.models import Change
from wiki.api.paging import LARGEST_ID, Limit, next_url
from wiki.api.parameters import validated
from wiki.passages import document_key

_SUBJECTS = [Change.Subject.DOCUMENT.value, Change.Subject.SOURCE.value]


class Since(Limit):
    since = serializers.IntegerField(
        default=0, min_value=0, max_value=LARGEST_ID, help_text="An earlier answer's `cursor`."
    )


class ChangeEntry(serializers.Serializer):
    subject = serializers.ChoiceField(_SUBJECTS)
    source = serializers.CharField(source="source_name")  # type: ignore[assignment]
    id = serializers.SerializerMethodField(help_text="The document's; null for a source.")
    path = serializers.SerializerMethodField(help_text="Null for a source or a removal.")
    removed = serializers.BooleanField()

    def get_id(self, change: Change) -> str | None:
        is_document = change.subject == Change.Subject.DOCUMENT
        return document_key(change.source_name, change.external_id) if is_document else None

    def get_path(self, change: Change) -> str | None:
        is_readable = change.subject == Change.Subject.DOCUMENT and not change.removed
        return f"{change.source_name}/{change.name}" if is_readable else None


class ChangeFeed(serializers.Serializer):
    results = ChangeEntry(many=True)
    next = serializers.URLField(allow_null=True)
    cursor = serializers.IntegerField(help_text="Pass it as `since` to get what follows.")


class ChangeList(APIView):
    @extend_schema(parameters=[Since], responses=ChangeFeed)
    def get(self, request: Request) -> Response:
        """List the latest change to each document and source, oldest first."""
        asked = validated(Since, request.query_params)
        later = Change.objects.filter(pk__gt=asked["since"], subject__in=_SUBJECTS).order_by("pk")
        found = list(later[: asked["limit"] + 1])
        shown = found[: asked["limit"]]
        cursor = shown[-1].pk if shown else asked["since"]
        more = next_url(request, "since", cursor) if len(found) > len(shown) else None
        return Response(ChangeFeed({"results": shown, "next": more, "cursor": cursor}).data)
