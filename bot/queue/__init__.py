"""Who has next, and who is called to each table."""
