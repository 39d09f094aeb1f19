"""Results, every version of them, and what each player did in a finished game."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from bot.game.result import Result
from bot.game.tally import Tally
from bot.storage.connection import Row, Tx, marks, moment, seat_columns, team_from, time_bounds

# A "proposed" version never counts: it is what the dispute that follows it asks for.
Step = Literal["recorded", "fixed", "voided", "restored", "proposed", "disputed", "withdrawn"]


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    result: Result
    change: Step
    void: bool
    actor: int | None
    at: datetime
    current: bool = True


class Card(NamedTuple):
    """A message that shows results, and is redrawn when one of them changes."""

    channel_id: int
    message_id: int
    announced: dict[int, int | None]  # for each game, the version that it told of, if any
    shows_ratings: bool = True  # if not, a change of ratings leaves it as it was posted


_RESULT = (
    "r.game_id, r.a1, r.a2, r.b1, r.b2, winner, score_a, score_b, ended, source, self_sink, dated,"
    " rated"
)
_VERSION = f"SELECT r.id, change, void, actor, at, current, {_RESULT} FROM results r"
_COUNTED = (
    "FROM results r JOIN visible_games g ON g.id = r.game_id"
    " WHERE r.guild_id = ? AND current = 1 AND void = 0"
)
_CARD = "channel_id, message_id, shows_ratings, game_id, version_id"
_TALLY = ("points", "sinks", "catches", "tosses", "scoring_tosses", "tracked_games")


def _result(row: Row) -> Result:
    game_id, a1, a2, b1, b2, winner, a, b, ended, source, *flags = row
    teams, score = (team_from(a1, a2), team_from(b1, b2)), None if a is None else (a, b)
    return Result(game_id, teams, winner, score, moment(ended), source, *map(bool, flags))


def _version(row: Row) -> Version:
    id_, change, void, actor, at, current = row[:6]
    return Version(id_, _result(row[6:]), change, bool(void), actor, moment(at), bool(current))


def _result_columns(r: Result) -> Row:
    outcome = (r.game_id, *seat_columns(r.teams), r.winner, *(r.score or (None, None)))
    return (*outcome, r.ended.timestamp(), r.source, r.self_sink, r.dated, r.rated)


async def add(tx: Tx, guild_id: int, versions: list[Version]) -> None:
    rows = [
        (guild_id, *_result_columns(v.result), v.change, v.void, v.actor, v.at.timestamp())
        for v in versions
    ]
    await tx.write_many(
        f"INSERT INTO results (guild_id, {_RESULT.replace('r.', '')}, change, void, actor, at)"
        f" VALUES ({marks(rows[0])})",
        rows,
    )


async def retire(tx: Tx, game_id: int) -> None:
    await tx.write("UPDATE results SET current = 0 WHERE game_id = ?", game_id)


async def versions_of(tx: Tx, game_id: int) -> list[Version]:
    """Oldest first."""
    return [
        _version(row) for row in await tx.all(f"{_VERSION} WHERE game_id = ? ORDER BY id", game_id)
    ]


async def played_between(tx: Tx, guild_id: int, since: datetime, until: datetime) -> list[Version]:
    """The current versions of games that stand or are disputed, less forfeits."""
    rows = await tx.all(
        f"{_VERSION} JOIN visible_games g ON g.id = r.game_id WHERE r.guild_id = ? AND ended > ?"
        " AND ended < ? AND current = 1 AND change != 'voided' AND dated AND source != 'forfeited'",
        guild_id,
        *time_bounds(since, until),
    )
    return [_version(row) for row in rows]


async def still_current(tx: Tx, guild_id: int, first_id: int, last_id: int) -> list[Version]:
    """Of a run of versions, those that nothing has replaced."""
    where = "WHERE id BETWEEN ? AND ? AND +guild_id = ? AND +current = 1 ORDER BY id"
    return [_version(r) for r in await tx.all(f"{_VERSION} {where}", first_id, last_id, guild_id)]


async def versions_in_guild(tx: Tx, guild_id: int) -> Iterator[Version]:
    return map(
        _version,
        await tx.all(
            f"{_VERSION} JOIN visible_games g ON g.id = r.game_id WHERE r.guild_id = ? "
            "ORDER BY r.id",
            guild_id,
        ),
    )


async def voided(tx: Tx, guild_id: int, limit: int) -> list[Result]:
    rows = await tx.all(
        f"SELECT {_RESULT} FROM visible_games g JOIN results r ON g.id = r.game_id"
        " WHERE g.guild_id = ? AND status = 'void' AND current = 1 ORDER BY r.id DESC LIMIT ?",
        guild_id,
        limit,
    )
    return [_result(row) for row in rows]


async def disputed(tx: Tx, guild_id: int) -> list[int]:
    """The ids of the games that wait for a ruling."""
    rows = await tx.all(
        "SELECT game_id FROM results JOIN visible_games g ON g.id = game_id"
        " WHERE results.guild_id = ? AND current = 1 AND change = 'disputed' ORDER BY game_id",
        guild_id,
    )
    return [row[0] for row in rows]


async def counted(tx: Tx, guild_id: int) -> Iterator[Result]:
    """The results that stand, oldest first."""
    rows = await tx.all(f"SELECT {_RESULT} {_COUNTED} ORDER BY ended, r.game_id", guild_id)
    return map(_result, rows)


async def set_tallies(tx: Tx, guild_id: int, game_id: int, tallies: Mapping[int, Tally]) -> None:
    await tx.write("DELETE FROM tallies WHERE game_id = ?", game_id)
    await tx.write_many(
        f"INSERT INTO tallies (game_id, player, guild_id, {', '.join(_TALLY)})"
        f" VALUES (?, ?, ?, {marks(_TALLY)})",
        [(game_id, player, guild_id, *astuple(tally)) for player, tally in tallies.items()],
    )


async def tallies_between(
    tx: Tx, guild_id: int, since: datetime | None, before: datetime | None
) -> dict[int, Tally]:
    rows = await tx.all(
        f"SELECT player, {', '.join(f'sum({column})' for column in _TALLY)}"
        " FROM results r JOIN tallies t USING (game_id) WHERE r.guild_id = ? AND current = 1"
        " AND void = 0 AND source != 'forfeited' AND rated AND ended >= ? AND ended < ?"
        " GROUP BY player",
        guild_id,
        *time_bounds(since, before),
    )
    return {row[0]: Tally(*row[1:]) for row in rows}


async def set_card(tx: Tx, guild_id: int, card: Card) -> None:
    await tx.write(
        "DELETE FROM result_cards WHERE message_id = ? AND guild_id = ?", card.message_id, guild_id
    )
    message = guild_id, card.channel_id, card.message_id, card.shows_ratings
    await tx.write_many(
        f"INSERT INTO result_cards (guild_id, {_CARD}) VALUES (?, ?, ?, ?, ?, ?)",
        [(*message, *game) for game in card.announced.items()],
    )


async def cards_of(tx: Tx, guild_id: int, game_id: int) -> list[Card]:
    rows = await tx.all(
        f"SELECT {_CARD} FROM result_cards WHERE message_id IN"
        " (SELECT message_id FROM result_cards WHERE game_id = ? AND guild_id = ?) ORDER BY rowid",
        game_id,
        guild_id,
    )
    cards: dict[int, Card] = {}
    for channel, message, shows_ratings, game, version in rows:
        card = cards.setdefault(message, Card(channel, message, {}, bool(shows_ratings)))
        card.announced[game] = version
    return list(cards.values())
