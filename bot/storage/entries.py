"""Games' logs, and the call-outs that belong to no game."""

from dataclasses import replace

from bot.game.log import Entry
from bot.game.state import Play
from bot.storage.connection import Row, Tx, moment

_COLUMNS = "action, what, player, defender, score_a, score_b, message_id, target, actor, at"


def _entry(row: Row) -> Entry:
    id_, action, what, player, defender, a, b, message_id, target, actor, at = row
    play = Play(what, player, defender, None if a is None else (a, b), message_id) if what else None
    return Entry(id_, action, play, target, actor, moment(at))


async def add(tx: Tx, guild_id: int, channel_id: int, game_id: int | None, entry: Entry) -> Entry:
    """Gives it back with its id."""
    what, player, defender, score, message_id = entry.play or (None,) * 5
    score_a, score_b = score or (None, None)
    id_ = await tx.insert_row(
        "entries",
        guild_id=guild_id,
        channel_id=channel_id,
        game_id=game_id,
        standing=entry.play is not None,
        action=entry.action,
        what=what,
        player=player,
        defender=defender,
        score_a=score_a,
        score_b=score_b,
        message_id=message_id,
        target=entry.target,
        actor=entry.actor,
        at=entry.at.timestamp(),
    )
    return replace(entry, id=id_)


async def set_stands(tx: Tx, entry_id: int, stands: bool) -> None:
    await tx.write("UPDATE entries SET standing = ? WHERE id = ?", stands, entry_id)


async def of_game(tx: Tx, game_id: int) -> tuple[Entry, ...]:
    rows = await tx.all(
        f"SELECT id, {_COLUMNS} FROM entries WHERE game_id = ? ORDER BY id", game_id
    )
    return tuple(_entry(row) for row in rows)


async def outside_games(tx: Tx, guild_id: int) -> list[Entry]:
    rows = await tx.all(
        f"SELECT id, {_COLUMNS} FROM entries WHERE game_id IS NULL AND guild_id = ? ORDER BY id",
        guild_id,
    )
    return [_entry(row) for row in rows]


async def was_called_out(tx: Tx, message_id: int) -> bool:
    row = await tx.one("SELECT 1 FROM entries WHERE message_id = ? AND message_id > 0", message_id)
    return row is not None


async def callouts_between(
    tx: Tx, guild_id: int, channel_id: int, first: int, last: int
) -> list[tuple[int, int | None, int, bool, int | None]]:
    """Each call-out's id, game and offender, whether it still stands, and who pardoned it."""
    rows = await tx.all(
        "SELECT id, game_id, player, standing, CASE WHEN NOT standing THEN (SELECT actor FROM"
        " entries p WHERE p.game_id IS e.game_id AND p.id > e.id AND p.target = e.id) END"
        " FROM entries e WHERE id BETWEEN ? AND ?"
        " AND action = 'callout' AND guild_id = ? AND channel_id = ? ORDER BY id",
        first,
        last,
        guild_id,
        channel_id,
    )
    return [(id_, game, player, bool(stands), by) for id_, game, player, stands, by in rows]
