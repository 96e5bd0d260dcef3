"""Uploading an input, to be ingested as a job."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from corpus.errors import SourcefoldError
from corpus.management.base import comma_list
from corpus.sources import MAX_NAME_CHARACTERS
from corpus.store.faults import StoppedError, stopping
from wiki.admin.jobs import watch
from wiki.admin.views import author_of, needs, posted, show
from wiki.curating.values import language_code
from wiki.jobs.queue import enqueue
from wiki.jobs.uploads import UploadHandler
from wiki.models import Job


class UploadForm(forms.Form):
    """Its fields, after the file, are the flags of the `ingest` command."""

    file = forms.FileField(
        help_text="A MediaWiki export, compressed or not; JSON Lines records; a graph; or one "
        f"note. At most {filesizeformat(settings.SOURCEFOLD_UPLOAD_BYTES)}."
    )
    source = forms.RegexField(
        r"^[^/]*\Z",
        max_length=MAX_NAME_CHARACTERS,
        required=False,
        strip=True,
        help_text="Empty for the dump's or the file's own name. Name a source to update it.",
        error_messages={"invalid": "A source's name cannot hold a slash."},
    )
    language = forms.CharField(required=False, help_text="Its code, such as en.")
    licence = forms.CharField(required=False)
    complete = forms.BooleanField(
        required=False, help_text="The file holds the whole source: remove documents that it lacks."
    )
    namespaces = forms.CharField(
        required=False, help_text="For a dump: others to read beside the main one, such as Help."
    )
    private_types = forms.CharField(
        required=False, help_text="For a graph: types of node that get no page, between commas."
    )
    encoding = forms.CharField(
        required=False, help_text="For text that is not Unicode: its encoding, such as gbk."
    )

    def clean_language(self) -> str:
        try:
            return language_code(self.cleaned_data["language"])
        except SourcefoldError as error:
            raise forms.ValidationError(str(error)) from None

    def options(self) -> dict[str, Any]:
        """Return the arguments of `IngestOptions`, as JSON can hold them."""
        given = self.cleaned_data
        lists = {name: comma_list(given[name]) for name in ("namespaces", "private_types")}
        stated = {name: given[name] for name in ("source", "language", "licence", "complete")}
        return stated | {"reading": lists | {"encoding": given["encoding"]}}


@needs("corpus.add_source")
@csrf_exempt  # The check reads the body, so it must wait until the handler is in place.
def upload(request: HttpRequest) -> HttpResponse:
    length = request.META.get("CONTENT_LENGTH", "")
    if str(length).isdecimal() and int(length) > settings.SOURCEFOLD_UPLOAD_BYTES:
        limit = filesizeformat(settings.SOURCEFOLD_UPLOAD_BYTES)
        return _refusal(request, 413, f"Give a file over {limit} to the ingest command.")
    handler = UploadHandler(request)
    request.upload_handlers = [handler]
    try:
        with stopping():
            return _receive(request, handler)
    except StoppedError as error:
        return _refusal(request, 507, str(error))
    finally:
        handler.discard()


@csrf_protect
def _receive(request: HttpRequest, handler: UploadHandler) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return show(request, "upload", "Upload", form=form)
    with transaction.atomic():
        path = handler.keep()
        options = form.options() | {"upload": path.parent.name}
        job = enqueue(Job.Kind.INGEST, author_of(request), path.name, **options)
    return watch(request, job)


def _refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    messages.error(request, message)
    return show(request, "upload", "Upload", status=status, form=UploadForm())
