"""The prose cache. Its rows never change: another policy or context gets rows of its own."""

from functools import cached_property

from django.db import models

from corpus import policy
from corpus.convert.result import Mode


class Policy(models.Model):
    hash = models.CharField(max_length=64, unique=True)
    canonical = models.TextField()

    class Meta:
        verbose_name_plural = "policies"

    def __str__(self) -> str:
        return self.hash[:12]

    @cached_property
    def value(self) -> policy.Policy:
        return policy.Policy.from_canonical(self.canonical)


class BaseProse(models.Model):
    """What one raw text gives under one policy, in one context."""

    raw_hash = models.CharField(max_length=64)
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+", db_index=False)
    context_hash = models.CharField(max_length=32)
    # An index on the three columns of the key would be eight times the size of this one.
    digest = models.BigIntegerField(db_index=True, help_text="See corpus.store.cache.")
    text = models.BinaryField(help_text="Packed against the raw text; see corpus.packing.")
    markup = models.BinaryField(help_text="Markdown, links and footnotes; see corpus.packing.")
    account = models.BinaryField(help_text="Every loss, with its range; see corpus.packing.")

    class Meta:
        verbose_name_plural = "base prose"

    def __str__(self) -> str:
        return self.raw_hash[:12]


class LossEvent(models.Model):
    """The total of what one chunk lost in one way, for reports. Its prose has the ranges."""

    prose = models.ForeignKey(BaseProse, models.DO_NOTHING, related_name="loss_events")
    kind = models.CharField(max_length=32)
    name = models.TextField(blank=True, help_text="For holes, the template.")
    stage = models.CharField(max_length=32)
    mode = models.CharField(max_length=16, choices=[(m.value, m.value) for m in Mode])
    count = models.IntegerField()
    size = models.IntegerField(help_text="Bytes before less bytes after.")

    class Meta:
        indexes = [
            models.Index(fields=["name", "prose"], condition=models.Q(kind="hole"), name="holes")
        ]

    def __str__(self) -> str:
        return f"{self.count} × {self.kind}"

    @property
    def converter(self) -> str:
        return self.prose.policy.value.converter
