"""/player, and merging players."""
