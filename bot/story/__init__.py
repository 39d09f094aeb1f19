"""The group's story: what was worth telling about a game, a night and a season."""
