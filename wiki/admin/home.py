"""The admin's home page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from corpus.models import CurationChange
from wiki.admin.decisions import about, with_names
from wiki.admin.site import may
from wiki.admin.views import show
from wiki.curating.describing import described
from wiki.models import Job

ROWS_SHOWN = 6


@admin.site.admin_view
def home(request: HttpRequest) -> HttpResponse:
    jobs = list(Job.objects.unfinished().order_by("pk")[:ROWS_SHOWN])
    steps = with_names(CurationChange.objects.order_by("-pk"))[:ROWS_SHOWN]
    sees_history = may(request, "corpus.view_curationchange")
    return show(
        request,
        "home",
        "Curate the wiki",
        jobs=jobs if may(request, "wiki.view_job") else [],
        unapplied=not jobs and CurationChange.objects.filter(applied=False).exists(),
        steps=[(step, about(step), described(step)) for step in steps] if sees_history else [],
    )
