"""Curators' decisions: checking them, recording them and making them take effect."""

from corpus.curation import Decision, Field
from wiki.curating.deciding import decide, decide_all, submit, undoing

__all__ = ["Decision", "Field", "decide", "decide_all", "submit", "undoing"]
