"""Which games have been recapped, where a night was played, what messages show, and box scores."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import astuple
from datetime import datetime
from typing import NamedTuple

from bot.game.tally import BoxLine, BoxScore
from bot.storage.connection import Tx, moment, time_bounds

_AMONG = "IN (SELECT value FROM json_each(?))"


class Report(NamedTuple):
    """How a game came to be on record."""

    channel_id: int
    room_id: int
    entered: datetime
    recapped: bool
    by_morning: bool


async def morning_recaps(tx: Tx, guild_id: int) -> bool:
    row = await tx.one("SELECT morning_recaps FROM guilds WHERE guild_id = ?", guild_id)
    return row is None or bool(row[0])


async def set_morning_recaps(tx: Tx, guild_id: int, on: bool) -> None:
    await tx.write("UPDATE guilds SET morning_recaps = ? WHERE guild_id = ?", on, guild_id)


async def reports_since(tx: Tx, guild_id: int, since: datetime) -> dict[int, Report]:
    """By game. An imported game has none."""
    rows = await tx.all(
        "SELECT g.id, channel_id, coalesce(parent_id, channel_id), by_morning,"
        " (SELECT max(at) FROM results WHERE game_id = g.id AND change = 'recorded')"
        " FROM results r JOIN games g ON g.id = r.game_id LEFT JOIN recapped USING (game_id)"
        " WHERE r.guild_id = ? AND current = 1 AND ended >= ? AND import_id IS NULL"
        " AND channel_id IS NOT NULL",
        guild_id,
        since.timestamp(),
    )
    return {
        game: Report(channel, room, moment(at or 0), by_morning is not None, bool(by_morning))
        for game, channel, room, by_morning, at in rows
    }


async def mark_recapped(tx: Tx, guild_id: int, game_ids: Iterable[int], by_morning: bool) -> None:
    await tx.write(
        f"INSERT INTO recapped SELECT id, guild_id, ? FROM games WHERE guild_id = ? AND id {_AMONG}"
        " ON CONFLICT DO UPDATE SET by_morning = max(by_morning, excluded.by_morning)",
        by_morning,
        guild_id,
        json.dumps(list(game_ids)),
    )


async def shown_digests(
    tx: Tx, guild_id: int, latest: int | None
) -> list[tuple[int, int, int | None]]:
    """Each game that has a message, of all results or only the latest: its id, that of its latest
    revision or 0, and its digest if noted."""
    rows = await tx.all(
        "SELECT g.id, r.id * (change != 'recorded'), digest"
        " FROM (SELECT id, game_id, change FROM results WHERE guild_id = ? AND current = 1"
        "   AND change != 'proposed' ORDER BY ended DESC LIMIT ?) r"
        " JOIN games g ON g.id = r.game_id LEFT JOIN shown_figures USING (game_id)"
        " WHERE board_id OR EXISTS (SELECT 1 FROM result_cards WHERE game_id = g.id)",
        guild_id,
        latest or -1,
    )
    return [(game_id, revision, digest) for game_id, revision, digest in rows]


async def note_digests(tx: Tx, guild_id: int, games: list[tuple[int, int, bool]]) -> None:
    """Takes each game's id, its digest, and whether that outdates its messages."""
    await tx.write_many(
        "REPLACE INTO shown_figures SELECT id, guild_id, ?3, ?4 FROM games"
        " WHERE guild_id = ?1 AND id = ?2",
        [(guild_id, *game) for game in games],
    )


async def outdated_games(tx: Tx, guild_id: int, most: int) -> list[tuple[int, int]]:
    rows = await tx.all(
        "SELECT game_id, digest FROM shown_figures s JOIN visible_games g ON g.id = game_id"
        " WHERE s.guild_id = ? AND outdated ORDER BY game_id DESC LIMIT ?",
        guild_id,
        most,
    )
    return [(game_id, digest) for game_id, digest in rows]


async def mark_redrawn(tx: Tx, game_id: int, digest: int) -> None:
    sql = "UPDATE shown_figures SET outdated = 0 WHERE game_id = ? AND digest = ?"
    await tx.write(sql, game_id, digest)


async def boards_among(tx: Tx, game_ids: Iterable[int]) -> dict[int, tuple[int, datetime]]:
    """The channel and start of each of these games that had a board."""
    rows = await tx.all(
        f"SELECT id, channel_id, started FROM games WHERE tracking IS NOT NULL AND id {_AMONG}",
        json.dumps(list(game_ids)),
    )
    return {game: (channel, moment(started)) for game, channel, started in rows}


async def fives_between(
    tx: Tx, guild_id: int, since: datetime, before: datetime
) -> Counter[tuple[int, int]]:
    """By channel and player."""
    rows = await tx.all(
        "SELECT channel_id, player, count(*) FROM entries WHERE guild_id = ? AND what = 'said-it'"
        " AND standing = 1 AND player IS NOT NULL AND at >= ? AND at < ? GROUP BY 1, 2",
        guild_id,
        *time_bounds(since, before),
    )
    return Counter({(channel, player): count for channel, player, count in rows})


async def games_with_plays_by(tx: Tx, guild_id: int, players: list[int]) -> list[int]:
    sql = f"SELECT game_id FROM tallies WHERE guild_id = ? AND player {_AMONG}"
    return [row[0] for row in await tx.all(sql, guild_id, json.dumps(players))]


async def box_scores(tx: Tx, game_ids: Collection[int]) -> dict[int, BoxScore | None]:
    """Of those that tracked tosses or had plays of their own. None if it isn't worked out yet."""
    rows = await tx.all(
        f"SELECT id, figures FROM games LEFT JOIN box_scores ON game_id = id WHERE id {_AMONG}"
        " AND (tracking = 'tosses' OR (tracking = 'points' AND rules LIKE '%\"play:%'))",
        json.dumps(list(game_ids)),
    )
    return {game: _box_score(figures) if figures else None for game, figures in rows}


async def channels_of(tx: Tx, game_ids: Collection[int]) -> dict[int, int]:
    sql = f"SELECT id, channel_id FROM games WHERE id {_AMONG}"
    return {row[0]: row[1] for row in await tx.all(sql, json.dumps(list(game_ids)))}


async def keep_box_score(tx: Tx, guild_id: int, game_id: int, box: BoxScore) -> None:
    players = [(player, box.sides[player], astuple(line)) for player, line in box.players.items()]
    figures = json.dumps([players, list(map(astuple, box.teams))], separators=(",", ":"))
    await tx.write("INSERT OR REPLACE INTO box_scores VALUES (?, ?, ?)", game_id, guild_id, figures)


def _box_score(figures: str) -> BoxScore:
    players, (first, second) = json.loads(figures)
    return BoxScore(
        {player: BoxLine(*line) for player, _, line in players},
        (BoxLine(*first), BoxLine(*second)),
        {player: side for player, side, _ in players},
    )
