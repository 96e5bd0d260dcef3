"""The index's ordinary tables. A migration creates the rest in SQL:

- `search_text`, the FTS5 table of prose, whose rowid is a chunk's id;
- `search_dropped`, the same for the text that conversion dropped;
- `search_term`, the number of passages that hold each term.
"""

from django.db import models


class IndexState(models.Model):
    """The one row that describes the index. An index that was never written to has none."""

    analyser = models.TextField(help_text="The version that made its terms.")
    complete = models.BooleanField(help_text="False while it is being rebuilt.")

    def __str__(self) -> str:
        return self.analyser


class Language(models.Model):
    """The size of the passages in one language."""

    code = models.CharField(max_length=35, primary_key=True)
    passages = models.IntegerField()
    characters = models.BigIntegerField()

    def __str__(self) -> str:
        return self.code


class Entry(models.Model):
    """An indexed document or redirect."""

    # A plain integer key is SQLite's rowid, which needs no second index; a foreign key is not.
    document_id = models.IntegerField(primary_key=True)
    language = models.CharField(max_length=35, blank=True, help_text="As stated, or as guessed.")
    digest = models.BigIntegerField(help_text="Of its terms; see search.index.")

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Document {self.document_id}"


class Passage(models.Model):
    """An indexed chunk, in a row small enough to read by the thousand."""

    chunk_id = models.IntegerField(primary_key=True)
    document_id = models.IntegerField()
    precedence = models.BigIntegerField(help_text="Breaks ties, whatever the order of ingest.")

    def __str__(self) -> str:
        return f"Chunk {self.chunk_id}"


class Name(models.Model):
    """A title or alias of a document or redirect."""

    document_id = models.IntegerField(db_index=True)
    key = models.TextField(db_index=True, help_text="See search.titles.name_key.")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
