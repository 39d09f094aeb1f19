"""Leaderboards, stats and seasons."""
