"""Who has won a server's tournaments."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.storage.connection import Tx
from bot.storage.tournament import tournaments
from bot.tournament.draws import load_draw


class Title(NamedTuple):
    name: str  # the tournament's
    players: tuple[int, ...]  # the team as it finished, under the ids that it was entered by
    game_id: int  # the tournament's last game
    won_at: datetime
    team_name: str | None


async def titles(
    tx: Tx,
    guild_id: int,
    *,
    players: Collection[int] | None = None,
    since: datetime | None = None,
    before: datetime | None = None,
) -> list[Title]:
    """Oldest first. Each filter also saves reading the tournaments that it rules out."""
    found = []
    for tournament in await tournaments.started(tx, guild_id, players, since, before):
        draw = await load_draw(tx, tournament)
        games = [draw.games[game.id] for game in draw.bracket.record.games]
        if draw.bracket.champion is None or not games:
            continue
        team = tournament.entrants[draw.bracket.champion]
        won_at, game_id = max((game.ended, game.game_id) for game in games if game.ended)
        in_time = (since is None or since <= won_at) and (before is None or won_at < before)
        if in_time and (players is None or set(players) & set(team.players)):
            found.append(Title(tournament.name, team.players, game_id, won_at, team.name))
    return sorted(found, key=lambda title: title.won_at)
