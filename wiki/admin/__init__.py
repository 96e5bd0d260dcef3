"""The curators' admin. Derived rows belong to the program, so they are read-only."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


for label in ("corpus", "search", "wiki"):
    admin.site.register(apps.get_app_config(label).get_models(), ReadOnlyAdmin)
