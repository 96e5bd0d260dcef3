"""Routes for pages and raw text."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus.store.reading import find_document, raw_text
from wiki.api.parameters import validated
from wiki.models import Page


class PageSummary(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Page
        fields = ["slug", "kind", "title", "url", "body_hash"]


class WholePage(PageSummary):
    body = serializers.CharField()

    class Meta(PageSummary.Meta):
        fields = [*PageSummary.Meta.fields, "body", "frontmatter"]


class BySlug(pagination.CursorPagination):
    ordering = "slug"
    page_size = 100


class PageList(generics.ListAPIView):
    serializer_class = PageSummary
    pagination_class = BySlug

    def get_queryset(self) -> QuerySet[Page]:
        given = self.request.query_params
        columns = {"kind": "kind", "source": "source_name", "title": "title"}
        filters = {column: given[name] for name, column in columns.items() if name in given}
        return Page.objects.filter(**filters).defer("body", "frontmatter")


class PageDetail(generics.RetrieveAPIView):
    serializer_class = WholePage
    queryset = Page.objects.all()
    lookup_field = "slug"


class RawParameters(serializers.Serializer):
    path = serializers.CharField(trim_whitespace=False)


class RawView(APIView):
    @extend_schema(parameters=[RawParameters], responses=dict)
    def get(self, request: Request) -> Response:
        document = find_document(validated(RawParameters, request.query_params)["path"])
        return Response({"path": document.path, "text": raw_text(document)})
