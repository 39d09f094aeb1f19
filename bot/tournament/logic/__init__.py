"""Tournaments and leagues, as pure logic.

`formats` holds what an organizer can ask for. `plan` turns that into numbered fixtures, by way of
`round_robin` and `knockout`. `bracket` plays the record through the plan, and `pages` cuts it into
pictures. A team is its seed, 0 being the strongest.

Stored games refer to match numbers, so a released format's plan must never change.
"""
