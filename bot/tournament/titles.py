"""Who has won a server's tournaments."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.storage.connection import Tx
from bot.storage.tournament import tournaments
from bot.tournament.state import load_bracket


class Title(NamedTuple):
    name: str  # the tournament's
    players: tuple[int, ...]  # the team as it finished, under the ids that it was entered by
    won_at: datetime


async def titles(
    tx: Tx,
    guild_id: int,
    *,
    players: Collection[int] | None = None,
    since: datetime | None = None,
    before: datetime | None = None,
) -> list[Title]:
    """Oldest first."""

    def any_of(team: Collection[int]) -> bool:
        return players is None or not set(players).isdisjoint(team)

    found = []
    for t in await tournaments.open_since(tx, guild_id, since):
        if t.state != "started" or not any_of(t.players):
            continue
        bracket = await load_bracket(tx, t)
        won_at = max((game.ended for game in bracket.record.counting if game.ended), default=None)
        if bracket.champion is not None and won_at:
            team = t.entrants[bracket.champion].players
            if any_of(team) and (since or won_at) <= won_at and not (before and before <= won_at):
                found.append(Title(t.name, team, won_at))
    return sorted(found, key=lambda title: title.won_at)
