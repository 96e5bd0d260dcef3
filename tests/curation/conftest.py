import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils.http import urlencode

from corpus.ingest.workers import Workers
from wiki.jobs import tasks
from wiki.jobs.working import work

# Two groups of three that link among themselves, so that there are two communities.
PAGES = {
    "Kiln": "A kiln fires [[clay]] under a [[glaze]]. It stands {{Span|3|metres}} tall.\n"
    "[[Category:Pottery]]",
    "Clay": "Clay is dug from pits for the [[kiln]] and takes a [[glaze]].<ref>A book</ref>\n"
    "[[Category:Pottery]]",
    "Glaze": "A glaze melts on [[clay]] in the [[kiln]].",
    "Loom": "A loom weaves [[wool]] with a [[shuttle]].",
    "Wool": "Wool goes on the [[loom]] by [[shuttle]].",
    "Shuttle": "A shuttle carries [[wool]] across the [[loom]].",
}


class Curator:
    """A signed-in user of the admin, whose jobs run when `finish` is called."""

    def __init__(self, user):
        self.client = Client()
        self.client.force_login(user)

    def get(self, path, **query):
        return self.client.get(f"/admin/{path}", query, follow=True)

    def post(self, path, data=None, **query):
        return self.client.post(f"/admin/{path}?{urlencode(query)}", data or {}, follow=True)

    def save(self, subject, key, **edits):
        """Open a decision form, edit some of its fields, and submit it as a browser would."""
        return self.submit(self.get(f"decide/{subject}/", **key).context["form"], **edits)

    def submit(self, form, **edits):
        data = {field.name: field.value() for field in form}
        data |= {field.html_initial_name: field.value() for field in form} | edits
        filled = {name: value for name, value in data.items() if value not in (None, False)}
        return self.client.post(form.url, filled, follow=True)

    def finish(self):
        return work()


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path, monkeypatch):
    settings.SOURCEFOLD_HOME = tmp_path / "own-home"
    settings.SOURCEFOLD_HOME.mkdir()
    monkeypatch.setattr(tasks, "Workers", lambda: Workers(1))


@pytest.fixture
def wiki(store):
    store.dump(PAGES)
    return store


@pytest.fixture
def curator(admin_user):
    return Curator(admin_user)


@pytest.fixture
def staff(django_user_model):
    """Make a curator who has only the given permissions."""

    def make(*codenames):
        user = django_user_model.objects.create_user("-".join(["staff", *codenames]), is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        return Curator(user)

    return make
