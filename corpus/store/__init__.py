"""The SQLite store: opening it, and reading, writing and removing documents."""
