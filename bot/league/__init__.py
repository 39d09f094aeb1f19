"""The league: ratings, leaderboards, stats and seasons."""
