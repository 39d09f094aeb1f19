"""Starting a tournament's matches, and deciding them without a board."""

import discord

from bot.core.names import Names
from bot.core.prompts import action_id
from bot.tournament.actions import MatchBegun
from bot.tournament.matches import Decided, standing_mark
from cogs.kit.feature import Suggested, route, shows, slash
from cogs.kit.replies import from_prompt, prompt, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button
from cogs.kit.text import plain
from cogs.play.board_messages import BoardFeature
from cogs.results.views import with_result_buttons
from cogs.tournament import options
from cogs.tournament.options import EVENT, MATCH
from cogs.tournament.views import phrases


class MatchCommands(BoardFeature):
    @slash("tournament play", "Start a match on a board in this channel", match=MATCH, event=EVENT)
    async def play_command(
        self, interaction: discord.Interaction, match: int, event: str | None = None
    ) -> None:
        table = await self.services.matches.play(request_of(interaction), event, match)
        await self.boards.open(interaction, table)

    @shows(MatchBegun)
    async def show_board(self, interaction: discord.Interaction, begun: MatchBegun) -> None:
        if from_prompt(interaction):
            await prompt(interaction, begun.note)
        await self.boards.open(interaction, begun.table)

    @route("called-match")
    async def play_called(
        self, interaction: discord.Interaction, tournament: int, match: int, first: int, second: int
    ) -> None:
        in_place = not from_prompt(interaction)  # or a question has come in between
        table = await self.services.matches.play(
            request_of(interaction), tournament, match, (first, second), on_card=in_place
        )
        await self.boards.open(interaction, table, in_place=in_place)

    @route("call-skip")
    async def skip(self, interaction: discord.Interaction, tournament: int, call: int) -> None:
        request = request_of(interaction)
        event, number = await self.services.tournament_notices.skip(request, tournament, call)
        teams = phrases.outcome(event, event.bracket.match(number))
        note = (
            f"{plain(request.user_name)} put off match {number}, {teams}. It is called again later."
        )
        await redraw(interaction, Screen(note))

    @slash(
        "tournament result",
        "Enter a match's result, or correct it",
        match=MATCH,
        winner=Suggested("The winning team, or one of its players", options.sides),
        score="Winners first, like 11-4, or 2-1 for a whole best of three",
        game="Which game of a longer match to correct",
        event=EVENT,
    )
    async def result(
        self,
        interaction: discord.Interaction,
        match: int,
        winner: Names,
        score: str | None = None,
        game: int | None = None,
        event: str | None = None,
    ) -> None:
        request = request_of(interaction)
        decided = await self.services.matches.enter(request, event, match, winner, score, game)
        screen = _news(interaction, decided, "corrected" if decided.corrected else "entered")
        if decided.game_id:
            record = await self.services.history.record(request, decided.game_id)
            screen = with_result_buttons(screen, record)
        await say(interaction, screen)

    @slash(
        "tournament forfeit",
        "Give a match up",
        match=MATCH,
        team=Suggested(
            "The team that forfeits, or one of its players. Or type: both", options.sides
        ),
        event=EVENT,
    )
    async def forfeit(
        self, interaction: discord.Interaction, match: int, team: Names, event: str | None = None
    ) -> None:
        decided = await self.services.matches.forfeit(request_of(interaction), event, match, team)
        did = "corrected" if decided.corrected else "entered"
        await say(interaction, _news(interaction, decided, did, undo=not decided.corrected))

    @slash("tournament undo", "Take a match's result back", match=MATCH, event=EVENT)
    async def undo_command(
        self, interaction: discord.Interaction, match: int, event: str | None = None
    ) -> None:
        decided = await self.services.matches.undo(request_of(interaction), event, match)
        await say(interaction, _news(interaction, decided, "took back"))

    @route("match-undo")
    async def undo(
        self, interaction: discord.Interaction, tournament: int, match: int, seen: str
    ) -> None:
        decided = await self.services.matches.undo(request_of(interaction), tournament, match, seen)
        await redraw(interaction, _news(interaction, decided, "took back"))

    @route("count-game")
    async def count(
        self, interaction: discord.Interaction, tournament: int, match: int, game: int
    ) -> None:
        decided = await self.services.matches.count(
            request_of(interaction), tournament, match, game
        )
        await redraw(
            interaction, _news(interaction, decided, f"counted game #{game} for", undo=True)
        )


def _news(
    interaction: discord.Interaction, decided: Decided, did: str, *, undo: bool = False
) -> Screen:
    event, who = decided.event, plain(request_of(interaction).user_name)
    t, match = event.tournament, event.bracket.match(decided.number)
    text = (
        f"{who} {did} match {match.number} of **{plain(t.name)}**: {phrases.outcome(event, match)}."
    )
    row = [phrases.bracket_button(event)]
    if undo:
        row.append(
            button("Undo", action_id("match-undo", t.id, match.number, standing_mark(match)))
        )
    return Screen(text, rows=[row])
