"""Benchmarks. Each prints the table that its page under `docs/` holds."""
