"""/house, and the rules screen."""
