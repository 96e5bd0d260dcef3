"""Curators' decisions. Natural keys, not foreign keys, let them outlive any rebuild."""

from django.db import models


class Field(models.TextChoices):
    """What a decision is about. `docs/architecture.md` gives each one's key and value."""

    HIDDEN = "hidden"
    ALIASES = "aliases"
    NOTE = "note"
    PIN = "pin"
    COMMUNITY_NAME = "community_name", "Community name"
    COMMUNITY_DESCRIPTION = "community_description", "Community description"
    QUARANTINE = "quarantine"
    LICENCE = "licence"
    LANGUAGE = "language"
    CONVERTER = "converter"
    WITHOUT = "without", "Left out"
    MIRROR_OF = "mirror_of", "Mirror of"
    RULE = "rule", "Template rule"
    TOPIC = "topic"
    PHRASE = "phrase"


class Decision(models.Model):
    source_name = models.CharField(max_length=255, blank=True)
    external_id = models.TextField(blank=True)
    field = models.CharField(max_length=32, choices=Field)
    # A name, not an account: curation is exported to stores that have other accounts.
    author = models.CharField(max_length=150)
    reason = models.TextField(blank=True)
    made_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return " ".join(filter(None, [self.field, self.source_name, self.external_id]))


class Curation(Decision):
    """A decision that is in force."""

    value = models.JSONField()

    class Meta:
        verbose_name = "decision"
        # Making, changing and withdrawing a decision are one act, so they are one permission.
        default_permissions = ("view", "change")
        constraints = [
            models.UniqueConstraint(
                fields=["field", "source_name", "external_id"], name="curation_key"
            )
        ]


class CurationChange(Decision):
    """One step in the history of a decision, where null is no decision."""

    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    applied = models.BooleanField(default=False, help_text="Prose and pages reflect it.")

    class Meta:
        verbose_name = "history entry"
        verbose_name_plural = "history"
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["source_name", "external_id"], name="curationchange_subject"),
            models.Index(
                fields=["id"], condition=models.Q(applied=False), name="curationchange_waiting"
            ),
        ]
