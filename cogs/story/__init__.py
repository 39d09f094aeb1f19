"""Recaps, seasons' cards and box scores."""
