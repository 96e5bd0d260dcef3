"""Background jobs: a queue in the store, and a child process of `serve` that works through it."""
