"""Signing up for a tournament, and changing its teams."""

import discord

from bot.core.names import ME, Names
from bot.core.prompts import action_id
from bot.core.typed_names import MAX_TEXT
from bot.tournament.event import Event, full_name
from bot.tournament.teams import TeamChange
from cogs.kit.autocomplete import several_players
from cogs.kit.feature import Suggested, route, slash
from cogs.kit.replies import redraw, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button, form
from cogs.kit.text import plain
from cogs.tournament import options
from cogs.tournament.cards import CardFeature
from cogs.tournament.options import EVENT, TEAMS
from cogs.tournament.views.card import event_card


class TeamCommands(CardFeature):
    @slash(
        "tournament add",
        "Sign teams or players up, or a league's late team",
        teams=TEAMS,
        event=EVENT,
    )
    async def add(
        self, interaction: discord.Interaction, teams: Names, event: str | None = None
    ) -> None:
        added = await self.services.tournament_teams.add(request_of(interaction), event, teams)
        await self._answer(interaction, added)

    @slash(
        "tournament remove",
        "Withdraw players from sign-up, or a team once it has started",
        players=Suggested("Who, with commas between, or a team's name", options.entered_players),
        event=EVENT,
    )
    async def remove(
        self, interaction: discord.Interaction, players: Names, event: str | None = None
    ) -> None:
        left = await self.services.tournament_teams.remove(request_of(interaction), event, players)
        await self._answer(interaction, left)

    @slash(
        "tournament seed",
        "Seed teams by hand. The rest follow by rating",
        teams=Suggested(
            "Strongest first, with commas between. Leave it out to seed all by rating",
            options.entered_players,
        ),
        event=EVENT,
    )
    async def seed(
        self, interaction: discord.Interaction, teams: Names | None = None, event: str | None = None
    ) -> None:
        seeded = await self.services.tournament_teams.seed(request_of(interaction), event, teams)
        await self._answer(interaction, seeded)

    @slash(
        "tournament rename",
        "Give a team a name",
        team=Suggested("The team, or one of its players", options.teams),
        name="Its new name. Leave it out to go by the players' names",
        event=EVENT,
    )
    async def rename(
        self,
        interaction: discord.Interaction,
        team: Names,
        name: str | None = None,
        event: str | None = None,
    ) -> None:
        request = request_of(interaction)
        await self._answer(
            interaction, await self.services.tournament_teams.rename(request, event, team, name)
        )

    @slash(
        "tournament replace",
        "Replace one of a team's players for good",
        player=Suggested("Who leaves", options.entered_players),
        by=Suggested("Who takes their place", several_players),
        event=EVENT,
    )
    async def replace(
        self, interaction: discord.Interaction, player: Names, by: Names, event: str | None = None
    ) -> None:
        teams, request = self.services.tournament_teams, request_of(interaction)
        await self._answer(interaction, await teams.replace_player(request, event, player, by))

    @route("entry-join")
    async def join(self, interaction: discord.Interaction, tournament: int) -> None:
        await self.enter(interaction, tournament, ME)

    @route("entry-pair")
    async def join_as_pair(
        self, interaction: discord.Interaction, tournament: int, values: Names
    ) -> None:
        await self.enter(interaction, tournament, Names("me &", *values.parts))

    @route("entry-ask")
    async def ask_teams(self, interaction: discord.Interaction, tournament: int) -> None:
        label, example = "A pair or a single on each line", "me & Big Dave\nDie Hard: Cy & Dee\nEve"
        target = action_id("entry", tournament)
        await show_form(
            interaction, form("Add teams", target, label, example, limit=MAX_TEXT, long=True)
        )

    @route("entry")
    async def enter(self, interaction: discord.Interaction, tournament: int, text: Names) -> None:
        added = await self.services.tournament_teams.add(request_of(interaction), tournament, text)
        await self._answer(interaction, added, on_card=True)

    @route("entry-leave")
    async def withdraw(self, interaction: discord.Interaction, tournament: int) -> None:
        left = await self.services.tournament_teams.remove(request_of(interaction), tournament, ME)
        await self._answer(interaction, left, on_card=True)

    @route("team-back")
    async def reinstate(self, interaction: discord.Interaction, tournament: int, seed: int) -> None:
        back = await self.services.tournament_teams.reinstate(
            request_of(interaction), tournament, seed
        )
        await redraw(interaction, _news(interaction, back))

    async def _answer(
        self, interaction: discord.Interaction, done: Event | TeamChange, *, on_card: bool = False
    ) -> None:
        if isinstance(done, TeamChange):
            await say(interaction, _news(interaction, done))
        elif on_card:
            screen = event_card(done)
            self.cards.messages.note(await redraw(interaction, screen), screen)
        else:
            await self.cards.post(interaction, done)


def _news(interaction: discord.Interaction, change: TeamChange) -> Screen:
    event, seed, before, after = change
    old, new = (team and plain(full_name(event.roster, team)) for team in (before, after))
    who, name = plain(request_of(interaction).user_name), f"**{plain(event.tournament.name)}**"
    if before is None:
        return Screen(f"{who} added {new} to {name}. Their matches are on the schedule.")
    if after is None:
        return Screen(f"{who} took {old} out of {name} again, with their matches.")
    if before.left_after == after.left_after:
        return Screen(f"{who} changed a team in {name}: {old} is now **{new}**.")
    if after.left_after is None:
        return Screen(f"{who} brought {new} back into {name}.")
    undo = button("Undo", action_id("team-back", event.tournament.id, seed))
    return Screen(f"{who} withdrew {new} from {name}.", rows=[[undo]])
