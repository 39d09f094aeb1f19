"""What the use cases share: the transaction, the roster, live games and results."""
