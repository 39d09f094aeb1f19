"""Who is who: names, claims and merges, playing dry, and a player's own data."""
