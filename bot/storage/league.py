"""Seasons, their champions and fives, and the leaderboards that are kept updated."""

import json
from datetime import datetime
from typing import NamedTuple

from bot.league.logic.seasons import EVERY_SEASON, LOGGED_LATE, Crown, Period, Season
from bot.storage.connection import Tx, moment


class KeptLeaderboard(NamedTuple):
    channel_id: int
    message_id: int
    ranking: str
    season: int


_NUMBERED_SEASON = "(SELECT id FROM seasons WHERE guild_id = ? ORDER BY id LIMIT 1 OFFSET ? - 1)"


async def seasons(tx: Tx, guild_id: int) -> list[Season]:
    """From season 1 on."""
    rows = await tx.all(
        "SELECT name, started FROM seasons WHERE guild_id = ? ORDER BY id", guild_id
    )
    return [Season(name, moment(started)) for name, started in rows]


async def first_season(tx: Tx, guild_id: int) -> str | None:
    """The name that season 0 was given."""
    row = await tx.one("SELECT first_season FROM guilds WHERE guild_id = ?", guild_id)
    return row[0] if row else None


async def name_first_season(tx: Tx, guild_id: int, name: str | None) -> None:
    await tx.write("UPDATE guilds SET first_season = ? WHERE guild_id = ?", name, guild_id)


async def add_season(tx: Tx, guild_id: int, season: Season, owed_to: int) -> None:
    name, started = season.name, season.started.timestamp()
    await tx.insert_row("seasons", guild_id=guild_id, name=name, started=started, owed_to=owed_to)
    await _recount_fives(tx, guild_id)


async def owed_news(tx: Tx, guild_id: int, since: datetime) -> list[tuple[int, int, datetime]]:
    """The number, channel and start of each season whose news hasn't been posted."""
    rows = await tx.all(
        "SELECT owed_to, started FROM seasons WHERE guild_id = ? ORDER BY id", guild_id
    )
    found = [(number, channel, moment(at)) for number, (channel, at) in enumerate(rows, 1)]
    return [(number, channel, at) for number, channel, at in found if channel and at >= since]


async def mark_news_posted(tx: Tx, guild_id: int, number: int) -> None:
    sql = f"UPDATE seasons SET owed_to = NULL WHERE id = {_NUMBERED_SEASON}"
    await tx.write(sql, guild_id, number)


async def save_season(tx: Tx, guild_id: int, number: int, season: Season) -> None:
    sql = f"UPDATE seasons SET name = ?, started = ? WHERE id = {_NUMBERED_SEASON}"
    await tx.write(sql, season.name, season.started.timestamp(), guild_id, number)
    await _recount_fives(tx, guild_id)


async def remove_last_season(tx: Tx, guild_id: int, number: int) -> None:
    await tx.write(f"DELETE FROM seasons WHERE id = {_NUMBERED_SEASON}", guild_id, number)
    await tx.write("DELETE FROM crowns WHERE guild_id = ? AND season = ? - 1", guild_id, number)
    await _recount_fives(tx, guild_id)


async def logged_late(tx: Tx, guild_id: int, closed: datetime) -> set[int]:
    """The games that were played just before a season closed, and first entered after that."""
    rows = await tx.all(
        "SELECT first.game_id FROM results r JOIN results first"
        " ON first.id = (SELECT min(id) FROM results WHERE game_id = r.game_id)"
        " WHERE r.guild_id = ?1 AND r.current = 1 AND r.ended BETWEEN ?2 - ?3 AND ?2"
        " AND first.ended < ?2 AND first.at >= ?2 AND first.at < first.ended + ?3",
        guild_id,
        closed.timestamp(),
        LOGGED_LATE.total_seconds(),
    )
    return {row[0] for row in rows}


async def crowns(tx: Tx, guild_id: int, season: int) -> list[Crown]:
    """Oldest first."""
    rows = await tx.all(
        "SELECT players, results_digest, aliases FROM crowns WHERE guild_id = ? AND season = ?"
        " ORDER BY id",
        guild_id,
        season,
    )
    return [
        Crown(tuple(json.loads(players)), digest, dict(json.loads(aliases)))
        for players, digest, aliases in rows
    ]


async def add_crown(tx: Tx, guild_id: int, season: int, crown: Crown) -> None:
    """Unless that season has been reopened meanwhile."""
    await tx.write(
        "INSERT OR IGNORE INTO crowns (guild_id, season, players, results_digest, aliases)"
        " SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?2 < (SELECT count(*) FROM seasons WHERE guild_id = ?1)",
        guild_id,
        season,
        json.dumps(crown.players),
        crown.results_digest,
        json.dumps(list(crown.aliases.items())),
    )


async def fives_said(tx: Tx, guild_id: int, period: Period) -> dict[int, int]:
    rows = await tx.all(
        "SELECT player, sum(said) FROM fives_totals WHERE guild_id = ? AND said > 0"
        " AND ? IN (season, ?) GROUP BY player",
        guild_id,
        period.number,
        EVERY_SEASON,
    )
    return {row[0]: row[1] for row in rows}


async def _recount_fives(tx: Tx, guild_id: int) -> None:
    await tx.write("DELETE FROM fives_totals WHERE guild_id = ?", guild_id)
    await tx.write(
        "INSERT INTO fives_totals SELECT guild_id, season, player, count(*) FROM fives_in_seasons"
        " WHERE guild_id = ? GROUP BY season, player",
        guild_id,
    )


async def kept_boards(tx: Tx, guild_id: int) -> list[KeptLeaderboard]:
    """Oldest first."""
    rows = await tx.all(
        "SELECT channel_id, message_id, ranking, season FROM kept_leaderboards WHERE guild_id = ?"
        " ORDER BY id",
        guild_id,
    )
    return [KeptLeaderboard(*row) for row in rows]


async def keep_board(tx: Tx, guild_id: int, board: KeptLeaderboard) -> None:
    sql = "INSERT OR REPLACE INTO kept_leaderboards VALUES (NULL, ?, ?, ?, ?, ?)"
    await tx.write(sql, guild_id, *board)


async def drop_board(tx: Tx, guild_id: int, message_id: int) -> None:
    sql = "DELETE FROM kept_leaderboards WHERE guild_id = ? AND message_id = ?"
    await tx.write(sql, guild_id, message_id)
