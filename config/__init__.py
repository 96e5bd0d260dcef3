"""Settings, URLs and the entry points that tie the three apps together."""
