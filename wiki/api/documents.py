"""Routes for what was ingested: sources, documents, and their raw text, chunks and losses."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus.convert.account import joined_losses
from corpus.convert.result import ConvertedChunk, Mode
from corpus.models import Document
from corpus.store.reading import load_document, raw_text, upstream_url
from corpus.summary import summarise_sources
from search.quarantine import Quarantine
from wiki.api.paging import LARGEST_ID, Limit, Offset, keyed_page, list_of, offset_page
from wiki.api.parameters import validated, verbatim
from wiki.api.search_shapes import Citation
from wiki.passages import document_key, passage_json
from wiki.raw import open_path
from wiki.slugs import document_url


class SourceSummary(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.CharField()
    language = serializers.CharField()
    licence = serializers.CharField(help_text="Empty if unknown.")
    articles = serializers.IntegerField()
    redirects = serializers.IntegerField()
    size = serializers.IntegerField(help_text="Bytes of raw text.")


class SourceList(APIView):
    @extend_schema(responses=list_of(SourceSummary))
    def get(self, request: Request) -> Response:
        """List the sources."""
        sources = SourceSummary(summarise_sources(), many=True)
        return Response({"results": sources.data, "next": None})


class DocumentSummary(serializers.Serializer):
    id = serializers.SerializerMethodField(help_text="Stays the same when the page moves.")
    path = serializers.CharField()
    title = serializers.CharField()
    url = serializers.SerializerMethodField()
    format = serializers.CharField()
    language = serializers.CharField()
    revision = serializers.CharField()
    redirect = serializers.CharField(help_text="Its target, if it is a redirect.")
    size = serializers.IntegerField(help_text="Bytes of raw text.")
    content_hash = serializers.CharField(help_text="The SHA-256 of the raw text.")
    policy_hash = serializers.CharField(source="policy.hash")
    licence = serializers.CharField(source="source.licence")
    upstream_url = serializers.SerializerMethodField()

    def get_id(self, document: Document) -> str:
        return document_key(document.source.name, document.external_id)

    def get_url(self, document: Document) -> str:
        return document_url(document.source.name, document.name)

    def get_upstream_url(self, document: Document) -> str:
        return upstream_url(document)


class DocumentFilter(Limit):
    source = verbatim(source="source__name", required=False)  # type: ignore[assignment]
    after = serializers.IntegerField(
        source="pk__gt",
        required=False,
        min_value=0,
        max_value=LARGEST_ID,
        help_text="Set by `next`.",
    )


class DocumentList(APIView):
    @extend_schema(parameters=[DocumentFilter], responses=list_of(DocumentSummary))
    def get(self, request: Request) -> Response:
        """List the documents, redirects included."""
        filters = validated(DocumentFilter, request.query_params)
        limit = filters.pop("limit")
        documents = (
            Document.objects.published().filter(**filters).select_related("source", "policy")
        )
        return keyed_page(request, DocumentSummary, documents, "pk", limit)


class Address(serializers.Serializer):
    path = verbatim(help_text="`SOURCE/NAME`, or any path that a Sources list prints.")
    source = verbatim(default="", help_text="Needed if two graphs name the path.")  # type: ignore[assignment]


class RawDocument(DocumentSummary):
    text = serializers.SerializerMethodField()

    def get_text(self, document: Document) -> str:
        return raw_text(document)


class RawView(APIView):
    @extend_schema(parameters=[Address], responses=RawDocument)
    def get(self, request: Request) -> Response:
        """Return a document with its raw text, as ingested."""
        return Response(RawDocument(open_path(**validated(Address, request.query_params))).data)


class PagedAddress(Address, Offset):
    pass


class Chunk(serializers.Serializer):
    id = serializers.CharField()
    ordinal = serializers.IntegerField()
    headings = serializers.ListField(child=serializers.CharField())
    text = serializers.CharField(help_text="The prose.")
    raw = serializers.CharField()
    url = serializers.CharField()
    citation = Citation()
    quarantine = serializers.CharField(help_text="Why it is quarantined; empty if it is not.")


class ChunkList(APIView):
    @extend_schema(parameters=[PagedAddress], responses=list_of(Chunk))
    def get(self, request: Request) -> Response:
        """List a document's chunks, whose `raw` texts concatenate to its own."""
        asked = validated(PagedAddress, request.query_params)
        document, quarantine = open_path(asked["path"], asked["source"]), Quarantine.load()
        chunks = [
            passage_json(document, ordinal, chunk, quarantine) | {"raw": chunk.raw}
            for ordinal, chunk in enumerate(load_document(document, losses=False).chunks)
        ]
        return offset_page(request, Chunk, chunks, asked)


class Loss(serializers.Serializer):
    start = serializers.IntegerField(allow_null=True, help_text="Null under version 1.")
    end = serializers.IntegerField(allow_null=True)
    kind = serializers.CharField()
    mode = serializers.ChoiceField(list(Mode))
    text = serializers.CharField(help_text="What stands for the range in the prose.")
    name = serializers.CharField(help_text="The template, if one was lost.")
    size = serializers.IntegerField(help_text="Bytes before less bytes after.")


class LossFilter(PagedAddress):
    kind = serializers.CharField(default="")


class LossList(APIView):
    @extend_schema(parameters=[LossFilter], responses=list_of(Loss))
    def get(self, request: Request) -> Response:
        """List the differences between a document's raw text and its prose."""
        asked = validated(LossFilter, request.query_params)
        chunks = load_document(open_path(asked["path"], asked["source"])).chunks
        losses = [loss for loss in _losses(chunks) if asked["kind"] in ("", loss["kind"])]
        return offset_page(request, Loss, losses, asked)


def _losses(chunks: tuple[ConvertedChunk, ...]) -> list[dict[str, Any]]:
    if tallies := [tally for chunk in chunks for tally in chunk.tallies]:
        rangeless = {"start": None, "end": None, "text": "", "name": ""}
        return [rangeless | tally._asdict() for tally in tallies]
    return [loss._asdict() | {"size": loss.size} for loss in joined_losses(chunks)]
