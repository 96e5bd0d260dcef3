from corpus.models.curation import Curation, CurationChange
from corpus.models.documents import Chunk, Document, Image, Source, Template, TemplateUse
from corpus.models.graph import Edge, Link, Node
from corpus.models.history import Change, Run
from corpus.models.prose import BaseProse, LossEvent, Policy

__all__ = [
    "BaseProse",
    "Change",
    "Chunk",
    "Curation",
    "CurationChange",
    "Document",
    "Edge",
    "Image",
    "Link",
    "LossEvent",
    "Node",
    "Policy",
    "Run",
    "Source",
    "Template",
    "TemplateUse",
]
