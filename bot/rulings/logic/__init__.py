"""Question in, ruling out: pure, synchronous, and plain text throughout."""
