"""Creating a tournament, changing its options, the draw, and calling it off."""

from typing import Literal

import discord

from bot.core.names import Names
from bot.core.prompts import action_id
from bot.game.state import Tracking
from bot.tournament.event import Event
from bot.tournament.logic.formats import Kind
from bot.tournament.lookup import Which
from bot.tournament.setup import Options
from cogs.kit.feature import route, slash
from cogs.kit.replies import prompt, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button
from cogs.kit.text import plain
from cogs.tournament.cards import CardFeature
from cogs.tournament.options import EVENT, TEAMS

Length = Literal[1, 3, 5, 7]

_SHARED = {
    "name": "What to call it",
    "format": "Single elimination (the default), double elimination, or everyone plays everyone",
    "tables": "How many tables I call matches to: 1 unless you say, and 0 for none",
    "pools": "Play this many round-robin pools before the knockout",
    "advance": "How many teams go on from each pool (2 unless you say), or from a league",
    "weeks": "Make it a league, with fixtures over this many weeks",
    "best_of": "Games in a match: 1 unless you say",
    "final_best_of": "Games in the final, if it is longer",
    "final_target": "Points to win a game of the final, if it is longer",
}


class SetupCommands(CardFeature):
    @slash(
        "tournament create",
        "Open sign-up for a tournament or a weekly league, under this channel's rules",
        teams=TEAMS,
        team_size="2 (the default), or 1 for one against one",
        tracking="How much its boards log; as usual here unless you say",
        **_SHARED,
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        format: Kind | None = None,
        teams: Names | None = None,
        tables: int | None = None,
        pools: int | None = None,
        advance: int | None = None,
        weeks: int | None = None,
        best_of: Length | None = None,
        final_best_of: Length | None = None,
        final_target: int | None = None,
        team_size: Literal[1, 2] = 2,
        tracking: Tracking | None = None,
    ) -> None:
        options = Options(
            name, tables, format, pools, advance, weeks, best_of, final_best_of, final_target
        )
        event = await self.services.tournaments.create(
            request_of(interaction), options, team_size, tracking, teams
        )
        await self.cards.post(interaction, event)

    @slash(
        "tournament edit",
        "Change its name, tables or format. 0 turns an option off",
        event=EVENT,
        **_SHARED,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        format: Kind | None = None,
        tables: int | None = None,
        pools: int | None = None,
        advance: int | None = None,
        weeks: int | None = None,
        best_of: Length | None = None,
        final_best_of: Length | None = None,
        final_target: int | None = None,
        event: str | None = None,
    ) -> None:
        options = Options(
            name, tables, format, pools, advance, weeks, best_of, final_best_of, final_target
        )
        request = request_of(interaction)
        changed = await self.services.tournaments.edit(request, event, options)
        await self.cards.post(interaction, await self._with_calls(interaction, changed))

    @slash("tournament start", "Close sign-up, draw partners and seed the bracket", event=EVENT)
    async def start_command(
        self, interaction: discord.Interaction, event: str | None = None
    ) -> None:
        await self._start(interaction, event)

    @route("tournament-start")
    async def start(self, interaction: discord.Interaction, tournament: int) -> None:
        await self._start(interaction, tournament)

    @route("tournament-reopen")
    async def reopen(self, interaction: discord.Interaction, tournament: int) -> None:
        event = await self.services.tournaments.reopen(request_of(interaction), tournament)
        await redraw(interaction, Screen(_did(interaction, "took back the draw of", event)))
        await self.cards.post(interaction, event)

    @slash("tournament cancel", "Call the tournament off", event=EVENT)
    async def cancel_command(
        self, interaction: discord.Interaction, event: str | None = None
    ) -> None:
        cancelled = await self.services.tournaments.cancel(request_of(interaction), event)
        await _say_cancelled(interaction, cancelled)

    @route("tournament-cancel")
    async def cancel(self, interaction: discord.Interaction, tournament: int) -> None:
        """The first release's Yes."""
        request = request_of(interaction)
        cancelled = await self.services.tournaments.cancel(request, tournament, ask=False)
        await prompt(interaction, "Called off.")
        await _say_cancelled(interaction, cancelled)

    @slash("tournament restore", "Bring back a tournament that was called off", event=EVENT)
    async def restore_command(
        self, interaction: discord.Interaction, event: str | None = None
    ) -> None:
        back = await self.services.tournaments.restore(request_of(interaction), event)
        news = Screen(_did(interaction, "brought back", back))
        await self.cards.post(interaction, await self._with_calls(interaction, back), news)

    @route("tournament-restore")
    async def restore(self, interaction: discord.Interaction, tournament: int) -> None:
        back = await self.services.tournaments.restore(request_of(interaction), tournament)
        await redraw(interaction, Screen(_did(interaction, "brought back", back)))
        await self.cards.post(interaction, await self._with_calls(interaction, back))

    async def _start(self, interaction: discord.Interaction, which: Which) -> None:
        event = await self.services.tournaments.start(request_of(interaction), which)
        undo = button("Undo", action_id("tournament-reopen", event.tournament.id))
        news = Screen("The draw is made.", rows=[[undo]])
        await self.cards.post(interaction, await self._with_calls(interaction, event), news)

    async def _with_calls(self, interaction: discord.Interaction, event: Event) -> Event:
        """So that a new card needn't be edited straight away."""
        request = request_of(interaction)
        return await self.services.tournament_notices.catch_up(request, event.tournament.id)


async def _say_cancelled(interaction: discord.Interaction, event: Event) -> None:
    undo = button("Undo", action_id("tournament-restore", event.tournament.id))
    await say(interaction, Screen(_did(interaction, "called off", event), rows=[[undo]]))


def _did(interaction: discord.Interaction, deed: str, event: Event) -> str:
    who = plain(request_of(interaction).user_name)
    return f"{who} {deed} **{plain(event.tournament.name)}**."
