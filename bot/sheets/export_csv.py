"""A server's results as a CSV that a spreadsheet shows faithfully, and that imports again."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC
from itertools import count
from pathlib import Path

from bot.common.names import MAX_NAME, name_key
from bot.core.roster import Roster
from bot.core.table import state_of
from bot.game.result import Result
from bot.game.tally import box_score
from bot.sheets.logic.dates import read_stamp
from bot.sheets.logic.sheet import FIGURES, GAME_COLUMNS, PLAYER_COLUMNS
from bot.storage import entries, games, players, results
from bot.storage.database import snapshot


async def export_csv(
    path: Path, guild_id: int, by_player: bool, seen: Collection[int] | None = None
) -> bytes:
    """A row per game, or per player per game. With `seen`, only those channels' games have their
    figures."""
    rows = []
    async with snapshot(path) as tx:
        roster = Roster(await players.of_guild(tx, guild_id))
        shown = exported_names(roster)
        names = {id_: shown.get(roster.root(id_)) or roster[id_].name for id_ in roster.rows}
        if not by_player:
            return write_games(await results.counted(tx, guild_id), names)
        boards = {game.id: game for game in await games.of_guild(tx, guild_id) if game.tracking}
        for result in await results.counted(tx, guild_id):
            figures, board = {}, boards.get(result.game_id)
            if board and (seen is None or board.channel_id in seen):
                state = state_of(board, await entries.of_game(tx, board.id))
                lines = box_score(state, result.teams, roster.root).players
                figures = {roster.root(player): asdict(line) for player, line in lines.items()}
            for side, team in enumerate(result.teams):
                for player in team:
                    own = map(figures.get(roster.root(player), {}).get, FIGURES)
                    seat = [_as_text(names[player]), "ab"[side], int(side == result.winner)]
                    rows.append((result, [result.game_id, _date(result), *seat, *own]))
    return _write(PLAYER_COLUMNS, rows)


def write_games(played: Iterable[Result], names: Mapping[int, str]) -> bytes:
    rows, texts = [], {id_: _as_text(name) for id_, name in names.items()}
    for game in played:
        seats = [name for team in game.teams for name in [*map(texts.get, team), ""][:2]]
        outcome = [*(game.score or ("", "")), "ab"[game.winner], "yes" if game.self_sink else ""]
        rows.append((game, [_date(game), *seats, *outcome]))
    return _write(GAME_COLUMNS, rows)


def exported_names(roster: Roster) -> dict[int, str]:
    """Everyone who has played, with namesakes told apart by a number."""
    names, taken = {}, set[str]()
    for player in roster.rows.values():
        if player.merged_into is None and player.seated_at:
            name, numbers = player.name, count(2)
            while name_key(name) in taken:  # "Bo (2)" may be someone's own name
                suffix = f" ({next(numbers)})"
                name = player.name[: MAX_NAME - len(suffix)] + suffix
            names[player.id] = name
            taken.add(name_key(name))
    return names


def _write(header: Sequence[str], rows: Sequence[tuple[Result, Sequence[object]]]) -> bytes:
    """With a last column, `rated`, only if some game wasn't."""
    text = io.StringIO(newline="")
    writer, width = csv.writer(text), len(header) + any(not game.counts for game, _ in rows)
    writer.writerow([*header, "rated"][:width])
    writer.writerows([*cells, "" if game.counts else "no"][:width] for game, cells in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _date(game: Result) -> str:
    """Never blank, which would mean the date above."""
    return f"{game.ended.astimezone(UTC):%Y-%m-%d %H:%M:%S}Z" if game.dated else "unknown"


def _as_text(name: str) -> str:
    """With an apostrophe before anything a spreadsheet would run, or make a number or date of."""
    month = any(map(str.isdecimal, name)) and read_stamp(f"1 {name}")
    converted = name.casefold() in ("true", "false") or read_stamp(name) or month
    return name if name[:1].isalpha() and not converted else f"'{name}"
