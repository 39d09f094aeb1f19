"""Games: who sat down, where, and under which rules."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Literal

from bot.game.rules import HouseRules
from bot.game.state import Teams, Tracking
from bot.storage.connection import Row, Tx, marks, moment, seat_columns, team_from
from bot.storage.database import BATCH

Status = Literal["live", "finished", "abandoned", "void"]


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    guild_id: int
    channel_id: int | None
    parent_id: int | None  # the channel, if the table is in a thread
    status: Status
    started: datetime
    starter: int | None
    teams: Teams
    rules: HouseRules | None = None
    tracking: Tracking | None = None
    odds: float | None = None  # as the board showed them at the start, if it did
    board_id: int | None = None


_COLUMNS = (
    "guild_id, channel_id, parent_id, status, started, starter, a1, a2, b1, b2, rules, tracking,"
    " odds, board_id"
)
_SELECT = f"SELECT id, {_COLUMNS} FROM visible_games"
_HOPELESS = "hopeless-redemption"  # missing from the rules of format 3, where it was always so


@lru_cache(maxsize=256)
def rules_from(text: str) -> HouseRules:
    settings = json.loads(text)
    hopeless = settings.pop(_HOPELESS, True)
    return replace(HouseRules.from_dict(settings), hopeless_redemption=hopeless)


def rules_column(rules: HouseRules | None) -> str | None:
    if rules is None:
        return None
    stored = rules.settings() | {_HOPELESS: rules.hopeless_redemption}
    return json.dumps(stored, separators=(",", ":"))


def _game(row: Row) -> Game:
    id_, guild, channel, parent, status, started, starter, a1, a2, b1, b2, rules, *rest = row
    teams = (team_from(a1, a2), team_from(b1, b2))
    parsed = rules_from(rules) if rules else None
    return Game(id_, guild, channel, parent, status, moment(started), starter, teams, parsed, *rest)


async def add(tx: Tx, game: Game) -> int:
    values = (
        game.guild_id,
        game.channel_id,
        game.parent_id,
        game.status,
        game.started.timestamp(),
        game.starter,
        *seat_columns(game.teams),
        rules_column(game.rules),
        game.tracking,
        game.odds,
        game.board_id,
    )
    return await tx.insert(f"INSERT INTO games ({_COLUMNS}) VALUES ({marks(values)})", *values)


async def get(tx: Tx, guild_id: int, game_id: int) -> Game | None:
    row = await tx.one(f"{_SELECT} WHERE guild_id = ? AND id = ?", guild_id, game_id)
    return _game(row) if row else None


async def latest_on_table(tx: Tx, guild_id: int, channel_id: int, limit: int = 1) -> list[Game]:
    """The games kept on a board in this channel, newest first."""
    rows = await tx.all(
        f"{_SELECT} WHERE channel_id = ? AND tracking IS NOT NULL AND +guild_id = ?"
        " ORDER BY id DESC LIMIT ?",
        channel_id,
        guild_id,
        limit,
    )
    return [_game(row) for row in rows]


async def last_tracking(tx: Tx, guild_id: int, channel_id: int) -> Tracking | None:
    """Of the channel's newest board. A tournament chooses its matches' own."""
    row = await tx.one(
        "SELECT tracking FROM games WHERE channel_id = ? AND tracking IS NOT NULL AND +guild_id = ?"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE game_id = games.id) ORDER BY id DESC LIMIT 1",
        channel_id,
        guild_id,
    )
    return row[0] if row else None


async def later_in_channel(tx: Tx, game: Game) -> list[Game]:
    rows = await tx.all(
        f"{_SELECT} WHERE guild_id = ? AND id > ? AND +channel_id = ?",
        game.guild_id,
        game.id,
        game.channel_id,
    )
    return [_game(row) for row in rows]


async def all_live(tx: Tx) -> list[tuple[Game, datetime]]:
    """Each live game, and when someone last touched it."""
    rows = await tx.all(
        f"SELECT id, {_COLUMNS}, coalesce((SELECT max(at) FROM entries WHERE game_id = games.id"
        "  AND action NOT IN ('callout', 'pardon')), started) FROM games WHERE status = 'live'"
    )
    return [(_game(row[:-1]), moment(row[-1])) for row in rows]


async def of_guild(tx: Tx, guild_id: int) -> list[Game]:
    rows = await tx.all(f"{_SELECT} WHERE guild_id = ? ORDER BY started, id", guild_id)
    return [_game(row) for row in rows]


async def set_status(tx: Tx, game_id: int, status: Status) -> None:
    await tx.write("UPDATE games SET status = ? WHERE id = ?", status, game_id)


async def set_rules(tx: Tx, game_id: int, rules: HouseRules) -> None:
    await tx.write("UPDATE games SET rules = ? WHERE id = ?", rules_column(rules), game_id)


async def set_tracking(tx: Tx, game_id: int, tracking: Tracking) -> None:
    await tx.write("UPDATE games SET tracking = ? WHERE id = ?", tracking, game_id)


async def set_board(tx: Tx, game_id: int, message_id: int) -> None:
    await tx.write("UPDATE games SET board_id = ? WHERE id = ?", message_id, game_id)


async def delete_some(tx: Tx, owner: Literal["guild_id", "import_id"], owner_id: int) -> bool:
    """Deletes a batch of a server's or an import's games. True while there may be more."""
    deleted = await tx.write(
        f"DELETE FROM games WHERE id IN (SELECT id FROM games WHERE {owner} = ? LIMIT ?)"
        " RETURNING id",
        owner_id,
        BATCH,
    )
    return len(deleted) == BATCH
