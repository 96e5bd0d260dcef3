"""Finding passages, and the documents that carry a claim."""
