"""What a scorer is offered, and fair teams."""
