"""Ratings, standings and spreadsheets: pure code that reads results only."""
