"""Starting, watching and cancelling background jobs."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from corpus.errors import SourcefoldError
from corpus.store.faults import StoppedError, stopping
from wiki.admin.lists import ReadOnlyAdmin, column_filter
from wiki.admin.views import address, address_of, author_of, may_view, needs, posted, require, show
from wiki.curating.values import language_code
from wiki.jobs import queue, uploads
from wiki.models import Job

REFRESH_SECONDS = 2
FAILURES_SHOWN = 500

STARTED_BY_BUTTON: dict[str, tuple[Job.Kind, dict[str, Any]]] = {
    "apply": (Job.Kind.APPLY, {}),
    "project": (Job.Kind.PROJECT, {}),
    "recluster": (Job.Kind.PROJECT, {"recluster": True}),
    "lint": (Job.Kind.LINT, {}),
}

# Whoever could not have asked for a job may not run it again.
_TO_START = {Job.Kind.INGEST: "corpus.add_source", Job.Kind.REMOVE: "corpus.delete_source"}


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["job", "state", "progress", "author", "created_at"]
    list_filter = [column_filter("state", Job.State.values), column_filter("kind", Job.Kind.values)]
    list_defer = ["failures"]
    fields = ["author", "created_at", "started_at", "finished_at"]
    change_list_template = "admin/job_list.html"
    change_form_template = "admin/job.html"

    def job(self, job: Job) -> str:
        return str(job)

    def progress(self, job: Job) -> str:
        if job.state != Job.State.RUNNING:
            return job.outcome
        if job.share is None:
            return f"{job.step}: {job.done:,}"
        return format_html('<progress value="{}"></progress> {}', job.share, job.step)

    def tools(self, request: HttpRequest, row: Job) -> dict[str, str]:
        tools = {"Builds": address("wiki_build_changelist")}
        if row.kind == Job.Kind.LINT:
            tools = {"Findings": address("wiki_lintfinding_changelist")}
        if self.has_delete_permission(request, row):
            tools["Delete"] = address("wiki_job_delete", row.pk)
        return tools

    def detail_context(self, request: HttpRequest, row: Job) -> dict[str, Any]:
        return {
            "job": row,
            "ahead": Job.objects.unfinished().filter(pk__lt=row.pk).order_by("pk").first(),
            "failures": row.failures[:FAILURES_SHOWN],
            "refresh": None if row.is_finished else REFRESH_SECONDS,
        }

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return bool(obj and obj.is_finished) and request.user.has_perm("wiki.delete_job")

    def delete_model(self, request: HttpRequest, obj: Job) -> None:
        obj.delete()
        uploads.sweep()


@needs("wiki.add_job")
@require_POST
def start(request: HttpRequest, button: str) -> HttpResponse:
    kind, options = STARTED_BY_BUTTON[button]
    return watch(request, queue.enqueue(kind, author_of(request), **options))


@needs("wiki.change_job")
@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    queue.cancel(job)
    return watch(request, job)


@needs("wiki.change_job")
@require_POST
def run_again(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    require(request, _TO_START.get(Job.Kind(job.kind), "wiki.add_job"))
    queue.run_again(job)
    return watch(request, job)


def watch(request: HttpRequest, job: Job) -> HttpResponse:
    """Lead to a job's page, or to the home page if the user may not see jobs."""
    return redirect(address_of(job) if may_view(request, job) else "admin:index")


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text="A MediaWiki export, compressed or not; JSON Lines records; a graph; or one "
        f"note. At most {filesizeformat(settings.SOURCEFOLD_UPLOAD_BYTES)}."
    )
    source = forms.RegexField(
        r"^[^/]*\Z",
        max_length=255,
        required=False,
        strip=True,
        help_text="Empty for the dump's or the file's own name. An existing source is updated.",
        error_messages={"invalid": "A source's name cannot hold a slash."},
    )
    language = forms.CharField(required=False, help_text="Its code, if the file states none.")
    licence = forms.CharField(required=False, max_length=1_000)
    complete = forms.BooleanField(
        required=False, help_text="The file holds the whole source: remove documents that it lacks."
    )

    def clean_language(self) -> str:
        try:
            return language_code(self.cleaned_data["language"])
        except SourcefoldError as error:
            raise forms.ValidationError(str(error)) from None


@needs("corpus.add_source")
@csrf_exempt  # The check reads the body, so it must wait until the handler is in place.
def upload(request: HttpRequest) -> HttpResponse:
    length = request.META.get("CONTENT_LENGTH", "")
    if str(length).isdecimal() and int(length) > settings.SOURCEFOLD_UPLOAD_BYTES:
        limit = filesizeformat(settings.SOURCEFOLD_UPLOAD_BYTES)
        return _refusal(request, 413, f"Give a file over {limit} to the ingest command.")
    handler = uploads.UploadHandler(request)
    request.upload_handlers = [handler]
    try:
        with stopping():
            return _receive(request, handler)
    except StoppedError as error:
        return _refusal(request, 507, str(error))
    finally:
        handler.discard()


@csrf_protect
def _receive(request: HttpRequest, handler: uploads.UploadHandler) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return show(request, "upload", "Upload", form=form)
    options = {name: value for name, value in form.cleaned_data.items() if name != "file"}
    with transaction.atomic():
        path = handler.keep()
        job = queue.enqueue(
            Job.Kind.INGEST, author_of(request), path.name, upload=path.parent.name, **options
        )
    return watch(request, job)


def _refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    messages.error(request, message)
    return show(request, "upload", "Upload", status=status, form=UploadForm())
