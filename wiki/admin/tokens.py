"""API tokens. A key is shown once, where the stock admin would list it and write it to its log."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from rest_framework.authtoken.models import Token, TokenProxy

from wiki.admin.views import needs, posted, require, show


class TokenForm(forms.Form):
    user = forms.ModelChoiceField(
        User.objects.order_by("username"),
        help_text="The token reads as this user. It replaces the one that they have.",
    )


@admin.register(TokenProxy)
class TokenAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", tokens, name="authtoken_tokenproxy_changelist")]


@needs("authtoken.view_tokenproxy")
def tokens(request: HttpRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    issued = None
    if form.is_valid():
        issued = _replace(request, form.cleaned_data["user"], issue="revoke" not in request.POST)
        form = TokenForm()
    rows = Token.objects.select_related("user").order_by("user__username")
    return show(request, "tokens", "API tokens", form=form, tokens=rows, issued=issued)


@transaction.atomic
def _replace(request: HttpRequest, user: Any, *, issue: bool) -> Token | None:
    held = Token.objects.filter(user=user)
    if issue:
        require(request, "authtoken.add_tokenproxy")
    if held.exists() or not issue:
        require(request, "authtoken.delete_tokenproxy")
        held.delete()
    note = "Issued an API token." if issue else "Revoked the API token."
    admin.site.get_model_admin(User).log_change(request, user, note)
    messages.success(request, note)
    return Token.objects.create(user=user) if issue else None
