"""A question that tells a toss: its words become events, the events facts, and the facts a play."""
