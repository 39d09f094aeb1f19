"""Running tournaments and leagues.

`setup` creates, draws and cancels one, `teams` changes who is in it, and `matches` decides them.
`notices` is what it says by itself: calls to tables and a league's weeks. `draws` reads its
bracket from its games, and guards that against changes made to them elsewhere.
"""
