"""House rules, plays and the engine: pure and synchronous, with no I/O."""
