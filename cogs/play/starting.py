"""Getting teams together, starting and ending games, and what to do if the table is busy."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.names import Names
from bot.core.prompts import Choice, Prompt, action_id
from bot.core.seating import TableBusy
from bot.game.state import Tracking
from bot.play import menus
from bot.play.lobbies import LobbyShown
from bot.play.scoring import Moved
from cogs.kit.autocomplete import several_players
from cogs.kit.feature import Invocation, Suggested, asks, route, shows, slash
from cogs.kit.questions import Questions
from cogs.kit.replies import (
    DISCORD_TROUBLE,
    move_to_new_thread,
    prompt,
    redraw,
    reply_privately,
    say,
    thread_home,
)
from cogs.kit.requests import exchange_of, request_of
from cogs.kit.screens import prompt_screen
from cogs.play.board_messages import BoardFeature, BoardKeeper
from cogs.play.views.lobby import fair_teams_screen, lobby_screen

TEAM = Suggested("One or two players or new guests, like: me, Big Dave", several_players)


class StartAndEnd(BoardFeature):
    def __init__(self, services: Services, boards: BoardKeeper, questions: Questions) -> None:
        super().__init__(services, boards)
        self._questions = questions

    @slash(
        "game start",
        "Start a game. With no teams, opens a lobby",
        team_a=TEAM,
        team_b=TEAM,
        tracking="Log each point, every toss, or only the result. The channel remembers it",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        team_a: Names | None = None,
        team_b: Names | None = None,
        tracking: Tracking | None = None,
    ) -> None:
        request = request_of(interaction)
        if team_a and team_b:
            table = await self.services.starting.start_typed(request, team_a, team_b, tracking)
            await self.boards.open(interaction, table)
        else:
            lobby = await self.services.lobbies.open(request, [team_a, team_b], tracking)
            await say(interaction, lobby_screen(lobby))

    @route("lobby-open")
    async def open_lobby(self, interaction: discord.Interaction) -> None:
        await self.start(interaction)

    @shows(LobbyShown)
    async def show_lobby(self, interaction: discord.Interaction, shown: LobbyShown) -> None:
        message_id = await redraw(interaction, lobby_screen(shown))
        # If someone tapped Start meanwhile, that edit may have landed on top of the new board.
        board = await self.services.boards.live(request_of(interaction))
        if board and board.table.game.board_id in (message_id, None):
            await self.boards.open(interaction, board.table, in_place=True)

    @route("lobby-start")
    async def start_lobby(self, interaction: discord.Interaction, lobby: int) -> None:
        table = await self.services.lobbies.start(request_of(interaction), lobby)
        await self.boards.open(interaction, table, in_place=True)

    @slash(
        "teams",
        "Split players into the fairest teams",
        players=Suggested("Players or new guests, with commas between", several_players),
    )
    async def teams(self, interaction: discord.Interaction, players: Names) -> None:
        fair = await self.services.starting.suggest_teams(request_of(interaction), players)
        await say(interaction, fair_teams_screen(fair))

    @route("teams-start")
    async def start_suggested(
        self,
        interaction: discord.Interaction,
        blue: tuple[int, ...],
        red: tuple[int, ...],
        only_game: bool,
    ) -> None:
        table = await self.services.starting.start(request_of(interaction), (blue, red))
        # A message with one game on it has done its job, and becomes that game's board.
        await self.boards.open(interaction, table, in_place=only_game)

    @slash("game end", "End this game: enter its final score, or throw it away")
    async def end(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction))
        asked = menus.ending("End this game?", board.table, board.roster)
        await prompt(interaction, prompt_screen(asked))

    @asks(TableBusy)
    async def ask_about_live_game(
        self, interaction: discord.Interaction, busy: TableBusy, invocation: Invocation
    ) -> None:
        """As End game, but the start is put aside, and goes ahead once the table is free."""
        waiting, table = await self._questions.put_aside(interaction, invocation), busy.table
        roster, reason = await self.services.rosters.of(request_of(interaction)), str(busy)
        if table.asleep(interaction.created_at):
            reason = "An earlier game was never finished here."
        asked = menus.ending(reason, table, roster)
        final, keep, throw_away = asked.choices
        final = final._replace(does=action_id("busy-ask-final", waiting, table.game.id))
        does = action_id("busy-abandon", waiting, table.game.id, table.revision)
        text, choices = asked.text, [final, keep, throw_away._replace(does=does)]
        try:
            thread_home(interaction)
            does = action_id("second-table", waiting)
            choices.append(Choice("Second table in a new thread", does, group=1))
        except Refusal as why_not:
            text += f"\nA second table needs a thread. {why_not}"
        await reply_privately(interaction, prompt_screen(Prompt(text, choices)))

    @route("busy-ask-final")
    async def ask_final(self, interaction: discord.Interaction, waiting: int, game: int) -> None:
        await self._check_asker(interaction, waiting)
        asked = await self.services.play_actions.ask_final_score(request_of(interaction), game)
        does = action_id("busy-final", waiting, game)
        await self._questions.open_form(interaction, replace(asked, does=does))

    @route("busy-final")
    async def final(
        self, interaction: discord.Interaction, waiting: int, game: int, text: str
    ) -> None:
        ended = await self.services.play_actions.final_score(request_of(interaction), game, text)
        await self._then_start(interaction, ended, waiting)

    @route("busy-abandon")
    async def throw_away(
        self, interaction: discord.Interaction, waiting: int, game: int, revision: int
    ) -> None:
        await self._check_asker(interaction, waiting)
        ended = await self.services.scoring.throw_away(request_of(interaction), game, revision)
        await self._then_start(interaction, ended, waiting)

    @route("second-table")
    async def second_table(self, interaction: discord.Interaction, waiting: int) -> None:
        home = thread_home(interaction)
        invocation = await self._questions.take_up(interaction, waiting)
        await prompt(interaction, "Setting up a second table…")
        thread = await move_to_new_thread(
            interaction, home, f"{request_of(interaction).user_name}'s table"
        )
        await interaction.edit_original_response(content=f"Your table is in {thread.mention}.")
        await self._questions.run_again(interaction, invocation)
        await _remove_public_question(interaction)

    async def _check_asker(self, interaction: discord.Interaction, waiting: int) -> None:
        """A question about a sentence is public, so anyone can tap it."""
        await self.services.pending.take(request_of(interaction), waiting, keep=True)

    async def _then_start(
        self, interaction: discord.Interaction, ended: Moved, waiting: int
    ) -> None:
        await self.boards.show_move(interaction, ended)
        exchange_of(interaction).earlier_writes += 1
        start = await self._questions.take_up(interaction, waiting)
        await self._questions.run_again(interaction, start)
        await _remove_public_question(interaction)


async def _remove_public_question(interaction: discord.Interaction) -> None:
    if interaction.message and not interaction.message.flags.ephemeral:
        with suppress(*DISCORD_TROUBLE):
            await interaction.message.delete()
