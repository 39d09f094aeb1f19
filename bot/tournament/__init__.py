"""Running tournaments and leagues.

`setup` creates, draws and cancels one, `teams` changes who is in it, and `matches` decides them.
`notices` is what it says by itself: calls to tables and a league's weeks. `lookup` finds the
tournament and the team that a command means.
"""
