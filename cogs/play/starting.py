"""Starting and ending games, and the questions that can come up on the way."""

import discord

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.live_games import Asleep
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.seating import TableBusy
from bot.core.table import Table
from bot.game.scores import parse_score, say_score
from bot.game.state import FINAL_SCORE, Play, Score, Tracking
from bot.play.once_only import BoardVersion
from cogs.kit import words
from cogs.kit.autocomplete import several_players
from cogs.kit.feature import Invocation, Suggested, asks, route, slash
from cogs.kit.questions import Questions
from cogs.kit.replies import (
    move_to_new_thread,
    prompt,
    reply_privately,
    say,
    show_form,
    thread_home,
)
from cogs.kit.requests import exchange_of, request_of
from cogs.kit.screens import form
from cogs.kit.text import day
from cogs.play.board_messages import BoardFeature, BoardKeeper
from cogs.play.views import endings, menus
from cogs.play.views.lobby import lobby_screen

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
            await self.boards.open(
                interaction,
                await self.services.starting.start_typed(request, team_a, team_b, tracking),
            )
        else:
            await say(
                interaction,
                lobby_screen(await self.services.lobbies.open(request, [team_a, team_b], tracking)),
            )

    @route("lobby-open")
    async def open_lobby(self, interaction: discord.Interaction) -> None:
        await self.start(interaction)

    @route("track")
    async def track(self, interaction: discord.Interaction, game: int, tracking: Tracking) -> None:
        request = request_of(interaction)
        table = await self.services.starting.change_tracking(request, game, tracking)
        await self.boards.show_move(interaction, table, menus.TRACKING[tracking].meaning)

    @route("rematch")
    async def rematch(self, interaction: discord.Interaction, game: int) -> None:
        await self.boards.open(
            interaction, await self.services.starting.rematch(request_of(interaction), game)
        )

    @slash("game end", "End this game: enter its final score, or throw it away")
    async def end(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction), or_asleep=True)
        await prompt(interaction, endings.choices("End this game?", board.table, board.roster))

    @route("end-menu")
    async def end_menu(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.services.boards.playable(request_of(interaction), game)
        await prompt(interaction, endings.choices("End this game?", board.table, board.roster))

    @route("ask-final")
    async def ask_final(
        self, interaction: discord.Interaction, game: int, waiting: int | None
    ) -> None:
        board = await self.services.boards.of(request_of(interaction), game)
        await show_form(
            interaction, endings.score_form("Final score", action_id("final", game, waiting), board)
        )

    @route("final")
    async def final(
        self, interaction: discord.Interaction, game: int, waiting: int | None, text: str
    ) -> None:
        await self._finish(interaction, game, parse_score(text), waiting)

    @route("won")
    async def ask_losers_score(
        self, interaction: discord.Interaction, game: int, winner: int, overtime: bool = False
    ) -> None:
        board = await self.services.boards.playable(request_of(interaction), game, or_asleep=True)
        await prompt(interaction, endings.losers_score(board, winner, overtime))

    @route("won-ask")
    async def ask_other_score(
        self, interaction: discord.Interaction, game: int, winner: int
    ) -> None:
        answer = action_id("won-typed", game, winner)
        await show_form(
            interaction, form("Final score", answer, "Both scores", "Like 13-9", limit=20)
        )

    @route("won-typed")
    async def won_typed(
        self, interaction: discord.Interaction, game: int, winner: int, text: str
    ) -> None:
        score = parse_score(text)
        await self.won_by(interaction, game, winner, max(score), min(score))

    @route("won-by")
    async def won_by(
        self, interaction: discord.Interaction, game: int, winner: int, won: int, lost: int
    ) -> None:
        await self._finish(interaction, game, (lost, won) if winner else (won, lost), None)

    @route("abandon")
    async def throw_away(
        self, interaction: discord.Interaction, game: int, revision: int, waiting: int | None
    ) -> None:
        table = await self.services.scoring.throw_away(
            request_of(interaction), BoardVersion(game, revision)
        )
        await self._ended(
            interaction, table, "Thrown away. Undo on its board brings it back.", waiting
        )

    @route("resume")
    async def keep_playing(self, interaction: discord.Interaction, game: int) -> None:
        table = await self.services.scoring.resume(request_of(interaction), BoardVersion(game))
        await self.boards.show_move(interaction, table, "Play on. Log the next play on the board.")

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

    @asks(TableBusy)
    async def ask_about_live_game(
        self, interaction: discord.Interaction, busy: TableBusy, invocation: Invocation
    ) -> None:
        waiting = await self._questions.put_aside(interaction, invocation)
        roster = await self.services.rosters.of(request_of(interaction))
        reason = str(busy)
        if busy.table.asleep(interaction.created_at):
            reason = f"A game from {day(busy.table.active_at)} was never finished here."
        question = endings.choices(reason, busy.table, roster, waiting, _why_no_thread(interaction))
        await reply_privately(interaction, question)

    @asks(Asleep)
    async def ask_about_old_game(
        self, interaction: discord.Interaction, asleep: Asleep, _: Invocation
    ) -> None:
        roster = await self.services.rosters.of(request_of(interaction))
        await reply_privately(
            interaction,
            endings.choices(f"{asleep} What should happen to it?", asleep.table, roster),
        )

    async def _finish(
        self, interaction: discord.Interaction, game: int, score: Score, waiting: int | None
    ) -> None:
        move = await self.services.scoring.enter_final_score(
            request_of(interaction), BoardVersion(game), Play(FINAL_SCORE, score=score)
        )
        state, roster = move.table.state, await self.services.rosters.of(request_of(interaction))
        winners = state.teams[int(score[1] > score[0])]
        receipt = (
            f"{words.team(roster, winners)} {words.verb(winners, 'win')} "
            f"**{say_score((max(score), min(score)), state.rules)}**. Undo is on the board."
        )
        await self._ended(interaction, move.table, receipt, waiting)

    async def _ended(
        self, interaction: discord.Interaction, table: Table, receipt: str, waiting: int | None
    ) -> None:
        await self.boards.show_move(interaction, table, receipt)
        if waiting:
            exchange_of(interaction).second_write = True
            await self._questions.run_again(
                interaction, await self._questions.take_up(interaction, waiting)
            )


def _why_no_thread(interaction: discord.Interaction) -> str | None:
    try:
        thread_home(interaction)
    except Refusal as refusal:
        return str(refusal)
    return None
