"""Score sheets as people keep them, in; a CSV that reads back the same, out. No I/O."""
