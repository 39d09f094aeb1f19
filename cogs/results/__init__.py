"""Logging, showing and mending finished games."""
