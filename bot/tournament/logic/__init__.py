"""Tournaments and leagues, as pure logic.

`formats` holds what an organizer can ask for. `plan` turns that into a sequence of stages, which
`round_robin` and `knockout` fill with numbered fixtures. `bracket` plays the record through the
plan. A team is its seed, 0 being the strongest.

Stored games refer to match numbers, so a released format's plan must never change.
"""
