"""A server's house rulings."""

from bot.rulings.logic.search_result import HouseRuling
from bot.storage.connection import Tx


async def of_guild(tx: Tx, guild_id: int) -> list[HouseRuling]:
    rows = await tx.all(
        "SELECT id, question, answer FROM house_rulings WHERE guild_id = ? ORDER BY id", guild_id
    )
    return [HouseRuling(*row) for row in rows]


async def add(tx: Tx, guild_id: int, question: str, answer: str) -> HouseRuling:
    id_ = await tx.insert_row("house_rulings", guild_id=guild_id, question=question, answer=answer)
    return HouseRuling(id_, question, answer)


async def save(tx: Tx, ruling: HouseRuling) -> None:
    sql = "UPDATE house_rulings SET question = ?, answer = ? WHERE id = ?"
    await tx.write(sql, ruling.question, ruling.answer, ruling.id)


async def remove(tx: Tx, ruling_id: int) -> None:
    await tx.write("DELETE FROM house_rulings WHERE id = ?", ruling_id)
