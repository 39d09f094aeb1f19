"""Tournaments, their entrants, and which games each match holds."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import astuple, dataclass, fields
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from bot.game.rules import HouseRules
from bot.game.state import Tracking
from bot.storage.connection import Row, Tx, marks, moment, team_columns, team_from
from bot.storage.games import rules_column, rules_from
from bot.tournament.logic.fixtures import SeriesGame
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


class _Codec(NamedTuple):
    write: Callable[[Any], object]
    read: Callable[[Any], object]


_TIME = _Codec(datetime.timestamp, moment)
# A field is stored in the column of its name: as it is, unless it is listed here.
_CODECS = {
    "rules": _Codec(rules_column, rules_from),
    "drawn_at": _TIME,
    "closed_at": _TIME,
    "skipped_at": _TIME,
    "old_order": _Codec(int, bool),
    "deciders": _Codec(json.dumps, lambda text: tuple(map(tuple, json.loads(text)))),
    "week_days": _Codec(
        lambda days: json.dumps([day.isoformat() for day in days]),
        lambda text: tuple(map(date.fromisoformat, json.loads(text))),
    ),
    "left_after": _Codec(lambda s: json.dumps(sorted(s)), lambda text: frozenset(json.loads(text))),
}
_FORMAT = ("format", "pools", "advance", "weeks", "best_of", "final_best_of", "final_target")
_TOURNAMENT = [f.name for f in fields(Tournament) if f.name not in ("id", "format", "entrants")]
_ENTRANT = [f.name for f in fields(Entrant) if f.name != "players"]


async def add(tx: Tx, t: Tournament) -> int:
    return await tx.insert_row("tournaments", **_columns(t))


async def update(tx: Tx, t: Tournament) -> None:
    """All but its entrants."""
    columns = _columns(t)
    changes = ", ".join(f"{column} = ?" for column in columns)
    await tx.write(f"UPDATE tournaments SET {changes} WHERE id = ?", *columns.values(), t.id)


async def save(tx: Tx, t: Tournament) -> None:
    await update(tx, t)
    await tx.write("DELETE FROM entrants WHERE tournament_id = ?", t.id)
    await tx.write_many(
        f"INSERT INTO entrants (tournament_id, position, guild_id, p1, p2, {', '.join(_ENTRANT)})"
        f" VALUES (?, ?, ?, ?, ?, {marks(_ENTRANT)})",
        [
            (t.id, at, t.guild_id, *team_columns(e.players), *_written(e, _ENTRANT))
            for at, e in enumerate(t.entrants)
        ],
    )


async def get(tx: Tx, guild_id: int, tournament_id: int) -> Tournament | None:
    found = await _where(tx, "guild_id = ? AND id = ?", guild_id, tournament_id)
    return found[0] if found else None


async def of_guild(tx: Tx, guild_id: int) -> list[Tournament]:
    return await _where(tx, "guild_id = ?", guild_id)


async def open_since(tx: Tx, guild_id: int, since: datetime | None) -> list[Tournament]:
    """Those that are on, or whose end wasn't announced before that."""
    still_open = "state != 'cancelled' AND (closed_at IS NULL OR closed_at >= ?)"
    return await _where(
        tx, f"guild_id = ? AND {still_open}", guild_id, since.timestamp() if since else 0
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


async def remove_from_matches(tx: Tx, games: Iterable[SeriesGame]) -> None:
    await tx.write_many("DELETE FROM matches WHERE game_id = ?", [(game.id,) for game in games])


async def match_games(tx: Tx, tournament_id: int) -> list[SeriesGame]:
    """Oldest first, with those that were voided or thrown away."""
    rows = await tx.all(
        "SELECT number, seed_a, seed_b, winner, score_a, score_b, m.game_id, channel_id,"
        " source IS 'forfeited', status IN ('live', 'finished'), change IS 'disputed', adopted,"
        " ended, CASE WHEN tracking IS NULL AND NOT adopted THEN started END,"
        " CASE WHEN void THEN at END FROM matches m JOIN games g ON g.id = m.game_id"
        " LEFT JOIN results r ON r.game_id = g.id AND current = 1 AND change != 'proposed'"
        " WHERE tournament_id = ? ORDER BY m.game_id",
        tournament_id,
    )
    return [_series_game(row) for row in rows]


async def forfeits(tx: Tx, tournament_id: int) -> frozenset[tuple[int, int]]:
    rows = await tx.all("SELECT number, seed FROM forfeits WHERE tournament_id = ?", tournament_id)
    return frozenset((number, seed) for number, seed in rows)


async def set_forfeits(tx: Tx, t: Tournament, number: int, seeds: Iterable[int]) -> None:
    await tx.write("DELETE FROM forfeits WHERE tournament_id = ? AND number = ?", t.id, number)
    await tx.write_many(
        "INSERT INTO forfeits VALUES (?, ?, ?, ?)",
        [(t.id, number, seed, t.guild_id) for seed in seeds],
    )


async def _where(tx: Tx, condition: str, *values: object) -> list[Tournament]:
    """Oldest first."""
    chosen = f"FROM tournaments WHERE {condition} ORDER BY id"
    rows = await tx.all(f"SELECT id, {', '.join([*_FORMAT, *_TOURNAMENT])} {chosen}", *values)
    if not rows:
        return []
    entrants: dict[int, list[Entrant]] = {row[0]: [] for row in rows}
    for id_, p1, p2, *rest in await tx.all(
        f"SELECT tournament_id, p1, p2, {', '.join(_ENTRANT)} FROM entrants"
        f" WHERE tournament_id IN (SELECT id {chosen}) ORDER BY position",
        *values,
    ):
        entrants[id_].append(Entrant(team_from(p1, p2), **_read(_ENTRANT, rest)))
    return [
        Tournament(
            id_,
            format=Format(*row[: len(_FORMAT)]),
            entrants=tuple(entrants[id_]),
            **_read(_TOURNAMENT, row[len(_FORMAT) :]),
        )
        for id_, *row in rows
    ]


def _columns(t: Tournament) -> dict[str, object]:
    values = (*astuple(t.format), *_written(t, _TOURNAMENT))
    return dict(zip((*_FORMAT, *_TOURNAMENT), values, strict=True))


def _written(record: Tournament | Entrant, names: list[str]) -> Row:
    values = ((name, getattr(record, name)) for name in names)
    return [_CODECS[n].write(v) if n in _CODECS and v is not None else v for n, v in values]


def _read(names: list[str], row: Row) -> dict[str, Any]:
    values = zip(names, row, strict=True)
    return {n: _CODECS[n].read(v) if n in _CODECS and v is not None else v for n, v in values}


def _series_game(row: Row) -> SeriesGame:
    number, seed_a, seed_b, side, *points, id_, channel = row[:8]
    seeds = seed_a, seed_b
    winner = None if side is None else seeds[side]
    score = None if None in points else (points[side], points[1 - side])
    forfeit, counts, disputed, adopted = map(bool, row[8:12])
    times = (None if seconds is None else moment(seconds) for seconds in row[12:])
    return SeriesGame(
        number, seeds, winner, score, forfeit, id_, counts, disputed, adopted, channel, *times
    )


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
