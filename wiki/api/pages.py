"""Routes for the wiki's pages and the links between them."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus.errors import NotFoundError
from wiki.api.paging import Limit, Offset, keyed_page, list_of, next_url, offset_page
from wiki.api.parameters import validated, verbatim
from wiki.graph import queries
from wiki.models import Page
from wiki.raw import open_path
from wiki.slugs import PageKind, make_slug, slug_range

_NUMEROUS = (PageKind.DOCUMENT, PageKind.ENTITY, PageKind.CATEGORY, PageKind.COMMUNITY)


class PageSummary(serializers.Serializer):
    slug = serializers.CharField()
    kind = serializers.ChoiceField(list(PageKind))
    title = serializers.CharField()
    url = serializers.CharField(source="get_absolute_url")
    body_hash = serializers.CharField(help_text="The SHA-256 of the UTF-8 body.")


class WholePage(PageSummary):
    body = serializers.CharField(help_text="Markdown.")
    frontmatter = serializers.DictField()


class PageFilter(Limit):
    kind = serializers.ChoiceField(list(PageKind), required=False)
    source = verbatim(source="source_name", required=False)  # type: ignore[assignment]
    title = verbatim(required=False, help_text="An exact match.")
    after = verbatim(source="slug__gt", required=False, help_text="Set by `next`.")


class PageList(APIView):
    @extend_schema("pages_list", [PageFilter], responses=list_of(PageSummary))
    def get(self, request: Request) -> Response:
        """List pages, in the order of their slugs."""
        filters = validated(PageFilter, request.query_params)
        limit = filters.pop("limit")
        if filters.get("kind") in _NUMEROUS:
            # By the index of kinds, each page of the list would sort the whole list.
            kind, source = filters.pop("kind"), filters.get("source_name")
            low, high = slug_range(kind, source) if source else (f"{kind}/", f"{kind}0")
            filters.update(slug__gt=max(filters.get("slug__gt", ""), low), slug__lt=high)
        pages = Page.objects.filter(**filters).defer("body", "frontmatter")
        return keyed_page(request, PageSummary, pages, "slug", limit)


class PageDetail(APIView):
    @extend_schema(responses=WholePage)
    def get(self, request: Request, slug: str) -> Response:
        """Return one page. An old slug gives the page that it now leads to."""
        return Response(WholePage(find_page(slug)).data)


def find_page(slug: str) -> Page:
    if page := queries.follow(slug):
        return page
    raise NotFoundError(f"There is no page with the slug {slug!r}.")


class LinkedPage(serializers.Serializer):
    slug = serializers.CharField()
    kind = serializers.ChoiceField(list(PageKind))
    title = serializers.CharField()
    url = serializers.CharField()


class Backlink(serializers.Serializer):
    page = LinkedPage()
    sentence = serializers.CharField(help_text="The sentence in which the link stands.")


class LinkEnd(Offset):
    path = verbatim(required=False, help_text="A document's path.")
    slug = verbatim(required=False, help_text="Or any page's slug.")

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if ("path" in attrs) == ("slug" in attrs):
            raise serializers.ValidationError("Give either `path` or `slug`.")
        if "slug" in attrs:
            return attrs | {"slug": find_page(attrs["slug"]).slug}
        document = open_path(attrs["path"])
        return attrs | {"slug": make_slug(PageKind.DOCUMENT, document.source.name, document.name)}


class LinkList(APIView):
    @extend_schema(parameters=[LinkEnd], responses=list_of(LinkedPage))
    def get(self, request: Request) -> Response:
        """List the pages that a page links to, then its categories and tags."""
        asked = validated(LinkEnd, request.query_params)
        linked = [*queries.outgoing(asked["slug"]), *queries.categories_of(asked["slug"])]
        return offset_page(request, LinkedPage, list(dict.fromkeys(linked)), asked)


class BacklinkList(APIView):
    @extend_schema(parameters=[LinkEnd], responses=list_of(Backlink))
    def get(self, request: Request) -> Response:
        """List the pages that link to a page."""
        asked = validated(LinkEnd, request.query_params)
        found = queries.backlinks(asked["slug"], asked["limit"], asked["offset"])
        end = asked["offset"] + asked["limit"]
        more = next_url(request, "offset", end) if found.total > end else None
        return Response({"results": Backlink(found.items, many=True).data, "next": more})
