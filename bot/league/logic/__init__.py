"""Ratings and standings, worked out from results alone."""
