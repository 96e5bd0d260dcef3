"""What was ingested.

Foreign keys do nothing on delete: `corpus.store.removal` deletes in SQL, because Django's
cascade would load every row first. One that leads a constraint needs no index of its own.
"""

from django.db import models

from corpus import codec
from corpus.models.fields import PackedTextField
from corpus.records import Format, SourceKind


class Source(models.Model):
    """A named collection: one wiki, notes folder, JSONL file or graph."""

    name = models.CharField(max_length=255, unique=True)
    kind = models.CharField(max_length=16, choices=[(k.value, k.value) for k in SourceKind])
    title = models.TextField(blank=True)
    language = models.CharField(max_length=35, blank=True)
    licence = models.TextField(blank=True)
    base_url = models.TextField(blank=True)
    location = models.TextField(blank=True, help_text="The path from which it was last read.")
    stated = models.JSONField(
        default=dict, help_text="What its input and flags said, before any curation."
    )
    policy = models.ForeignKey("Policy", models.PROTECT, related_name="+")
    is_sample = models.BooleanField(default=False)
    ingested_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class DocumentQuerySet(models.QuerySet["Document"]):
    def published(self) -> "DocumentQuerySet":
        """Articles and redirects that readers may know of."""
        return self.filter(hidden=False)

    def articles(self) -> "DocumentQuerySet":
        return self.published().filter(redirect="")


class Document(models.Model):
    """One article, note, record or redirect."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="documents")
    external_id = models.TextField()
    name = models.TextField(help_text="Its path is SOURCE/NAME.")
    title = models.TextField(blank=True)
    format = models.CharField(max_length=16, choices=[(f.value, f.value) for f in Format])
    stated_language = models.CharField(max_length=35, blank=True)
    language = models.CharField(max_length=35, blank=True, help_text="Its own, else its source's.")
    namespace = models.IntegerField(default=0)
    revision = models.TextField(blank=True)
    timestamp = models.CharField(max_length=35, blank=True)
    redirect = models.TextField(blank=True)
    aliases = models.JSONField(default=list, blank=True)
    metadata = models.JSONField(default=dict, blank=True)
    content_hash = models.CharField(max_length=64)
    size = models.IntegerField(help_text="Bytes of raw text.")
    policy = models.ForeignKey("Policy", models.PROTECT, related_name="+", db_index=False)
    output_digest = models.BigIntegerField(default=0, help_text="Of all that its conversion gave.")
    stale = models.BooleanField(default=False, help_text="A template that it uses has changed.")
    displaced = models.BooleanField(default=False, help_text="A newer page has its title.")
    draft = models.BooleanField(default=False, help_text="Its front matter keeps it unpublished.")
    hidden = models.BooleanField(default=False, help_text="A draft, displaced, or curated so.")

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "external_id"], name="document_identity")
        ]
        indexes = [
            models.Index(fields=["source", "name"], name="document_path"),
            models.Index(
                fields=["source", "name"], condition=models.Q(hidden=True), name="document_hidden"
            ),
        ]

    def __str__(self) -> str:
        return self.path

    @property
    def path(self) -> str:
        return f"{self.source.name}/{self.name}"


class Chunk(models.Model):
    """A run of a document's raw text. A document's chunks concatenate to it exactly."""

    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="chunks", db_index=False)
    ordinal = models.IntegerField()
    headings = models.JSONField(default=list, blank=True)
    offset = models.IntegerField(help_text="The byte of the document at which it starts.")
    size = models.IntegerField(help_text="Bytes of raw text.")
    raw_hash = models.CharField(max_length=64)
    prose = models.ForeignKey("BaseProse", models.DO_NOTHING, related_name="chunks")
    raw = PackedTextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "ordinal"], name="chunk_place")]

    def __str__(self) -> str:
        return f"{self.document} #{self.ordinal}"

    @property
    def text(self) -> str:
        """Its prose."""
        return codec.unpack_part(bytes(self.prose.text), self.raw.encode()).decode()


class Template(models.Model):
    """A dump's own `Template:` page."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="templates", db_index=False)
    name = models.TextField()
    timestamp = models.CharField(max_length=35, blank=True)
    content_hash = models.CharField(max_length=64)
    text = PackedTextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="template_name")]

    def __str__(self) -> str:
        return self.name


class TemplateUse(models.Model):
    """A `Template:` page that a document's conversion looked up, found or not."""

    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="template_uses")
    name = models.TextField(db_index=True)

    def __str__(self) -> str:
        return self.name


class Image(models.Model):
    """A picture from a notes folder, kept in the store so that a backup holds it too."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="images", db_index=False)
    name = models.TextField()
    media_type = models.CharField(max_length=64)
    content_hash = models.CharField(max_length=64)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="image_name")]

    def __str__(self) -> str:
        return self.name
