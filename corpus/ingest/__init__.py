"""The ingest pipeline: one reader, workers that convert, and one writer."""
