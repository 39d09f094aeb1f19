"""Handing someone a file, in private."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterator

import discord

from bot.errors import Refusal
from cogs.kit.replies import whisper
from cogs.kit.screens import Screen


async def joined(pieces: AsyncIterator[str]) -> bytes:
    buffer = io.BytesIO()
    async for piece in pieces:
        buffer.write(piece.encode())
    return buffer.getvalue()


async def deliver(interaction: discord.Interaction, name: str, data: bytes) -> None:
    if len(data) > interaction.filesize_limit:
        name, data = f"{name}.zip", await asyncio.to_thread(_zipped, name, data)
    if len(data) > interaction.filesize_limit:
        raise Refusal(
            "That is too big for Discord, even zipped. Whoever runs the bot can use beerdie export."
        )
    await whisper(interaction, Screen(file=(name, data)))


def _zipped(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()
