"""A server's tournaments, for its JSON export."""

from dataclasses import asdict
from typing import Any

from bot.core.roster import Roster
from bot.storage.connection import Tx
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.draws import load_draw


async def tournaments_json(tx: Tx, guild_id: int, roster: Roster) -> list[dict[str, Any]]:
    return [await _tournament(tx, t, roster) for t in await tournaments.of_guild(tx, guild_id)]


async def _tournament(tx: Tx, t: Tournament, roster: Roster) -> dict[str, Any]:
    """Outside `teams`, a team is its index in that list."""
    options = asdict(t.format)
    bracket = (await load_draw(tx, t)).bracket if t.state == "started" else None
    return {
        "name": t.name,
        "format": options.pop("kind"),
        **options,
        "tables": t.tables,
        "state": t.state,
        "organizer": roster.root(t.organizer),
        "cancelled_by": t.cancelled_by and roster.root(t.cancelled_by),
        "teams": [roster.roots(entrant.players) for entrant in t.entrants],
        "team_names": [entrant.name for entrant in t.entrants],
        "withdrawn": [seed for seed, e in enumerate(t.entrants) if e.left_after is not None],
        "matches": [
            {"match": game.number, "game_id": game.game_id}
            for game in await tournaments.match_games(tx, t.id)
        ],
        "bracket": [
            {
                "match": match.number,
                "round": match.fixture.name,
                "teams": match.teams,
                "status": match.status,
                "winner": match.winner,
                "forfeited_by": match.forfeited_by,
            }
            for match in (bracket.matches.values() if bracket else ())
        ],
        "champion": bracket and bracket.champion,
    }
