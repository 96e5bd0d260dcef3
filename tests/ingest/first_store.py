"""Make the store that every later release must open whole: `python -m tests.ingest.first_store`.

Run this only before a stored format is released. Afterwards the file is the point: add another
beside it, and never make this one again.
"""

import hashlib
import json
import lzma
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

STORE = Path(__file__).with_name("stores") / "format-1.sqlite3.xz"
CONTENTS = STORE.with_name("format-1.json")

DECISIONS = [
    ("hidden", "sample-en", "19", True),
    ("aliases", "sample-en", "2", ["The old light"]),
    ("note", "sample-notes", "Start here.md", "Read this first."),
    ("pin", "sample-en", "21", "10"),
    ("community_name", "sample-en", "2", "Lights and wrecks"),
    ("licence", "sample-zh", "", "CC0 1.0"),
    ("converter", "sample-ko", "", "wikitext-base-v1"),
    ("without", "sample-ja", "", ["tables"]),
    ("rule", "sample-en", "Chart square", {"action": "pattern", "value": "square {1}"}),
    ("topic", "", "Pottery", {"query": "kiln clay", "source": ""}),
    ("phrase", "", "obey this notice", True),
]


def contents():
    """Describe the open store by what users put in it and get from it, in no schema's terms."""
    from django.contrib.auth.models import User

    from corpus.models import Curation, CurationChange, Document, Image, Template
    from corpus.store.reading import load_document
    from wiki.models import Page

    def digest(*texts):
        return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]

    def describe(document):
        stored = load_document(document)
        return [document.hidden, digest(stored.record.text, *(c.prose for c in stored.chunks))]

    keys = ("field", "source_name", "external_id")
    described = {
        "documents": {each.path: describe(each) for each in Document.objects.all()},
        "templates": {each.name: digest(each.text) for each in Template.objects.all()},
        "images": {each.name: digest(bytes(each.content).hex()) for each in Image.objects.all()},
        "pages": {page.slug: digest(page.body) for page in Page.objects.all()},
        "curation": list(Curation.objects.order_by(*keys).values_list(*keys, "value", "author")),
        "history": CurationChange.objects.count(),
        "accounts": list(User.objects.values_list("username", "is_staff")),
    }
    return json.dumps(described, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def fill():
    from django.contrib.auth.models import User

    from corpus.curation import Field
    from corpus.models import Run, Source
    from corpus.store.opening import open_store
    from wiki.curating import decide
    from wiki.sample import load_sample

    open_store()
    load_sample()
    User.objects.create_user("curator", is_staff=True)
    for field, source, key, value in DECISIONS:
        decide(Field(field), source, key, value, author="curator")
    # The paths of the machine that made it are of no use to anyone else.
    for model in (Source, Run):
        model.objects.update(location="")


def main():
    import django

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SOURCEFOLD_HOME=home, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        fill()
        with closing(sqlite3.connect(Path(home, "sourcefold.sqlite3"))) as store:
            store.execute("VACUUM INTO ?", [f"{home}/copy"])
        STORE.parent.mkdir(exist_ok=True)
        STORE.write_bytes(lzma.compress(Path(home, "copy").read_bytes()))
        CONTENTS.write_text(contents(), "utf-8")


if __name__ == "__main__":
    main()
