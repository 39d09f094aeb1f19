"""All that a page is told about a player."""

from collections.abc import Iterable
from typing import Any

from bot.core.roster import Roster

Json = dict[str, Any]


def person(roster: Roster, player: int) -> Json:
    return {"id": roster.root(player), "name": roster.name(player), "guest": roster[player].guest}


def people(roster: Roster, players: Iterable[int]) -> list[Json]:
    return [person(roster, player) for player in players]
