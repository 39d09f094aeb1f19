"""Starting a game and keeping its score."""
