"""Connections as their input stated them. `wiki` resolves them to pages."""

from django.db import models

from corpus.convert.result import LinkKind
from corpus.models.documents import Document, Source


class Link(models.Model):
    """The first mention of a target in a document."""

    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="links")
    kind = models.CharField(max_length=16, choices=[(k.value, k.value) for k in LinkKind])
    target = models.TextField()
    key = models.BigIntegerField(db_index=True, help_text="See corpus.links.link_key.")
    ordinal = models.IntegerField(help_text="The chunk that mentions it.")
    position = models.IntegerField(help_text="The character of that chunk's prose.")

    def __str__(self) -> str:
        return self.target


class Node(models.Model):
    """A node of a graph file."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="nodes", db_index=False)
    external_id = models.TextField()
    name = models.TextField()
    type = models.TextField()
    aliases = models.JSONField(default=list, blank=True)
    description = models.TextField(blank=True)
    source_path = models.TextField(blank=True)
    private = models.BooleanField(default=False)
    metadata = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "external_id"], name="node_identity")
        ]

    def __str__(self) -> str:
        return self.name


class Edge(models.Model):
    """An edge of a graph file, between the external ids of two nodes."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="edges", db_index=False)
    tail = models.TextField()
    head = models.TextField()
    type = models.TextField()
    evidence = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "tail", "head", "type"], name="edge_identity")
        ]
        indexes = [models.Index(fields=["source", "head"], name="edge_head")]

    def __str__(self) -> str:
        return f"{self.tail} {self.type} {self.head}"
