"""A server's results as a CSV that a spreadsheet shows faithfully, and that imports again."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import UTC
from pathlib import Path

from bot.common.names import MAX_NAME, name_key
from bot.core.roster import Roster
from bot.core.table import state_of
from bot.game.result import Result
from bot.game.tally import box_score
from bot.sheets.logic.dates import read_stamp
from bot.sheets.logic.sheet import FIGURES, GAME_COLUMNS, PLAYER_COLUMNS, SheetGame
from bot.storage import entries, games, players, results
from bot.storage.connection import Tx
from bot.storage.database import snapshot


async def games_csv(path: Path, guild_id: int) -> bytes:
    async with snapshot(path) as tx:
        roster = Roster(await players.of_guild(tx, guild_id))
        counted = await results.counted(tx, guild_id)
    names = exported_names(roster)
    return write_games([_sheet_game(result, roster, names) for result in counted])


def write_games(played: list[SheetGame]) -> bytes:
    rows = []
    for game in played:
        seats = [name for team in game.teams for name in [*map(_as_text, team), ""][:2]]
        outcome = [*(game.score or ("", "")), "ab"[game.winner], "yes" if game.self_sink else ""]
        rows.append((game, [_date(game), *seats, *outcome]))
    return _write(GAME_COLUMNS, rows)


async def players_csv(path: Path, guild_id: int, seen: Collection[int] | None = None) -> bytes:
    """A row per player per game. With `seen`, only those channels' games have their figures."""
    rows = []
    async with snapshot(path) as tx:
        roster = Roster(await players.of_guild(tx, guild_id))
        names = exported_names(roster)
        boards = {game.id: game for game in await games.of_guild(tx, guild_id) if game.tracking}
        for result in await results.counted(tx, guild_id):
            game, board = _sheet_game(result, roster, names), boards.get(result.game_id)
            shown = board and (seen is None or board.channel_id in seen)
            figures = await _figures(tx, board, result, roster) if board and shown else {}
            for side, team in enumerate(result.teams):
                for player, name in zip(team, game.teams[side], strict=True):
                    own = figures.get(roster.root(player), {})
                    seat = [_as_text(name), "ab"[side], int(side == result.winner)]
                    rows.append(
                        (game, [result.game_id, _date(game), *seat, *map(own.get, FIGURES)])
                    )
    return _write(PLAYER_COLUMNS, rows)


async def _figures(
    tx: Tx, game: games.Game, result: Result, roster: Roster
) -> dict[int, dict[str, int | None]]:
    state = state_of(game, await entries.of_game(tx, game.id))
    lines = box_score(state, result.teams, roster.root).players
    return {roster.root(player): asdict(line) for player, line in lines.items()}


def exported_names(roster: Roster) -> dict[int, str]:
    """Everyone who has played, with namesakes told apart by a number."""
    names, seen = {}, Counter[str]()
    for player in roster.rows.values():
        if player.merged_into is None and player.seated_at:
            seen[key := name_key(player.name)] += 1
            suffix = f" ({seen[key]})" if seen[key] > 1 else ""
            names[player.id] = player.name[: MAX_NAME - len(suffix)] + suffix
    return names


def _sheet_game(result: Result, roster: Roster, names: dict[int, str]) -> SheetGame:
    first, second = (
        tuple(names.get(id_) or roster[id_].name for id_ in roster.roots(team))
        for team in result.teams
    )
    when = result.ended if result.dated else None
    return SheetGame(
        (first, second),
        result.winner,
        result.score,
        when,
        result.dated,
        result.self_sink,
        rated=result.counts,
    )


def _write(header: Sequence[str], rows: Sequence[tuple[SheetGame, Sequence[object]]]) -> bytes:
    """With a last column, `rated`, only if some game wasn't."""
    text = io.StringIO(newline="")
    writer, width = csv.writer(text), len(header) + any(not game.rated for game, _ in rows)
    writer.writerow([*header, "rated"][:width])
    writer.writerows([*cells, "" if game.rated else "no"][:width] for game, cells in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _date(game: SheetGame) -> str:
    """Never blank, which would mean the date above."""
    return f"{game.when.astimezone(UTC):%Y-%m-%d %H:%M:%S}Z" if game.when else "unknown"


def _as_text(name: str) -> str:
    """With an apostrophe before anything a spreadsheet would run, or make a number or date of."""
    month = any(map(str.isdecimal, name)) and read_stamp(f"1 {name}")
    converted = name.casefold() in ("true", "false") or read_stamp(name) or month
    return name if name[:1].isalpha() and not converted else f"'{name}"
