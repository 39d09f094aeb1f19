"""A tournament's messages: its `card`, the `notices` that it posts, and private `lookups`."""
