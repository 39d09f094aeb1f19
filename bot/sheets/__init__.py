"""Importing score sheets, and exporting a server's data."""
