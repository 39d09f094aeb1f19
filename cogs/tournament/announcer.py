"""Posts what a tournament says by itself, after a change or when a league's week begins."""

from contextlib import suppress
from datetime import timedelta

import discord
from discord.ext import commands

from bot.container import Services
from bot.core.changes import PlayersChanged, PlayersFreed, ResultChanged
from bot.core.request import Request
from bot.storage.tournament.table_calls import MatchCall
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.announcements import game_to_start, week_to_post
from bot.tournament.state import Event, TournamentChanged
from cogs.kit.chores import Chores
from cogs.kit.feature import Feature, follows
from cogs.kit.reach import OutOfReach
from cogs.kit.replies import DISCORD_TROUBLE, new_thread
from cogs.kit.requests import being_handled
from cogs.kit.screens import Screen
from cogs.tournament.cards import Cards
from cogs.tournament.views import call_screen, offer_screen, week_screen

_LONGEST_SLEEP = timedelta(hours=6)
_LATEST_MESSAGES = 5


class Announcer(Feature):
    """Every post for a tournament goes through `follow_tournament`, which never runs twice at once
    for the same one."""

    def __init__(
        self, services: Services, cards: Cards, client: discord.Client, chores: Chores
    ) -> None:
        super().__init__(services)
        self.cards, self._client, self._notices = cards, client, services.tournament_notices
        self._chores = chores
        chores.for_every_server.append(self._watch_the_weeks)

    async def _watch_the_weeks(self, request: Request) -> timedelta | None:
        if self._client.get_guild(request.guild_id) is None:  # it has removed the bot
            return None
        next_week = await self._notices.wake(request)
        return min(next_week - request.at, _LONGEST_SLEEP) if next_week else _LONGEST_SLEEP

    async def _try_again(self, request: Request) -> None:
        await self._notices.wake(request)

    @follows(TournamentChanged)
    async def follow_tournament(self, request: Request, change: TournamentChanged) -> None:
        event = await self._notices.catch_up(request, change.tournament_id)
        try:
            await self._announce(request, event)
        except DISCORD_TROUBLE:
            if being_handled.get():  # nothing tries again for an interaction, so a chore does
                self._chores.start(self._try_again, request.guild_id)
            raise

    @follows(PlayersChanged)
    async def follow_players(self, request: Request, _: PlayersChanged) -> None:
        await self._notices.stir(request)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, gone: discord.RawThreadDeleteEvent) -> None:
        self._chores.start(self._notices.stir, gone.guild_id)

    @follows(PlayersFreed)
    async def call_freed_players(self, request: Request, _: PlayersFreed) -> None:
        await self._notices.players_freed(request)

    @follows(ResultChanged)
    async def offer_game(self, request: Request, change: ResultChanged) -> None:
        if offers := await self.services.matches.offer(request, change.game_id):
            await self.cards.messages.post(request.channel_id, offer_screen(offers))

    async def _announce(self, request: Request, event: Event) -> None:
        t = event.tournament
        if week := week_to_post(event):
            await self.cards.post_once(t.channel_id, week_screen(event, week), t.drawn_at)
            await self._notices.note_posted(request, t, week_posted=week)
        for call in event.calls:
            await self._keep_call_true(request, event, call)
        if event.over and not t.closed_at:
            with suppress(discord.NotFound, discord.Forbidden, OutOfReach):  # it has ended anyway
                await self.cards.keep_true(request, event, anew=True)
            await self._notices.note_posted(request, t, closed_at=request.at)
        else:
            await self.cards.keep_true(request, event)

    async def _keep_call_true(self, request: Request, event: Event, call: MatchCall) -> None:
        t, game, edit = event.tournament, game_to_start(event, call), self.cards.messages.edit
        if (
            call.channel_id
            and call.channel_id != t.channel_id
            and await self.cards.is_deleted(call.channel_id)
        ):
            await self._notices.call_taken_down(request, call)
            call = call._replace(channel_id=None)
        if call.channel_id and call.message_id:
            if game == call.card_game:
                await edit(call.channel_id, call.message_id, call_screen(event, call))
                return
            over = Screen(f"-# The call for match {call.number} is over.")
            await edit(call.channel_id, call.message_id, over)
            await self._notices.call_taken_down(request, call)
        if game:
            channel, message = await self._post_call(request, t, call, call_screen(event, call))
            posted = call._replace(channel_id=channel, message_id=message, card_game=game)
            await self._notices.call_posted(request, t, posted)

    async def _post_call(
        self, request: Request, t: Tournament, call: MatchCall, screen: Screen
    ) -> tuple[int, int]:
        """In the table's thread, or in a new one, or failing both in the tournament's channel."""
        if call.table > 1:
            if thread_id := (await self._notices.threads(request, t)).get(call.table):
                with suppress(discord.NotFound, discord.Forbidden, OutOfReach):
                    return thread_id, await self.cards.post_once(thread_id, screen)
            if home := await self._thread_home(t):
                with suppress(discord.Forbidden):
                    thread = await new_thread(home, f"Table {call.table} · {t.name}")
                    await self._notices.thread_made(request, t, call.table, thread.id)
                    await _remove_notice(home, thread)
                    return thread.id, await self.cards.messages.post(thread.id, screen)
        return t.channel_id, await self.cards.post_once(t.channel_id, screen)

    async def _thread_home(self, t: Tournament) -> discord.TextChannel | None:
        """None for a tournament in a private thread, since a new thread would be public."""
        client = self._client
        if not isinstance(home := client.get_channel(t.room_id), discord.TextChannel):
            return None
        try:
            own = client.get_channel(t.channel_id) or await client.fetch_channel(t.channel_id)
        except (discord.NotFound, discord.Forbidden):
            return None
        if isinstance(own, discord.Thread) and own.is_private():
            return None
        allowed = home.permissions_for(home.guild.me)
        return home if allowed.create_public_threads and allowed.send_messages_in_threads else None


async def _remove_notice(home: discord.TextChannel, thread: discord.Thread) -> None:
    """Discord announces each new thread, which would push the card that links to them all off a
    phone's screen."""
    with suppress(*DISCORD_TROUBLE):
        async for message in home.history(limit=_LATEST_MESSAGES):
            is_notice = message.type is discord.MessageType.thread_created
            if is_notice and message.author == home.guild.me and message.content == thread.name:
                await message.delete()
