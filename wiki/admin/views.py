"""What the admin's own views share: permissions, the page's frame, and links."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from corpus.errors import NotFoundError, SourcefoldError
from wiki.admin.site import may

View = Callable[..., HttpResponse]


def needs(permission: str) -> Callable[[View], View]:
    """Make a function an admin view for staff who hold a permission."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            require(request, permission)
            try:
                return view(request, **arguments)
            except NotFoundError as error:
                raise Http404(str(error)) from None
            except SourcefoldError as error:
                messages.error(request, str(error))
                return show(request, "task", "That could not be done", status=400)

        return admin.site.admin_view(guarded)

    return decorate


def require(request: HttpRequest, permission: str) -> None:
    if not may(request, permission):
        raise PermissionDenied


def may_view(request: HttpRequest, row: Model) -> bool:
    return may(request, f"{row._meta.app_label}.view_{row._meta.model_name}")


def posted(request: HttpRequest) -> QueryDict | None:
    """Return a form's data. Unlike `request.POST or None`, this binds an empty submission."""
    return request.POST if request.method == "POST" else None


def show(
    request: HttpRequest, template: str, title: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    frame = admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"admin/{template}.html", frame | context, status=status)


def author_of(request: HttpRequest) -> str:
    return request.user.get_username()


def address(route: str, *arguments: Any, **query: Any) -> str:
    url = reverse(f"admin:{route}", args=arguments)
    return f"{url}?{urlencode(query)}" if query else url


def address_of(row: Model) -> str:
    return address(f"{row._meta.app_label}_{row._meta.model_name}_change", row.pk)


def link(url: str, label: object) -> SafeString:
    return format_html('<a href="{}" dir="auto">{}</a>', url, label)
