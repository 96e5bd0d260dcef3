from django.db import models


class Passage(models.Model):
    """An indexed chunk. Its id is the rowid in the FTS5 table `search_text`."""

    chunk = models.OneToOneField("corpus.Chunk", models.DO_NOTHING, related_name="+")

    def __str__(self) -> str:
        return f"Passage {self.pk}"
