"""The ways out: a vault, a static site, passages and the graph."""
