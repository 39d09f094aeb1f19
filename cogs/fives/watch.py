"""The fives watch: hearing chat, calling people out, and pardons."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord
from discord.ext import commands

from bot.common.wording import counted
from bot.container import Services
from bot.core.changes import GameChanged
from bot.core.play_words import names_on_keys
from bot.core.prompts import Prompt, Question, action_id
from bot.core.request import Request
from bot.fives.callouts import Callout, Notice
from bot.fives.logic import Heard
from bot.game.edits import FINISH
from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.storage.errors import StorageError
from bot.talk.logic.tokens import without_scores
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.feature import route
from cogs.kit.replies import DISCORD_TROUBLE, redraw
from cogs.kit.requests import permissions_in, request_of, request_of_message, words_to_bot
from cogs.kit.screens import Screen, button, in_rows, prompt_screen
from cogs.kit.text import fit
from cogs.kit.words import name
from cogs.play.board_messages import BoardFeature, BoardKeeper

log = logging.getLogger(__name__)

# In any one window, a channel gets this many replies or reactions. The rest share one message.
OWN_REPLIES = 3
WINDOW = timedelta(seconds=20)
GATHER_SECONDS = 1.0
_PARDON_BUTTONS = 20


@dataclass
class RateWindow:
    began: datetime
    replies: int = 0
    reactions: int = 0
    gathered: list[Callout] = field(default_factory=list)
    summary: discord.Message | None = None
    flushing: bool = False
    asked: list[Prompt] = field(default_factory=list)


class FivesWatch(BoardFeature):
    def __init__(self, services: Services, boards: BoardKeeper, dispatcher: Dispatcher) -> None:
        super().__init__(services, boards)
        self._clock, self._in_flight = dispatcher.clock, dispatcher.in_flight
        self._redraws = dispatcher.redraws
        self._windows: dict[int, RateWindow] = {}

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        self.boards.count_message(message)
        await self._hear(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        # Link previews and pins update a message too, without its author having edited it.
        if payload.message.edited_at is not None:
            await self._hear(payload.message)

    @route("pardon")
    async def pardon(
        self, interaction: discord.Interaction, callout: int, first: int, last: int
    ) -> None:
        request = request_of(interaction)
        await self.services.callouts.pardon(request, callout)
        await redraw(
            interaction, _notice_screen(await self.services.callouts.notice(request, first, last))
        )

    async def _hear(self, message: discord.Message) -> None:
        request = request_of_message(message)
        if request is None:
            return
        self._in_flight.add()
        async with self._redraws.afterwards():
            await self._judge(message, request)

    async def _judge(self, message: discord.Message, request: Request) -> None:
        callouts = self.services.callouts
        told = words_to_bot(message)
        text = message.content if told is None else without_scores(told)
        heard = callouts.listen(request, text, self._clock.now(request.at))
        try:
            await self.services.rosters.follow_nicknames(request)
            if heard is Heard.FORBIDDEN:
                await self._call_out(message, request)
            elif heard is Heard.FIFTY and await callouts.is_watched(request):
                await self._raise_an_eyebrow(message, request)
        except DISCORD_TROUBLE as error:
            log.warning("A call-out in channel %d couldn't be shown: %s", request.channel_id, error)
        except StorageError as error:
            log.error("A call-out couldn't be saved: %s", error)

    async def _call_out(self, message: discord.Message, request: Request) -> None:
        try:
            if callout := await self.services.callouts.call_out(request):
                await self._announce(message, request, callout)
        except Question as question:
            window = self._window(request)
            if question.prompt not in window.asked:  # a flood is asked about once
                window.asked.append(question.prompt)
                await _send(message, prompt_screen(question.prompt), reply=True)

    def _window(self, request: Request) -> RateWindow:
        window = self._windows.get(request.channel_id)
        if window is None or request.at - window.began > WINDOW:
            window = self._windows[request.channel_id] = RateWindow(request.at)
        return window

    async def _raise_an_eyebrow(self, message: discord.Message, request: Request) -> None:
        window, allowed = self._window(request), _permissions(message)
        window.reactions += 1
        if (
            window.reactions <= OWN_REPLIES
            and allowed.add_reactions
            and allowed.read_message_history
        ):
            await message.add_reaction("👀")

    async def _announce(self, message: discord.Message, request: Request, callout: Callout) -> None:
        window = self._window(request)
        window.replies += 1
        if window.replies <= OWN_REPLIES:
            await self._show(message, request, [callout], None, reply=True)
            return
        window.gathered.append(callout)
        if window.flushing:
            self._redraws.skip(GameChanged(callout.game_id or 0))
            return
        window.flushing, shown = True, 0
        try:
            while shown < len(window.gathered):
                await asyncio.sleep(GATHER_SECONDS)
                shown = len(window.gathered)
                window.summary = await self._show(
                    message, request, window.gathered[:shown], window.summary
                )
        finally:
            window.flushing = False

    async def _show(
        self,
        message: discord.Message,
        request: Request,
        callouts: list[Callout],
        summary: discord.Message | None,
        *,
        reply: bool = False,
    ) -> discord.Message | None:
        notice = await self.services.callouts.notice(request, callouts[0].id, callouts[-1].id)
        if summary:
            with suppress(discord.NotFound):
                return await summary.edit(**_notice_screen(notice).to_edit())
        return await _send(message, _notice_screen(notice), reply)


async def _send(message: discord.Message, screen: Screen, reply: bool) -> discord.Message | None:
    allowed, in_thread = _permissions(message), isinstance(message.channel, discord.Thread)
    if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
        log.warning("Call-outs in channel %d need Send Messages", message.channel.id)
        return None
    parts = screen.to_send()
    if reply and allowed.read_message_history:
        parts["reference"] = message.to_reference(fail_if_not_exists=False)
    return await message.channel.send(**parts)


def _permissions(message: discord.Message) -> discord.Permissions:
    assert message.guild is not None
    return permissions_in(message, message.guild.me)


def _cost(callouts: int, rules: HouseRules, *, dry: bool) -> str:
    """A drink for each, unless the table has edited the play."""
    edit = rules.edit_of("said-it")
    if edit.drinkers == "nobody":
        return ""
    if edit.drinks == FINISH:
        owed = counted(callouts, "cup") + (" of penalties" if dry else "")
    else:
        count = callouts * int(edit.drinks or 1)
        owed = counted(count, "penalty", "penalties") if dry else counted(count, "drink")
    return f": {with_bizz_buzz(owed, HouseRules())}"


def _notice_screen(notice: Notice) -> Screen:
    roster, callouts = notice.roster, notice.callouts
    by_player: dict[int, list[Callout]] = {}
    for callout in callouts:
        by_player.setdefault(roster.root(callout.player), []).append(callout)
    told, pardons, short = [], [], names_on_keys(roster, [*by_player])
    for player, theirs in by_player.items():
        unpardoned, who = [callout for callout in theirs if callout.stands], name(roster, player)
        if not unpardoned:
            by = theirs[-1].pardoned_by
            told.append(f"{who} is pardoned{f' by {name(roster, by)}' if by else ''}.")
            continue
        cost = _cost(len(unpardoned), notice.rules, dry=roster[player].dry)
        told.append(f"🖐️ **{who}** said a forbidden number{cost}.")
        label = "Pardon" if len(by_player) == 1 else f"Pardon {short[player]}"
        pardons.append(
            button(label, action_id("pardon", unpardoned[-1].id, callouts[0].id, callouts[-1].id))
        )
    return Screen(
        fit(told, 2000) or "That call-out is off the record.",
        rows=in_rows(pardons[:_PARDON_BUTTONS], 4),
    )
