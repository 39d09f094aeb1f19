"""The real bot on a simulated Discord, in the browser, with a throwaway database."""

import asyncio
import re
import tempfile
import time
import webbrowser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import simcord

from bot.app import create_bot
from bot.demo.sample import play_sample_season
from cogs.kit.chores import Chores
from cogs.kit.replies import MANAGE_SERVER

PLAYERS = ("Ann", "Bo", "Cy", "Dee")
_LINK = re.compile(r"<(http\S+)>")
_BOT = "Beer Die"
_TYPED_MENTION = re.compile(r"@(beer ?die|bot)\b", re.IGNORECASE)
WELCOME = (
    f"Say what happened, like **@{_BOT} me and Bo beat Cy and Dee 7-4**. Or tell it to start a "
    "game, ask who's on top, or ask about a rule.\n-# This Discord and its season are simulated, "
    "and nothing is kept. The toolbar switches between the four players."
)


async def run_demo(*, open_browser: bool, web: str = "", web_url: str = "") -> None:
    """Unless `web` says otherwise, the web page is served to this machine alone."""
    with tempfile.TemporaryDirectory(prefix="beerdie-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db", web=web or "127.0.0.1:0", web_url=web_url)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                env.backend.bot_user.name = _BOT
                let_chores_wait(env, bot.cogs.values())
                guild = env.create_guild("Demo")
                channel = guild.create_text_channel("beer-die")
                commissioners = guild.create_role("Commissioners", permissions=MANAGE_SERVER)
                members = [
                    guild.add_member(env.create_user(name), roles=[commissioners])
                    for name in PLAYERS
                ]
                for member in members:
                    _let_mentions_be_typed(member, env.backend.bot_user.id)
                await play_sample_season(env, channel, guild.create_text_channel("sample"), members)
                links = await _links(members[0], channel)
                await members[0].slash(channel, "leaderboard")
                await members[0].slash(channel, "game start")
                await guild.create_webhook(channel, "Demo").send(WELCOME)
                async with env.preview(channel, viewers=members, layout="channel") as preview:
                    print(f"The demo is at {preview.url}", *links, sep="\n")
                    print("Press Ctrl+C to stop.", flush=True)
                    if open_browser:
                        webbrowser.open(preview.url)
                    await _keep_time(env, asyncio.create_task(preview.wait_closed()))
        finally:
            await bot.close()


def let_chores_wait(env: simcord.Env, cogs: Iterable[object]) -> None:
    """The simulator otherwise holds up each tap for any chore that is nearly due."""
    for cog in cogs:
        if isinstance(cog, Chores):
            cog.sleep = lambda seconds: env.external_wait(asyncio.sleep(seconds), reason="a chore")


def _let_mentions_be_typed(member: simcord.MemberActor, bot_id: int) -> None:
    """The simulator's message box has no list to pick a mention from."""
    send = member.send

    async def with_mention(channel: Any, content: str = "", **options: Any) -> Any:
        return await send(channel, _TYPED_MENTION.sub(f"<@{bot_id}>", content), **options)

    vars(member)["send"] = with_mention


async def _links(member: simcord.MemberActor, channel: simcord.ChannelHandle) -> list[str]:
    """Asks for them as a player would. If the page is off, the log has said why."""
    card = (await member.slash(channel, "screen")).response
    if card is None or card.ephemeral:
        return []
    private = (await member.click(card, label="Keep score")).response
    assert private is not None
    watching, scoring = _LINK.findall(f"{card.embeds[0].description} {private.content}")
    return [f"Its page for a TV or a guest is at {watching}", f"Keep score at {scoring}"]


async def _keep_time(env: simcord.Env, until: asyncio.Task[None]) -> None:
    """The simulator's clock stands still unless it is moved, and the board goes by seconds."""
    last = time.monotonic()
    while not until.done():
        await asyncio.wait([until], timeout=0.5)
        now = time.monotonic()
        env.backend.advance_clock(now - last)
        last = now
