"""Tournaments, their entrants, and which game each match is."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.game.rules import HouseRules
from bot.game.state import Score, Tracking
from bot.night.bracket import Format
from bot.storage.connection import Tx, marks, team_columns, team_from
from bot.storage.games import Status, rules_column, rules_from


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    name: str
    format: Format
    team_size: int
    rules: HouseRules
    tracking: Tracking
    organizer: int
    state: Literal["sign-up", "started", "cancelled"]
    channel_id: int
    message_id: int | None = None
    entrants: tuple[tuple[int, ...], ...] = ()


class MatchGame(NamedTuple):
    game_id: int
    number: int
    seeds: tuple[int, int]
    status: Status
    channel_id: int
    winner: int | None
    score: Score | None
    forfeit: bool


_COLUMNS = "name, format, team_size, rules, tracking, organizer, state, channel_id, message_id"


async def add(tx: Tx, guild_id: int, t: Tournament) -> int:
    values = (
        *(guild_id, t.name, t.format, t.team_size, rules_column(t.rules), t.tracking),
        *(t.organizer, t.state, t.channel_id, t.message_id),
    )
    return await tx.insert(
        f"INSERT INTO tournaments (guild_id, {_COLUMNS}) VALUES ({marks(values)})", *values
    )


async def save(tx: Tx, guild_id: int, t: Tournament) -> None:
    await tx.write("UPDATE tournaments SET state = ? WHERE id = ?", t.state, t.id)
    await tx.write("DELETE FROM entrants WHERE tournament_id = ?", t.id)
    await tx.write_many(
        "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)",
        [(t.id, at, guild_id, *team_columns(team)) for at, team in enumerate(t.entrants)],
    )


async def set_message(tx: Tx, tournament_id: int, channel_id: int, message_id: int) -> None:
    await tx.write(
        "UPDATE tournaments SET channel_id = ?, message_id = ? WHERE id = ?",
        *(channel_id, message_id, tournament_id),
    )


async def get(tx: Tx, guild_id: int, tournament_id: int | None) -> Tournament | None:
    """That tournament, or with None the server's latest."""
    row = await tx.one(
        f"SELECT id, {_COLUMNS} FROM tournaments WHERE guild_id = ? AND id = coalesce(?, id)"
        " ORDER BY id DESC LIMIT 1",
        *(guild_id, tournament_id),
    )
    if row is None:
        return None
    id_, name, format_, size, rules, tracking, organizer, state, channel_id, message_id = row
    rows = await tx.all(
        "SELECT p1, p2 FROM entrants WHERE tournament_id = ? ORDER BY position", id_
    )
    entrants = tuple(team_from(*pair) for pair in rows)
    return Tournament(
        id_, name, format_, size, rules_from(rules), tracking, organizer, state, channel_id,
        message_id, entrants,
    )  # fmt: skip


async def ids_in_guild(tx: Tx, guild_id: int) -> list[int]:
    rows = await tx.all("SELECT id FROM tournaments WHERE guild_id = ? ORDER BY id", guild_id)
    return [row[0] for row in rows]


async def add_match(
    tx: Tx, guild_id: int, tournament_id: int, number: int, seeds: tuple[int, int], game_id: int
) -> None:
    await tx.write(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)",
        *(game_id, guild_id, tournament_id, number, *seeds),
    )


async def match_games(tx: Tx, tournament_id: int) -> list[MatchGame]:
    rows = await tx.all(
        "SELECT m.game_id, number, seed_a, seed_b, status, channel_id, winner, score_a, score_b,"
        " source IS 'forfeited' FROM matches m JOIN games g ON g.id = m.game_id"
        " LEFT JOIN results r ON r.game_id = g.id AND current = 1"
        " WHERE tournament_id = ? ORDER BY m.game_id",
        tournament_id,
    )
    return [
        MatchGame(
            game, number, (sa, sb), status, channel, won, None if a is None else (a, b), f > 0
        )
        for game, number, sa, sb, status, channel, won, a, b, f in rows
    ]


class MatchOf(NamedTuple):
    tournament_id: int
    name: str
    number: int


async def match_of(tx: Tx, game_id: int) -> MatchOf | None:
    row = await tx.one(
        "SELECT t.id, name, number FROM matches JOIN tournaments t ON t.id = tournament_id"
        " WHERE game_id = ? AND state = 'started'",
        game_id,
    )
    return MatchOf(*row) if row else None
