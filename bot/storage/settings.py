"""What a server has set: house rules, house rulings, a time zone and a role."""

from bot.game.house_ruling import HouseRuling
from bot.game.rules import Setting
from bot.storage.connection import Tx

SERVER = 0


async def house_rules(tx: Tx) -> dict[tuple[int, int], list[Setting]]:
    """Settings by server and scope."""
    scopes: dict[tuple[int, int], list[Setting]] = {}
    for guild_id, scope_id, *setting in await tx.all(
        "SELECT guild_id, scope_id, rule, value, under FROM house_rules"
    ):
        scopes.setdefault((guild_id, scope_id), []).append(Setting(*setting))
    return scopes


async def set_house_rules(tx: Tx, guild_id: int, scope_id: int, settings: list[Setting]) -> None:
    await tx.write(
        "DELETE FROM house_rules WHERE guild_id = ? AND scope_id = ?", guild_id, scope_id
    )
    await tx.write_many(
        "INSERT INTO house_rules VALUES (?, ?, ?, ?, ?)",
        [(guild_id, scope_id, *setting) for setting in settings],
    )


async def commissioner_role(tx: Tx, guild_id: int) -> int | None:
    row = await tx.one("SELECT commissioner_role FROM guilds WHERE guild_id = ?", guild_id)
    return row[0] if row else None


async def set_commissioner_role(tx: Tx, guild_id: int, role_id: int | None) -> None:
    await tx.write("UPDATE guilds SET commissioner_role = ? WHERE guild_id = ?", role_id, guild_id)


async def time_zones(tx: Tx) -> dict[int, str]:
    rows = await tx.all("SELECT guild_id, time_zone FROM guilds WHERE time_zone IS NOT NULL")
    return {row[0]: row[1] for row in rows}


async def set_time_zone(tx: Tx, guild_id: int, name: str) -> None:
    await tx.write("UPDATE guilds SET time_zone = ? WHERE guild_id = ?", name, guild_id)


async def house_rulings(tx: Tx, guild_id: int) -> list[HouseRuling]:
    rows = await tx.all(
        "SELECT id, question, answer FROM house_rulings WHERE guild_id = ? ORDER BY id", guild_id
    )
    return [HouseRuling(*row) for row in rows]


async def add_house_ruling(tx: Tx, guild_id: int, question: str, answer: str) -> HouseRuling:
    id_ = await tx.insert_row("house_rulings", guild_id=guild_id, question=question, answer=answer)
    return HouseRuling(id_, question, answer)


async def save_house_ruling(tx: Tx, ruling: HouseRuling) -> None:
    sql = "UPDATE house_rulings SET question = ?, answer = ? WHERE id = ?"
    await tx.write(sql, ruling.question, ruling.answer, ruling.id)


async def remove_house_ruling(tx: Tx, ruling_id: int) -> None:
    await tx.write("DELETE FROM house_rulings WHERE id = ?", ruling_id)
