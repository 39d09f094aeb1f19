"""Staying connected to Discord's gateway.

This takes the place of discord.py's `Client.connect`, which crashes if its first try fails, waits
up to 17 minutes between later ones, and can log in every five seconds until the token is reset.
"""

import asyncio
import logging
import math
import time
from collections import Counter
from typing import NoReturn

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from cogs.running.login import NETWORK_TROUBLE, log_in, why_unreachable

log = logging.getLogger(__name__)

# Seconds to wait after this many failures in a row. The last one repeats.
PAUSES = (0, 0.2, 1, 2, 5, 10)
TRY_SECONDS = 15
# A link that lasts this long was a success, so the pauses start again.
STEADY_SECONDS = 60
# A session has its own address, which may be the very server that failed.
_TRIES_AT_SESSION_ADDRESS = 3

# Discord resets a token after 1,000 logins in a day. Resuming a session isn't one.
_PLENTY_OF_LOGINS = 500
_SAFE_SECONDS_BETWEEN_LOGINS = 120

_HUNG_UP = "Discord keeps closing the connection."
_CLOSED_NORMALLY, _INTENT_REFUSED = 1000, 4014
_SESSION_OVER = (4007, 4009)  # a bad sequence number, and a timeout: neither can be resumed


async def keep_logging_in(client: discord.Client, token: str) -> None:
    """Until Discord answers. A refused token is raised."""
    told, pauses = None, iter(PAUSES[1:])
    while True:
        try:
            return await log_in(client, token)
        except NETWORK_TROUBLE as error:
            if told != (told := why_unreachable(error)):
                log.warning("%s The bot keeps trying.", told)
        await client.http.close()  # each try opens a session of its own
        await asyncio.sleep(next(pauses, PAUSES[-1]))


class Gateway:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._last_login = -math.inf

    async def stay_connected(self) -> None:
        """Ends only by raising, when Discord turns down the token or the intents."""
        troubles = Counter[str]()  # since the link was last steady
        while True:
            tries = troubles.total()
            await asyncio.sleep(PAUSES[min(tries, len(PAUSES) - 1)])
            opened = math.inf
            try:
                socket = await self._open(at_session_address=tries < _TRIES_AT_SESSION_ADDRESS)
                opened = time.monotonic()
                await _listen(socket)
            except ReconnectWebSocket:
                trouble = _HUNG_UP
            except NETWORK_TROUBLE as error:
                _raise_if_final(error)
                trouble = why_unreachable(error)
            if time.monotonic() - opened > STEADY_SECONDS:
                troubles.clear()
            troubles[trouble] += 1
            # Each is told once. Hanging up is routine, unless it keeps happening.
            if troubles[trouble] == (3 if trouble == _HUNG_UP else 1):
                log.warning("%s The bot keeps trying.", trouble)

    async def _open(self, *, at_session_address: bool) -> DiscordWebSocket:
        """Resumes the last session if there is one, so that Discord replays what was missed."""
        client, last = self._client, self._client.ws
        if last and last.session_id and last.socket.close_code not in _SESSION_OVER:
            async with asyncio.timeout(TRY_SECONDS):
                client.ws = await DiscordWebSocket.from_client(
                    client,
                    resume=True,
                    session=last.session_id,
                    sequence=last.sequence,
                    gateway=last.gateway if at_session_address else None,
                )
        else:
            await self._wait_for_a_spare_login()
            async with asyncio.timeout(TRY_SECONDS):
                client.ws = await DiscordWebSocket.from_client(client, initial=last is None)
            self._last_login = time.monotonic()
        return client.ws

    async def _wait_for_a_spare_login(self) -> None:
        """Goes by Discord's own count, which also covers a bot that is restarted over and over."""
        try:
            async with asyncio.timeout(TRY_SECONDS):
                *_, logins = await self._client.http.get_bot_gateway()
        except discord.GatewayNotFound:
            await asyncio.sleep(self._last_login + _SAFE_SECONDS_BETWEEN_LOGINS - time.monotonic())
            return
        if logins["remaining"] < _PLENTY_OF_LOGINS:
            seconds = logins["reset_after"] / 1000 / max(logins["remaining"], 1)
            log.warning(
                "Discord allows only %d more logins today, so the next waits %.0f seconds.",
                logins["remaining"],
                seconds,
            )
            await asyncio.sleep(seconds)


async def _listen(socket: DiscordWebSocket) -> NoReturn:
    try:
        while True:
            await socket.poll_event()
    except NETWORK_TROUBLE:
        await socket.close()  # stops its heartbeat, and leaves the session open to resume
        raise


def _raise_if_final(error: Exception) -> None:
    """discord.py raises ConnectionClosed only for codes that another try can't mend, and 1000."""
    if isinstance(error, discord.ConnectionClosed) and error.code != _CLOSED_NORMALLY:
        raise discord.PrivilegedIntentsRequired(None) if error.code == _INTENT_REFUSED else error
