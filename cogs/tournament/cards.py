"""Telling a tournament's news, keeping its card true, and what the card opens in private."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import discord

from bot.container import Services
from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.pictures import Picture
from bot.storage.results import Card
from bot.tournament import prompts
from bot.tournament.logic.pages import current_page, pages
from bot.tournament.pictures import bracket_picture
from bot.tournament.service import News, TournamentUsed
from bot.tournament.state import Event
from bot.worker import in_worker
from cogs.kit.feature import Feature, follows, route, shows
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.replies import DISCORD_TROUBLE, defer, from_prompt, prompt, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import PICTURE_NAME, Screen, prompt_screen
from cogs.kit.text import plain
from cogs.results.views import with_result_buttons
from cogs.tournament import views

_REMEMBERED = 50  # tournaments


class Cards(Feature):
    """The card that is kept true is the newest copy in the tournament's own channel."""

    def __init__(self, services: Services, messages: KeptMessages, client: discord.Client) -> None:
        super().__init__(services)
        self.messages, self._client, self._notices = messages, client, services.tournament_notices
        # Each one's latest picture with what it was drawn from, since drawing is slow.
        self._pictures: dict[int, tuple[object, Picture]] = {}

    async def tell(self, interaction: discord.Interaction, news: News) -> None:
        """Answers a command."""
        if news.note:
            await self._show_news(interaction, news)
        if news.card:
            await self.post(interaction, news.event)

    @shows(News)
    async def answer_tap(self, interaction: discord.Interaction, news: News) -> None:
        tapped, event = interaction.message, news.event
        if from_prompt(interaction):
            onward = [] if event.tournament.state == "cancelled" else [prompts.to_manage(event)]
            await prompt(interaction, prompt_screen(Prompt("Done.", onward)))
            await self.tell(interaction, replace(news, card=news.card and bool(news.note)))
        elif not (news.note or event.drawn):  # on the sign-up card
            screen = views.event_card(event)
            self.messages.note(await redraw(interaction, screen), screen)
        elif news.note and tapped and not tapped.embeds:  # on an offer, or on earlier news
            await self._show_news(interaction, news, in_place=True)
            await self.tell(interaction, replace(news, note=""))
        else:
            await self.tell(interaction, news)

    async def post(self, interaction: discord.Interaction, event: Event) -> None:
        """Answers with a fresh copy."""
        request = request_of(interaction)
        if event.drawn:
            await defer(interaction)
        await self._move_if_homeless(request, event)
        # With its calls, so that it needn't be edited straight away.
        event = await self._notices.catch_up(request, event.tournament.id, retry=True)
        away = request.room_id != event.tournament.room_id
        message_id = await say(interaction, screen := await self._screen(event, away=away))
        if event.tournament.channel_id == request.channel_id:
            self.messages.note(message_id, screen)
            await self._took_over(request, event, message_id)

    async def keep_true(self, request: Request, event: Event, *, anew: bool = False) -> None:
        """A copy that can't be edited is posted again."""
        t, screen = event.tournament, await self._screen(event)
        message_id = await self._notices.card_of(request, t.id)  # drawing gave it time to move
        if anew:
            message_id = await self.post_once(t.channel_id, screen)
            await self._took_over(request, event, message_id)
        edited = await self.messages.edit(t.channel_id, message_id, screen)
        if not edited and t.state != "cancelled":
            await self._took_over(request, event, await self.messages.post(t.channel_id, screen))

    async def post_once(
        self, channel_id: int, screen: Screen, since: datetime | None = None
    ) -> int:
        """The bot may have stopped between posting something and noting that it had. A message
        is this one if it has the same first line and the same buttons."""
        channel = self._client.get_channel(channel_id)
        buttons = [(c["custom_id"], c["label"]) for row in screen.rows for c in row]
        wanted = _first_line(screen.embed), buttons
        if (
            isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel)
            and channel.permissions_for(channel.guild.me).read_message_history
        ):
            with suppress(discord.NotFound, discord.Forbidden):
                async for message in channel.history(after=since, oldest_first=False):
                    ours = message.author == channel.guild.me and message.embeds
                    if ours and (_first_line(message.embeds[0]), _buttons_on(message)) == wanted:
                        return message.id
        return await self.messages.post(channel_id, screen)

    @follows(TournamentUsed)
    async def follow_use(self, request: Request, used: TournamentUsed) -> None:
        await self._move_if_homeless(
            request, await self._notices.catch_up(request, used.tournament_id)
        )

    async def is_deleted(self, channel_id: int) -> bool:
        """An archived thread isn't in the cache either, so Discord has to be asked."""
        with suppress(*DISCORD_TROUBLE):
            try:
                self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
            except discord.NotFound:
                return True
        return False

    @route("bracket")
    async def show(self, interaction: discord.Interaction, tournament: int) -> None:
        await self.post(interaction, await self._event(interaction, tournament))

    @route("my-match")
    async def next_match(self, interaction: discord.Interaction, tournament: int) -> None:
        event = await self._event(interaction, tournament)
        asker = event.roster.member(interaction.user.id)
        team = event.team_of(asker.id) if asker else None
        away = request_of(interaction).room_id != event.tournament.room_id
        await prompt(interaction, views.next_match_screen(event, team, away=away))

    @route("bracket-page")
    async def page(
        self,
        interaction: discord.Interaction,
        page: int | None,
        tournament: int,
        values: list[str] | None = None,
    ) -> None:
        event, page = await self._event(interaction, tournament), int(values[0]) if values else page
        if page is None or not 0 <= page < len(pages(event.bracket)):
            page = current_page(event.bracket)
        await defer(interaction, privately=True)
        await prompt(
            interaction, views.picture_screen(event, page, await self._picture(event, page))
        )

    @route("all-matches")
    async def all_matches(
        self, interaction: discord.Interaction, page: int | None, tournament: int
    ) -> None:
        event = await self._event(interaction, tournament)
        await prompt(interaction, views.all_matches_screen(event, page))

    async def _event(self, interaction: discord.Interaction, tournament: int) -> Event:
        return await self.services.tournaments.show(request_of(interaction), tournament)

    async def _move_if_homeless(self, request: Request, event: Event) -> None:
        t = event.tournament
        if t.channel_id != request.channel_id and await self.is_deleted(t.channel_id):
            await self._notices.move_here(request, t.id)

    async def _show_news(
        self, interaction: discord.Interaction, news: News, *, in_place: bool = False
    ) -> None:
        """News of a typed result is one of that result's cards, and follows it from then on."""
        request, history = request_of(interaction), self.services.history
        screen, games, has_line = views.news_screen(news), dict[int, int | None](), False
        if news.game_id:
            record = await history.record(request, news.game_id)
            screen, has_line = with_result_buttons(screen, record), record.line is not None
            games[news.game_id] = record.versions[-1].id
        message_id = await (redraw if in_place else say)(interaction, screen)
        if games or in_place:
            card = Card(request.channel_id, message_id, games, shows_ratings=has_line)
            await history.keep_card(request, card)

    async def _picture(self, event: Event, page: int) -> Picture:
        t = event.tournament
        players = [event.roster.team_name(e.players) if e.name else "" for e in t.entrants]
        drawn_from = (t.name, event.bracket, event.names, page, players)
        last = self._pictures.pop(t.id, None)
        if last is None or last[0] != drawn_from:
            last = drawn_from, await in_worker(bracket_picture, *drawn_from)
        self._pictures[t.id] = last
        if len(self._pictures) > _REMEMBERED:
            del self._pictures[next(iter(self._pictures))]
        return last[1]

    async def _screen(self, event: Event, *, away: bool = False) -> Screen:
        screen = views.event_card(event, away=away)
        if not views.has_picture(event):
            return screen
        screen = replace(screen, picture=await self._picture(event, current_page(event.bracket)))
        if screen.embed:  # as sending would, so that it equals the same screen once sent
            screen.embed.set_image(url=f"attachment://{PICTURE_NAME}")
        return screen

    async def _took_over(self, request: Request, event: Event, message_id: int) -> None:
        t = event.tournament
        old = (await self._notices.note_posted(request, t, message_id=message_id)).message_id
        if old != message_id:
            moved = Screen(f"-# {plain(t.name)} has moved down.")
            await self.messages.edit(t.channel_id, old, moved)


def _first_line(embed: discord.Embed | None) -> str:
    return (embed.description or "" if embed else "").partition("\n")[0]


def _buttons_on(message: discord.Message) -> list[tuple[str | None, str | None]]:
    rows = (row.children for row in message.components if isinstance(row, discord.ActionRow))
    return [(c.custom_id, c.label) for row in rows for c in row if isinstance(c, discord.Button)]
