"""The second pass: replace each node of the tree with wikitext, a marker or nothing."""
