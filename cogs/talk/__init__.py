"""Hearing a message that mentions the bot."""
