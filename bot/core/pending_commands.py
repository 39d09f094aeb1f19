"""Commands put aside until their sender answers a question."""

from typing import Any

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.core.service import Service
from bot.storage import drafts

_KIND = "command"


class PendingCommands(Service):
    async def put_aside(self, request: Request, command: object) -> int:
        async with self._store.transaction(request) as work:
            return await drafts.add(
                work.tx, work.guild_id, _KIND, request.user_id, command, request.at
            )

    async def take(self, request: Request, draft_id: int, *, keep: bool = False) -> Any:
        async with self._store.transaction(request) as work:
            command = await drafts.get(work.tx, work.guild_id, _KIND, draft_id, request.user_id)
            if command is None:
                raise Refusal(
                    "That question has been answered, has expired or was put to someone else."
                )
            if not keep:
                await drafts.remove(work.tx, draft_id)
            return command
