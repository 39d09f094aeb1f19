"""Players: a server's members and guests, the merges between them, and their erasure."""

import json
import os
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bot.storage.backup import folder_of
from bot.storage.connection import Tx, moment
from bot.storage.errors import StorageError


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    user_id: int | None
    name: str
    dry: bool = False
    merged_into: int | None = None
    erased: bool = False
    seated_at: datetime | None = None  # None for someone who has only ever kept score

    @property
    def guest(self) -> bool:
        return self.user_id is None and not self.erased


async def of_guild(tx: Tx, guild_id: int) -> list[Player]:
    rows = await tx.all(
        "SELECT id, user_id, name, dry, merged_into, erased, seated_at FROM players"
        " WHERE guild_id = ? ORDER BY id",
        guild_id,
    )
    return [
        Player(id_, user, name, bool(dry), into, bool(erased), None if at is None else moment(at))
        for id_, user, name, dry, into, erased, at in rows
    ]


async def add(tx: Tx, guild_id: int, user_id: int | None, name: str) -> Player:
    await tx.write("INSERT OR IGNORE INTO guilds (guild_id) VALUES (?)", guild_id)
    id_ = await tx.insert_row("players", guild_id=guild_id, user_id=user_id, name=name)
    return Player(id_, user_id, name)


async def save(tx: Tx, players: list[Player]) -> None:
    await tx.write_many(
        "UPDATE players SET user_id = ?, name = ?, dry = ?, merged_into = ?, erased = ?,"
        " seated_at = ? WHERE id = ?",
        [
            (p.user_id, p.name, p.dry, p.merged_into, p.erased, seconds, p.id)
            for p in players
            for seconds in [p.seated_at and p.seated_at.timestamp()]
        ],
    )


async def delete_unseated_guests(tx: Tx, guild_id: int, keep: int) -> list[int]:
    """Deletes all but the newest of the guests who were named and never played."""
    rows = await tx.write(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE guild_id = ?1"
        " AND user_id IS NULL AND seated_at IS NULL AND import_id IS NULL AND NOT erased"
        " AND id NOT IN (SELECT player FROM merges UNION SELECT merged_into FROM merges)"
        " ORDER BY id DESC LIMIT -1 OFFSET ?2) RETURNING id",
        guild_id,
        keep,
    )
    return [row[0] for row in rows]


async def game_with_both(tx: Tx, guild_id: int, some: list[int], others: list[int]) -> int | None:
    """A game in which someone from each list takes part, live or finished."""

    def games_of(players: list[int]) -> str:
        ids = ", ".join(str(int(player)) for player in players)
        seated = " OR ".join(f"{seat} IN ({ids})" for seat in ("a1", "a2", "b1", "b2"))
        # A board's starters and substitutes all took part, unless its result has been corrected.
        return (
            "SELECT id FROM (WITH counted AS (SELECT g.id, r.a1, r.a2, r.b1, r.b2, source"
            "   FROM results r JOIN visible_games g ON g.id = r.game_id"
            "   WHERE r.guild_id = ?1 AND current = 1 AND void = 0),"
            " boards AS (SELECT * FROM games WHERE guild_id = ?1"
            "   AND (status = 'live' OR id IN (SELECT id FROM counted WHERE source = 'played')))"
            " SELECT id, a1, a2, b1, b2 FROM counted"
            " UNION ALL SELECT id, a1, a2, b1, b2 FROM boards"
            " UNION ALL SELECT g.id, player, NULL, NULL, NULL FROM boards g"
            "   JOIN entries ON game_id = g.id WHERE what = 'sub' AND standing = 1)"
            f" WHERE {seated}"
        )

    row = await tx.one(f"{games_of(some)} INTERSECT {games_of(others)} LIMIT 1", guild_id)
    return row[0] if row else None


class MergeRecord(NamedTuple):
    id: int
    actor: int
    made_dry: bool


async def record_merge(
    tx: Tx, guild_id: int, player: int, into: int, actor: int, at: datetime, made_dry: bool
) -> int:
    return await tx.insert_row(
        "merges",
        guild_id=guild_id,
        player=player,
        merged_into=into,
        actor=actor,
        at=at.timestamp(),
        made_dry=made_dry,
    )


async def record_unmerge(tx: Tx, player: int, actor: int | None, at: datetime) -> None:
    await tx.write(
        "UPDATE merges SET undone_by = ?, undone_at = ? WHERE player = ? AND undone_at IS NULL",
        actor,
        at.timestamp(),
        player,
    )


async def record_dry_chosen(tx: Tx, identities: list[int]) -> None:
    """From now on it is their own choice, which undoing a merge leaves alone."""
    await tx.write_many("UPDATE merges SET made_dry = 0 WHERE player = ?", zip(identities))


async def merges_in_force(tx: Tx, guild_id: int) -> dict[int, MergeRecord]:
    """By the player who was merged away, oldest merge first."""
    rows = await tx.all(
        "SELECT player, id, actor, made_dry FROM merges WHERE guild_id = ? AND undone_at IS NULL"
        " ORDER BY id",
        guild_id,
    )
    return {player: MergeRecord(id_, actor, bool(dry)) for player, id_, actor, dry in rows}


async def blurred_games(tx: Tx, guild_id: int, player: int) -> dict[int, int]:
    """Older releases stored a merged name's seat as whoever had that name. Gives each game that
    may hold such a seat of this player's, now that they are parted, and who is in that seat."""
    rows = await tx.all(
        "SELECT g.id, m.merged_into FROM merges m JOIN visible_games g USING (guild_id)"
        " JOIN results r ON r.game_id = g.id WHERE m.guild_id = ? AND m.player = ?"
        " AND g.id <= last_blurred_game AND status = 'finished'"
        " AND m.merged_into IN (r.a1, r.a2, r.b1, r.b2) GROUP BY g.id, m.id"
        " HAVING max(current) AND min(r.at) BETWEEN m.at AND m.undone_at",
        guild_id,
        player,
    )
    return {row[0]: row[1] for row in rows}


async def erase_traces(tx: Tx, guild_id: int, players: Collection[int]) -> None:
    """Deletes what could lead back to erased people: ids of chat messages, and typed commands.
    A message recorded against a guest whom they had claimed can only be theirs, so its id goes."""
    gone, ids = "WITH gone AS (SELECT value FROM json_each(?))", json.dumps(list(players))
    await tx.write(
        f"UPDATE entries SET message_id = 0 WHERE message_id > 0 AND player IN ({gone}"
        " SELECT value FROM gone UNION SELECT player FROM merges m JOIN players p ON p.id = player"
        " WHERE m.merged_into IN gone AND user_id IS NULL)",
        ids,
    )
    await tx.write(
        "DELETE FROM entries WHERE game_id IS NULL AND player IN (SELECT value FROM json_each(?))",
        ids,
    )
    await tx.write("DELETE FROM drafts WHERE guild_id = ? AND user_id IS NOT NULL", guild_id)


async def hold_name(tx: Tx, guild_id: int, guest: Player, until: float) -> None:
    await tx.insert_row(
        "held_names",
        player=guest.id,
        guild_id=guild_id,
        name=guest.name,
        dry=guest.dry,
        until=until,
    )


async def held_names(tx: Tx, guild_id: int) -> list[Player]:
    """The guests who were erased along with the player who had their games, as each would come
    back. Once the hold has ended the name is gone, but the games are still their own."""
    rows = await tx.all(
        "SELECT id, coalesce(h.name, 'Unnamed ' || id), h.dry, seated_at FROM players p"
        " LEFT JOIN held_names h ON player = id"
        " WHERE p.guild_id = ? AND erased AND merged_into ORDER BY until DESC, id DESC",
        guild_id,
    )
    return [
        Player(id_, None, name, bool(dry), seated_at=None if at is None else moment(at))
        for id_, name, dry, at in rows
    ]


async def release_name(tx: Tx, player: int) -> None:
    await tx.write("DELETE FROM held_names WHERE player = ?", player)


async def drop_held_names(tx: Tx, now: datetime) -> None:
    await tx.write("DELETE FROM held_names WHERE until <= ?", now.timestamp())


# The list of erased rows is a file beside the backups, so that restoring one doesn't replace it.
# It maps "server:id:token" to the time until which the name is held, or 0, and holds no name.
_LISTED_AS = "p.guild_id || ':' || id || ':' || token"


async def update_erased_list(tx: Tx, database: Path, *, back: int | None = None) -> None:
    """Lists every erased row, and takes off the one that has been brought `back`."""
    listed = _read_list(database)
    rows = await tx.all(
        f"SELECT {_LISTED_AS}, erased, coalesce(until, 0) FROM players p"
        " LEFT JOIN held_names ON player = id WHERE erased OR id = ?",
        back,
    )
    updated = listed | {key: until for key, _, until in rows}
    for key in (key for key, erased, _ in rows if not erased):
        del updated[key]
    if updated != listed:
        _write_list(database, updated)


async def back_from_a_backup(tx: Tx, database: Path) -> dict[int, dict[int, float]]:
    """The listed rows that aren't erased here: by server, each with the end of its hold."""
    listed, found = _read_list(database), dict[int, dict[int, float]]()
    rows = await tx.all(f"SELECT {_LISTED_AS}, guild_id, id FROM players p WHERE NOT erased")
    for key, guild_id, id_ in rows:
        if key in listed:
            found.setdefault(guild_id, {})[id_] = listed[key]
    return found


def _list_path(database: Path) -> Path:
    return folder_of(database) / "erased.json"


def _read_list(database: Path) -> dict[str, float]:
    path = _list_path(database)
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (OSError, ValueError, TypeError) as error:
        raise StorageError(
            "The list of erased players, erased.json beside the backups, can't be read. Whoever "
            "runs the bot should put back a good copy, or delete it to have it made afresh."
        ) from error


def _write_list(database: Path, listed: dict[str, float]) -> None:
    path = _list_path(database)
    try:
        path.parent.mkdir(0o700, exist_ok=True)
        (partial := path.with_suffix(".partial")).touch(0o600)
        with partial.open("w", encoding="utf-8") as file:
            json.dump(listed, file, indent=0)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StorageError(
            "The backups' folder can't be written, so nothing was changed. Whoever runs the bot "
            "should check the disk's free space and that folder's permissions."
        ) from error
