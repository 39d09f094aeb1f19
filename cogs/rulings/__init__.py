"""/ruling and /rules."""
