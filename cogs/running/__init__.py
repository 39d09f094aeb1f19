"""Running the client until it is told to stop, or can't log in."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.common.errors import Refusal
from bot.storage.errors import Unavailable
from cogs.client import BeerDieBot
from cogs.kit.replies import invite_link
from cogs.running.gateway import Gateway, keep_logging_in
from cogs.running.login import failures_explained

log = logging.getLogger(__name__)

NO_INTENT = (
    "The fives watch is off, because the bot's Message Content Intent is. To switch it on, run "
    "beerdie setup, and start the bot again. Everything else works."
)


async def run_until_stopped(
    create: Callable[[bool], BeerDieBot], token: str, opened: Callable[[int], None]
) -> None:
    """`create` is told whether to ask for the message-content intent, and `opened` how many games
    the database has.

    Raises BadToken or StorageError if the operator must act, and another Refusal if a later start
    may well work.
    """
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels us instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        with failures_explained():
            try:
                await _run(create(True), token, stop, opened)
            except discord.PrivilegedIntentsRequired:
                log.warning(NO_INTENT)
                await _run(create(False), token, stop, lambda _: None)
    except Unavailable as error:
        raise Refusal(str(error)) from None


async def _run(
    bot: BeerDieBot, token: str, stop: asyncio.Event, opened: Callable[[int], None]
) -> None:
    async def announce() -> None:
        bot.remove_listener(announce, "on_connect")
        print(f"Beer Die is running. Invite it to a server:\n{invite_link(bot)}", flush=True)

    async def serve() -> None:
        bot.add_listener(announce, "on_connect")
        await bot.open()  # the web page works from here on, whether or not Discord does
        opened(sum((await bot.services.upkeep.game_counts()).values()))
        await keep_logging_in(bot, token)
        await Gateway(bot).stay_connected()

    serving, stopping = asyncio.create_task(serve()), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        serving.cancel()  # no more events arrive, so closing can finish those that have
        try:
            with suppress(asyncio.CancelledError):
                await serving
        finally:
            await bot.close()
