"""Looking at a tournament, and asking which one a command means."""

import discord

from bot.container import Services
from bot.core.prompts import action_id
from bot.tournament.event import Event
from bot.tournament.logic.pages import current_page, pages
from bot.tournament.lookup import WhichEvent
from cogs.kit.feature import Invocation, asks, route, slash
from cogs.kit.questions import Questions
from cogs.kit.replies import defer, prompt, reply_privately
from cogs.kit.requests import request_of
from cogs.kit.screens import BLUE, MAX_OPTIONS, Screen, button, in_rows
from cogs.tournament.cards import CardFeature, Cards
from cogs.tournament.options import EVENT
from cogs.tournament.views import lookups


class ShowCommands(CardFeature):
    def __init__(self, services: Services, cards: Cards, questions: Questions) -> None:
        super().__init__(services, cards)
        self._questions = questions

    @slash("tournament show", "Show the bracket here, and what is ready to play", event=EVENT)
    async def show_command(
        self, interaction: discord.Interaction, event: str | None = None
    ) -> None:
        found = await self.services.tournaments.show(request_of(interaction), event)
        await self.cards.post(interaction, found)

    @route("bracket")
    async def show(self, interaction: discord.Interaction, tournament: int) -> None:
        await self.cards.post(interaction, await self._event(interaction, tournament))

    @route("my-match")
    async def next_match(self, interaction: discord.Interaction, tournament: int) -> None:
        event = await self._event(interaction, tournament)
        asker = event.roster.member(interaction.user.id)
        team = event.team_of(asker.id) if asker else None
        await prompt(interaction, lookups.next_match_screen(event, team))

    @route("bracket-page")
    async def page(
        self, interaction: discord.Interaction, page: int | None, tournament: int
    ) -> None:
        event = await self._event(interaction, tournament)
        if page is None or not 0 <= page < len(pages(event.bracket)):
            page = current_page(event.bracket)
        await defer(interaction, privately=True)
        screen = lookups.picture_screen(event, page, await self.cards.picture(event, page))
        await prompt(interaction, screen)

    @route("bracket-pick")
    async def pick_page(
        self, interaction: discord.Interaction, tournament: int, values: list[str]
    ) -> None:
        await self.page(interaction, int(values[0]), tournament)

    @route("match-list")
    async def match_list(
        self, interaction: discord.Interaction, page: int | None, tournament: int
    ) -> None:
        event = await self._event(interaction, tournament)
        await prompt(interaction, lookups.match_list_screen(event, page))

    @asks(WhichEvent)
    async def ask_which(
        self, interaction: discord.Interaction, doubt: WhichEvent, invocation: Invocation
    ) -> None:
        waiting = await self._questions.put_aside(interaction, invocation)
        choices = [
            button(t.name, action_id("which-event", waiting, t.id), BLUE)
            for t in doubt.choices[-MAX_OPTIONS:]
        ]
        await reply_privately(interaction, Screen(str(doubt), rows=in_rows(choices, 5)))

    @route("which-event")
    async def answer_which(
        self, interaction: discord.Interaction, waiting: int, tournament: int
    ) -> None:
        handler, arguments = await self._questions.take_up(interaction, waiting)
        await prompt(interaction, "Got it.")
        await self._questions.run_again(
            interaction, Invocation(handler, arguments | {"event": tournament})
        )

    async def _event(self, interaction: discord.Interaction, tournament: int) -> Event:
        return await self.services.tournaments.show(request_of(interaction), tournament)
