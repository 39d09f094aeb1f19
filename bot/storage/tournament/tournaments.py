"""Tournaments, their entrants, and which games each match holds."""

import json
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from bot.game.rules import HouseRules
from bot.game.state import Score, Teams, Tracking
from bot.storage.connection import Row, Tx, marks, moment, team_columns, team_from, time_bounds
from bot.storage.games import Status, rules_column, rules_from
from bot.tournament.logic.formats import Format


class MatchOf(NamedTuple):
    tournament_id: int
    name: str
    number: int
    team_names: tuple[str | None, str | None]


@dataclass(frozen=True, slots=True)
class Entrant:
    players: tuple[int, ...]
    name: str | None = None
    hand_seed: int | None = None  # from 1
    joined_round: int | None = None  # if it joined after the draw
    left_after: frozenset[int] | None = None  # if it withdrew, the matches settled by then
    left_order: int = 0  # higher for a team that withdrew later
    skipped_at: datetime | None = None  # when it last missed a call


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None
    name: str
    format: Format
    team_size: int
    rules: HouseRules
    tracking: Tracking
    organizer: int
    tables: int
    state: Literal["sign-up", "started", "cancelled"] = "sign-up"
    drawn_at: datetime | None = None
    cancelled_by: int | None = None
    message_id: int | None = None
    week_posted: int = 0
    closed_at: datetime | None = None  # when its end was announced
    old_order: bool = False  # it was drawn under the tie-breaks and byes of format 8 or earlier
    deciders: tuple[tuple[int, ...], ...] = ()  # the seeds of each
    week_days: tuple[date, ...] = ()  # on which each week begins, once any has been moved
    entrants: tuple[Entrant, ...] = ()  # in sign-up order, and by seed after the draw

    @property
    def room_id(self) -> int:
        return self.parent_id or self.channel_id

    @property
    def still_in(self) -> list[int]:
        """The teams that haven't withdrawn. Nobody is on two of these."""
        return [seed for seed, entrant in enumerate(self.entrants) if entrant.left_after is None]

    @property
    def players(self) -> list[int]:
        return [player for entrant in self.entrants for player in entrant.players]


class MatchGame(NamedTuple):
    game_id: int
    number: int
    seeds: tuple[int, int]  # in the order of the game's sides
    teams: Teams  # as they sat down
    status: Status
    channel_id: int
    adopted: bool
    winner: int | None
    score: Score | None
    ended: datetime | None
    forfeit: bool
    disputed: bool
    typed_at: datetime | None  # if it was typed as this match's result


_FORMAT = ("format", "pools", "advance", "weeks", "best_of", "final_best_of", "final_target")
_SELECT = (
    "SELECT id, guild_id, channel_id, parent_id, name, team_size, rules, tracking, organizer,"
    " tables, state, drawn_at, cancelled_by, message_id, week_posted, closed_at, old_order,"
    f" deciders, week_days, {', '.join(_FORMAT)} FROM tournaments"
)
_ENTRANT = "p1, p2, name, hand_seed, joined_round, left_after, left_order, skipped_at"


async def add(tx: Tx, t: Tournament) -> int:
    return await tx.insert_row(
        "tournaments",
        guild_id=t.guild_id,
        team_size=t.team_size,
        rules=rules_column(t.rules),
        tracking=t.tracking,
        organizer=t.organizer,
        **_changeable(t),
    )


async def save(tx: Tx, t: Tournament) -> None:
    await update(tx, t.id, **_changeable(t))
    await tx.write("DELETE FROM entrants WHERE tournament_id = ?", t.id)
    await tx.write_many(
        f"INSERT INTO entrants (tournament_id, position, guild_id, {_ENTRANT})"
        f" VALUES ({marks(range(11))})",
        [(t.id, at, t.guild_id, *_entrant_columns(e)) for at, e in enumerate(t.entrants)],
    )


async def update(tx: Tx, tournament_id: int, **columns: object) -> None:
    changes = ", ".join(f"{column} = ?" for column in columns)
    await tx.write(
        f"UPDATE tournaments SET {changes} WHERE id = ?", *columns.values(), tournament_id
    )


async def set_closed(tx: Tx, tournament_id: int, at: datetime | None) -> None:
    await update(tx, tournament_id, closed_at=at and at.timestamp())


async def get(tx: Tx, guild_id: int, tournament_id: int) -> Tournament | None:
    found = await _where(tx, "guild_id = ? AND id = ?", guild_id, tournament_id)
    return found[0] if found else None


async def of_guild(tx: Tx, guild_id: int) -> list[Tournament]:
    return await _where(tx, "guild_id = ?", guild_id)


async def open_since(tx: Tx, guild_id: int, since: datetime) -> list[Tournament]:
    """Those that are on, or whose end was announced after that."""
    still_open = "state != 'cancelled' AND (closed_at IS NULL OR closed_at > ?)"
    return await _where(tx, f"guild_id = ? AND {still_open}", guild_id, since.timestamp())


async def under_way_anywhere(tx: Tx) -> list[Tournament]:
    return await _where(
        tx,
        "state = 'started' AND closed_at IS NULL"
        " AND guild_id IN (SELECT guild_id FROM guilds WHERE removed_at IS NULL)",
    )


async def started(
    tx: Tx,
    guild_id: int,
    players: Collection[int] | None,
    since: datetime | None,
    before: datetime | None,
) -> list[Tournament]:
    """Those that any of the players are in, and that had a game end between those times."""
    return await _where(
        tx,
        "guild_id = ?1 AND state = 'started' AND (?2 IS NULL OR EXISTS ("
        " SELECT 1 FROM entrants, json_each(?2) WHERE tournament_id = tournaments.id"
        " AND value IN (p1, p2))) AND EXISTS ("
        " SELECT 1 FROM matches JOIN results USING (game_id) WHERE tournament_id = tournaments.id"
        " AND ended >= ?3 AND ended < ?4)",
        guild_id,
        None if players is None else json.dumps(list(players)),
        *time_bounds(since, before),
    )


async def named_teams(tx: Tx, guild_id: int) -> list[tuple[str, tuple[int, ...], bool]]:
    """Oldest first, each with its players and whether its tournament is on."""
    rows = await tx.all(
        "SELECT e.name, p1, p2, state != 'cancelled' AND closed_at IS NULL"
        " FROM tournaments t JOIN entrants e ON tournament_id = id"
        " WHERE t.guild_id = ? AND e.name IS NOT NULL ORDER BY id",
        guild_id,
    )
    return [(name, team_from(p1, p2), bool(is_on)) for name, p1, p2, is_on in rows]


async def forget_team_names(tx: Tx, guild_id: int, players: Collection[int]) -> None:
    """Of the teams that they are in or have played for, since a team's name may be a person's."""
    await tx.write(
        "WITH gone AS (SELECT value FROM json_each(?2))"
        " UPDATE entrants SET name = NULL WHERE guild_id = ?1 AND (p1 IN gone OR p2 IN gone"
        " OR EXISTS (SELECT 1 FROM matches m JOIN games ON id = game_id"
        "  WHERE m.tournament_id = entrants.tournament_id"
        "  AND (seed_a = position AND (a1 IN gone OR a2 IN gone)"
        "   OR seed_b = position AND (b1 IN gone OR b2 IN gone))))",
        guild_id,
        json.dumps(list(players)),
    )


async def add_match(
    tx: Tx, t: Tournament, number: int, seeds: tuple[int, int], game_id: int, adopted: bool = False
) -> None:
    await tx.insert_row(
        "matches",
        game_id=game_id,
        guild_id=t.guild_id,
        tournament_id=t.id,
        number=number,
        seed_a=seeds[0],
        seed_b=seeds[1],
        adopted=adopted,
    )


async def remove_match(tx: Tx, game_id: int) -> None:
    await tx.write("DELETE FROM matches WHERE game_id = ?", game_id)


async def match_games(tx: Tx, tournament_id: int) -> list[MatchGame]:
    """Oldest first, with those that were voided or thrown away."""
    rows = await tx.all(
        "SELECT m.game_id, number, seed_a, seed_b, g.a1, g.a2, g.b1, g.b2, status, channel_id,"
        " adopted, winner, score_a, score_b, ended, source IS 'forfeited', change IS 'disputed',"
        " CASE WHEN tracking IS NULL AND NOT adopted THEN started END"
        " FROM matches m JOIN games g ON g.id = m.game_id"
        " LEFT JOIN results r ON r.game_id = g.id AND current = 1"
        " WHERE tournament_id = ? ORDER BY m.game_id",
        tournament_id,
    )
    return [_match_game(row) for row in rows]


async def ordinary_games(
    tx: Tx, guild_id: int, players: Collection[int], since: datetime
) -> list[int]:
    """Those players' games that ended after that and belong to no tournament, oldest first."""
    rows = await tx.all(
        "SELECT game_id FROM results r JOIN games g ON g.id = game_id, json_each(?2)"
        " WHERE r.guild_id = ?1 AND current = 1 AND void = 0 AND ended >= ?3 AND import_id IS NULL"
        " AND value IN (r.a1, r.a2, r.b1, r.b2) AND game_id NOT IN (SELECT game_id FROM matches)"
        " ORDER BY game_id",
        guild_id,
        json.dumps(list(players)),
        since.timestamp(),
    )
    return [row[0] for row in rows]


async def forfeits(tx: Tx, tournament_id: int) -> frozenset[tuple[int, int]]:
    rows = await tx.all("SELECT number, seed FROM forfeits WHERE tournament_id = ?", tournament_id)
    return frozenset((number, seed) for number, seed in rows)


async def set_forfeits(tx: Tx, t: Tournament, number: int, seeds: Iterable[int]) -> None:
    await tx.write("DELETE FROM forfeits WHERE tournament_id = ? AND number = ?", t.id, number)
    await tx.write_many(
        "INSERT INTO forfeits VALUES (?, ?, ?, ?)",
        [(t.id, number, seed, t.guild_id) for seed in seeds],
    )


def _changeable(t: Tournament) -> dict[str, object]:
    return dict(zip(_FORMAT, astuple(t.format), strict=True)) | {
        "name": t.name,
        "tables": t.tables,
        "state": t.state,
        "drawn_at": t.drawn_at and t.drawn_at.timestamp(),
        "cancelled_by": t.cancelled_by,
        "week_posted": t.week_posted,
        "channel_id": t.channel_id,
        "parent_id": t.parent_id,
        "old_order": t.old_order,
        "deciders": json.dumps(t.deciders),
        "week_days": json.dumps([day.isoformat() for day in t.week_days]),
    }


async def _where(tx: Tx, condition: str, *values: object) -> list[Tournament]:
    """Oldest first."""
    rows = await tx.all(f"{_SELECT} WHERE {condition} ORDER BY id", *values)
    entrants: dict[int, list[Entrant]] = {row[0]: [] for row in rows}
    if rows:
        for tournament_id, *columns in await tx.all(
            f"SELECT tournament_id, {_ENTRANT} FROM entrants"
            " WHERE tournament_id IN (SELECT value FROM json_each(?)) ORDER BY position",
            json.dumps(list(entrants)),
        ):
            entrants[tournament_id].append(_entrant(columns))
    return [_tournament(row, entrants[row[0]]) for row in rows]


def _tournament(row: Row, entrants: list[Entrant]) -> Tournament:
    id_, guild, channel, parent, name, size, rules, tracking, organizer, tables = row[:10]
    state, drawn, cancelled_by, message, week, closed, old_order, deciders, days, *format_ = row[
        10:
    ]
    return Tournament(
        id_, guild, channel, parent, name, Format(*format_), size, rules_from(rules), tracking,
        organizer, tables, state, _moment(drawn), cancelled_by, message, week, _moment(closed),
        bool(old_order), tuple(map(tuple, json.loads(deciders))),
        tuple(map(date.fromisoformat, json.loads(days))), tuple(entrants),
    )  # fmt: skip


def _entrant(row: Row) -> Entrant:
    p1, p2, name, hand_seed, joined_round, left_after, left_order, skipped = row
    settled = None if left_after is None else frozenset(json.loads(left_after))
    return Entrant(
        team_from(p1, p2), name, hand_seed, joined_round, settled, left_order, _moment(skipped)
    )


def _entrant_columns(e: Entrant) -> Row:
    left_after = None if e.left_after is None else json.dumps(sorted(e.left_after))
    skipped = e.skipped_at and e.skipped_at.timestamp()
    players = team_columns(e.players)
    return *players, e.name, e.hand_seed, e.joined_round, left_after, e.left_order, skipped


def _match_game(row: Row) -> MatchGame:
    game, number, seed_a, seed_b, a1, a2, b1, b2, status, channel, adopted = row[:11]
    winner, a, b, ended, forfeit, disputed, typed_at = row[11:]
    return MatchGame(
        game, number, (seed_a, seed_b), (team_from(a1, a2), team_from(b1, b2)), status, channel,
        bool(adopted), winner, None if a is None else (a, b), _moment(ended), bool(forfeit),
        bool(disputed), _moment(typed_at),
    )  # fmt: skip


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else moment(seconds)


async def match_of(tx: Tx, game_id: int) -> MatchOf | None:
    """None too for a match of a tournament that was cancelled."""
    row = await tx.one(
        "SELECT t.id, t.name, number, a.name, b.name FROM matches m"
        " JOIN tournaments t ON t.id = m.tournament_id"
        " LEFT JOIN entrants a ON a.tournament_id = t.id AND a.position = seed_a"
        " LEFT JOIN entrants b ON b.tournament_id = t.id AND b.position = seed_b"
        " WHERE game_id = ? AND state = 'started'",
        game_id,
    )
    return MatchOf(row[0], row[1], row[2], (row[3], row[4])) if row else None
