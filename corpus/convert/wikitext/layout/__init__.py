"""The last pass: lay a scan's text and marks out as the Markdown of `docs/architecture.md`."""
