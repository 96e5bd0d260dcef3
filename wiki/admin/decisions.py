"""The decisions in force and their history: lists, undo, export and import."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from corpus.curation import DOCUMENT_FIELDS, Field
from corpus.errors import SourcefoldError
from corpus.models import Curation, CurationChange, Document
from wiki.admin.deciding import address_of_decision, save
from wiki.admin.lists import FixedFilter, ReadOnlyAdmin, SourceNameFilter
from wiki.admin.site import DECIDE, SEE_DECISIONS, may
from wiki.admin.views import address, author_of, link, needs, posted, show
from wiki.curating import undoing
from wiki.curating.describing import described, in_words
from wiki.curating.exchange import exported, read_decisions

# Some 5,000 decisions: more would keep other curators' saves waiting.
MAX_IMPORT_BYTES = 1_000_000

_CELL_CHARACTERS = 160


def with_names(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Add the name of each decision's document, since a page id means nothing to a curator."""
    documents = Document.objects.filter(
        source__name=OuterRef("source_name"), external_id=OuterRef("external_id")
    )
    name = When(field__in=DOCUMENT_FIELDS, then=Subquery(documents.values("name")[:1]))
    return rows.annotate(document_name=Case(name))


def about(row: Any) -> str:
    """Link to the form of a row that `with_names` gave."""
    name = row.external_id[:12] if row.field == Field.QUARANTINE else row.external_id
    path = "/".join(filter(None, [row.source_name, row.document_name or name]))
    return link(address_of_decision(row), path)


class FieldFilter(FixedFilter):
    title = "kind"
    parameter_name = "field"
    options = Field.choices


class DecisionRowAdmin(ReadOnlyAdmin):
    list_filter = [FieldFilter, SourceNameFilter]
    search_fields = ["external_id", "document_name", "author", "reason"]
    search_help_text = "Part of a name, a phrase, an author or a reason."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return with_names(super().get_queryset(request))

    def about(self, row: Any) -> str:
        return about(row)

    @admin.display(description="kind")
    def kind(self, row: Curation | CurationChange) -> str:
        return row.get_field_display()


@admin.register(Curation)
class CurationAdmin(DecisionRowAdmin):
    list_display = ["about", "kind", "decision", "author", "reason", "made_at"]
    list_display_links = None
    fields = ["about", "kind", "decision", "author", "reason", "made_at"]
    change_list_template = "admin/decision_list.html"

    def decision(self, row: Curation) -> str:
        return Truncator(in_words(row.field, row.value)).chars(_CELL_CHARACTERS)


@admin.register(CurationChange)
class HistoryAdmin(DecisionRowAdmin):
    list_display = ["made_at", "author", "about", "kind", "change", "reason"]
    fields = ["made_at", "author", "about", "kind", "whole_change", "reason", "applied"]

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*self.list_display, "undo"] if may(request, DECIDE) else self.list_display

    def change(self, step: CurationChange) -> str:
        return Truncator(described(step)).chars(_CELL_CHARACTERS)

    @admin.display(description="change")
    def whole_change(self, step: CurationChange) -> str:
        return described(step)

    def undo(self, step: CurationChange) -> str:
        # Django wraps a list in a form that has the CSRF token.
        button = '<button class="button" formaction="{}">Undo</button>'
        return format_html(button, address("undo", step.pk))


@needs(DECIDE)
@require_POST
@transaction.atomic
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(CurationChange, pk=pk)
    try:
        save(request, [undoing(step, author_of(request))])
    except SourcefoldError as error:
        messages.error(request, str(error))
    return redirect(address_of_decision(step))


@needs(SEE_DECISIONS)
def export(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="curation.json"'}
    return HttpResponse(exported(), content_type="application/json", headers=headers)


class ImportForm(forms.Form):
    file = forms.FileField(
        help_text="Its decisions replace those on the same things, and the others stay. "
        "If any of them is faulty, none is imported."
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > MAX_IMPORT_BYTES:
            limit = f"{MAX_IMPORT_BYTES // 1_000_000} MB"
            raise forms.ValidationError(f"Import a file over {limit} with the curation command.")
        return self.cleaned_data["file"]


@needs(DECIDE)
def import_(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            save(request, read_decisions(form.cleaned_data["file"], author_of(request)))
        except SourcefoldError as error:
            form.add_error("file", forms.ValidationError(str(error).splitlines()))
        else:
            return redirect("admin:corpus_curation_changelist")
    return show(request, "import", "Import curation", form=form)
