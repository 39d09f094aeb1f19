"""Sheets whose previews are open, and what has been said about each.

They are held in memory only: a sheet may have notes in it that the bot has no business storing.
"""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from datetime import timedelta

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.sheets.logic.model import Hints, Sheet
from bot.sheets.logic.reader import Grid
from bot.worker import Packed

PREVIEW_LASTS = timedelta(minutes=15)
MAX_PREVIEWS = 8


@dataclass
class Upload:
    id: int
    guild_id: int
    data: bytes
    hints: Hints
    add_lookalikes: bool = False
    fixed: list[Grid] = field(default_factory=list)  # tables whose columns have been settled
    editing: Grid | None = None
    sheet: Packed[Sheet] | None = None  # as the preview last showed it


class Uploads:
    def __init__(self) -> None:
        self._open: dict[int, Upload] = {}
        self._closed = deque[int](maxlen=1000)

    def add(self, request: Request, data: bytes, hints: Hints) -> Upload:
        """A server has one at a time, so that it can't crowd out the others'."""
        own = [upload.id for upload in self._open.values() if upload.guild_id == request.guild_id]
        for upload_id in own or list(self._open)[: 1 - MAX_PREVIEWS]:
            self.close(upload_id)
        upload = Upload(request.event_id, request.guild_id, data, hints)
        self._open[upload.id] = upload
        asyncio.get_running_loop().call_later(PREVIEW_LASTS.total_seconds(), self.close, upload.id)
        return upload

    def get(self, guild_id: int, upload_id: int) -> Upload:
        upload = self._open.get(upload_id)
        if upload and upload.guild_id == guild_id:
            return upload
        cause = "That preview is closed."
        if upload is None and upload_id not in self._closed:
            cause = "That preview closed when I was restarted, since I never store a sheet."
        raise Refusal(f"{cause} Run /commissioner import again; nothing is added twice.")

    def close(self, upload_id: int) -> None:
        if self._open.pop(upload_id, None):
            self._closed.append(upload_id)
