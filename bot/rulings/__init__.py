"""Answers to rules questions, and a server's own rulings."""
