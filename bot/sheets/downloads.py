"""Exports as files that Discord will take. They are made in a worker."""

import asyncio
import io
import zipfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.core.service import Service
from bot.sheets.export_csv import export_csv
from bot.sheets.export_json import export_json
from bot.storage import sheets
from bot.worker import in_file_worker

File = tuple[str, bytes]
Format = Literal["csv", "players", "json"]


class Downloads(Service):
    async def export(
        self,
        request: Request,
        format: Format,
        max_bytes: int,
        seen_among: Callable[[list[int]], Awaitable[set[int]]],
    ) -> File:
        """`seen_among` picks out the channels that the asker can see."""
        async with self._store.transaction(request) as work:
            results_only = not await work.is_commissioner()
            channels = await sheets.channels_with_boards(work.tx, work.guild_id)
        source = self._store.database.path, request.guild_id, max_bytes
        if format == "json":
            return await in_file_worker(json_file, *source, None, results_only)
        seen = await seen_among(channels) if format == "players" else None
        return await in_file_worker(_csv_file, *source, seen)


def _csv_file(database: Path, guild_id: int, max_bytes: int, seen: set[int] | None) -> File:
    by_player = seen is not None
    name = "beerdie-players.csv" if by_player else "beerdie.csv"
    return _fitted(name, asyncio.run(export_csv(database, guild_id, by_player, seen)), max_bytes)


def json_file(
    database: Path,
    guild_id: int,
    max_bytes: int,
    player: int | None = None,
    results_only: bool = False,
) -> File:
    async def joined() -> bytes:
        pieces = export_json(database, guild_id, player, results_only)
        return b"".join([piece.encode() async for piece in pieces])

    name = "beerdie.json" if player is None else "my-beerdie-data.json"
    return _fitted(name, asyncio.run(joined()), max_bytes)


def _fitted(name: str, data: bytes, max_bytes: int) -> File:
    if len(data) <= max_bytes:
        return name, data
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    if zipped.tell() > max_bytes:
        raise Refusal(
            "That is too big for Discord, even zipped. Whoever runs the bot can use beerdie export."
        )
    return f"{name}.zip", zipped.getvalue()
