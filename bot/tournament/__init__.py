"""Running tournaments and leagues.

`state` is a tournament as it stands. `setup` creates, draws and cancels one, `teams` changes who is
in it, and `matches` decides them, all on the base in `service`. `announcements` is what it says by
itself, and `hooks` guards its bracket against changes made to its games elsewhere.
"""
