"""The group's story: what was worth telling about a night."""
