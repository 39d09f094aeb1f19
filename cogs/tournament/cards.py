"""Keeps each tournament's card true: the newest copy in its own channel."""

from dataclasses import replace

import discord

from bot.container import Services
from bot.core.request import Request
from bot.pictures import Picture
from bot.tournament.event import Event
from bot.tournament.logic.pages import current_page
from bot.tournament.pictures import bracket_picture
from bot.worker import in_worker
from cogs.kit.feature import Feature
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.replies import defer, say
from cogs.kit.requests import request_of
from cogs.kit.screens import PICTURE_NAME, Screen
from cogs.tournament.views.card import event_card, moved_down

_REMEMBERED = 50  # tournaments


class Cards:
    def __init__(self, services: Services, messages: KeptMessages) -> None:
        self._services, self.messages = services, messages
        # Each one's latest picture with what it was drawn from, since drawing is slow.
        self._pictures: dict[int, tuple[object, Picture]] = {}

    async def post(
        self, interaction: discord.Interaction, event: Event, news: Screen | None = None
    ) -> None:
        """Answers with a fresh copy."""
        if event.drawn:
            await defer(interaction)
        screen, request = await self._screen(event), request_of(interaction)
        if news:
            await say(interaction, news)
        message_id = await say(interaction, screen)
        if event.tournament.channel_id == request.channel_id:
            self.messages.note(message_id, screen)
            await self._took_over(request, event, message_id)

    async def keep_true(self, request: Request, event: Event, *, anew: bool = False) -> None:
        """A copy that can't be edited is posted again."""
        t, screen = event.tournament, await self._screen(event)
        edited = not anew and await self.messages.edit(t.channel_id, t.message_id, screen)
        if not edited and t.state != "cancelled":
            await self._took_over(request, event, await self.messages.post(t.channel_id, screen))

    async def picture(self, event: Event, page: int) -> Picture:
        t = event.tournament
        drawn_from = (t.name, event.bracket, event.names, page)
        last = self._pictures.pop(t.id, None)
        if last is None or last[0] != drawn_from:
            last = drawn_from, await in_worker(bracket_picture, *drawn_from)
        self._pictures[t.id] = last
        if len(self._pictures) > _REMEMBERED:
            del self._pictures[next(iter(self._pictures))]
        return last[1]

    async def _screen(self, event: Event) -> Screen:
        screen = event_card(event)
        if event.drawn is None:
            return screen
        screen = replace(screen, picture=await self.picture(event, current_page(event.bracket)))
        if screen.embed:  # as sending would, so that it equals the same screen once sent
            screen.embed.set_image(url=f"attachment://{PICTURE_NAME}")
        return screen

    async def _took_over(self, request: Request, event: Event, message_id: int) -> None:
        t = event.tournament
        old = await self._services.tournament_notices.card_posted(request, t.id, message_id)
        await self.messages.edit(t.channel_id, old, moved_down(event))


class CardFeature(Feature):
    def __init__(self, services: Services, cards: Cards) -> None:
        super().__init__(services)
        self.cards = cards
