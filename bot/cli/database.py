"""`beerdie backup` and `beerdie forget`, and opening the database without Discord."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.config import load_config
from bot.cli.setup import said_yes
from bot.common.errors import Refusal
from bot.common.wording import counted

if TYPE_CHECKING:
    from bot.container import Services


@asynccontextmanager
async def open_services(database: Path) -> AsyncIterator["Services"]:
    from bot.container import Services

    services = Services(database)
    try:
        await services.open(datetime.now(UTC))
        yield services
    finally:
        await services.close()


async def delete_again(database: Path) -> None:
    """Opens a restored backup as the bot would, if it has players or servers deleted since."""
    from bot.storage.database import snapshot
    from bot.storage.players import back_from_a_backup
    from bot.storage.upkeep import marks_not_obeyed

    async with snapshot(database) as tx:
        returned = await back_from_a_backup(tx, database) or await marks_not_obeyed(tx, database)
    if returned:
        async with open_services(database):
            pass


def forget(arguments: argparse.Namespace) -> None:
    database, guild_id = load_config().database, arguments.guild
    if not database.is_file():
        raise Refusal(f"There is no database at {database}. Check BEERDIE_DATABASE.")

    async def count_games() -> int | None:
        async with open_services(database) as services:
            return (await services.upkeep.game_counts()).get(guild_id)

    async def delete() -> None:
        async with open_services(database) as services:
            await services.upkeep.forget(guild_id, datetime.now(UTC))

    if (games := asyncio.run(count_games())) is None:
        raise Refusal(f"{database} holds nothing of server {guild_id}.")
    league = f"server {guild_id} and its {counted(games, 'game')}"
    if sys.stdin.isatty() and not said_yes(f"Delete {league}?"):
        raise Refusal("Nothing was deleted.")
    asyncio.run(delete())
    print(f"Deleted {league}. The bot's backups keep a copy for up to 30 days.")


def make_backup(arguments: argparse.Namespace) -> None:
    from bot.storage.backup import back_up

    database = load_config().database
    if arguments.file.exists():
        raise Refusal(
            f"{arguments.file} already exists. Name a new file, or delete that one first."
        )
    asyncio.run(back_up(database, arguments.file))
    print(f"Backed up {database} to {arguments.file}.")
