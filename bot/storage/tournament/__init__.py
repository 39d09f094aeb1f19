"""The SQL of tournaments and leagues."""
