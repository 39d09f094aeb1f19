"""A server's results as a sheet."""

from collections import Counter
from pathlib import Path

from bot.common.names import MAX_NAME, name_key
from bot.core.roster import Roster
from bot.game.result import Result
from bot.sheets.logic.export import write_csv
from bot.sheets.logic.model import SheetGame
from bot.storage import players, results
from bot.storage.database import snapshot


async def export_csv(path: Path, guild_id: int) -> bytes:
    async with snapshot(path) as tx:
        roster = Roster(await players.of_guild(tx, guild_id))
        counted = await results.counted(tx, guild_id)
    names = exported_names(roster)

    def row(result: Result) -> SheetGame:
        first, second = (
            tuple(names.get(id_) or roster[id_].name for id_ in roster.roots(team))
            for team in result.teams
        )
        return SheetGame(
            teams=(first, second),
            winner=result.winner,
            score=result.score,
            when=result.ended if result.dated else None,
            has_time=result.dated,
            self_sink=result.self_sink,
            rated=result.counts,
        )

    return write_csv([row(result) for result in counted])


def exported_names(roster: Roster) -> dict[int, str]:
    """Everyone who has played, with namesakes told apart by a number."""
    names, seen = {}, Counter[str]()
    for player in roster.rows.values():
        if player.merged_into is None and player.seated_at:
            seen[key := name_key(player.name)] += 1
            suffix = f" ({seen[key]})" if seen[key] > 1 else ""
            names[player.id] = player.name[: MAX_NAME - len(suffix)] + suffix
    return names
