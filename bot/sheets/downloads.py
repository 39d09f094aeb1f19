"""Exports as files that Discord will take. These run in the worker process."""

import asyncio
import io
import zipfile
from pathlib import Path

from bot.common.errors import Refusal
from bot.sheets.export_csv import export_csv
from bot.sheets.export_json import export_json

File = tuple[str, bytes]


def csv_file(database: Path, guild_id: int, max_bytes: int) -> File:
    return _fitted("beerdie.csv", asyncio.run(export_csv(database, guild_id)), max_bytes)


def json_file(database: Path, guild_id: int, max_bytes: int, player: int | None = None) -> File:
    async def joined() -> bytes:
        buffer = io.BytesIO()
        async for piece in export_json(database, guild_id, player):
            buffer.write(piece.encode())
        return buffer.getvalue()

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
