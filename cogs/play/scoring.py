"""Keeping score by command. A board's buttons are actions, in `bot.play.actions`."""

import discord

from bot.container import Services
from bot.core.names import Names
from bot.core.prompts import Question
from bot.game.plays import find_play, legal_plays
from bot.game.state import Play
from bot.play.menus import BoardVersion
from bot.play.once_only import has_moved_on
from bot.rulings.prompts import where_to_log
from cogs.house.views.rules import play_choices
from cogs.kit.autocomplete import player_choices, seated_player
from cogs.kit.feature import Suggested, Suggestions, route, slash
from cogs.kit.replies import say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, card
from cogs.play.board_messages import BoardFeature
from cogs.play.views.drinks import drinks_text


async def _plays(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    rules = services.rulings.rules(request_of(interaction), None)
    return play_choices(typed, rules, legal_plays(rules))


async def _benched(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    board = await services.boards.here(request_of(interaction))
    seated = board.roster.roots(board.table.state.players)
    others = (player for player in board.roster.current() if player.id not in seated)
    return player_choices(typed, others, board.roster)


class Scorekeeping(BoardFeature):
    @slash(
        "play",
        "Log what just happened",
        what=Suggested("What happened", _plays),
        player=Suggested("Who threw, or who broke the rule", seated_player),
        defender=Suggested("Who caught it, or whose cup it was", seated_player),
    )
    async def play(
        self,
        interaction: discord.Interaction,
        what: str,
        player: Names | None = None,
        defender: Names | None = None,
    ) -> None:
        request = request_of(interaction)
        what = find_play(what, self.services.rulings.rules(request, None))
        moved = await self.services.scoring.play_typed(request, what, player, defender)
        await self.boards.show_move(interaction, moved)

    @route("ruled")
    async def log_ruling(
        self,
        interaction: discord.Interaction,
        game: int,
        revision: int,
        what: str,
        player: int | None = None,
        defender: int | None = None,
    ) -> None:
        request = request_of(interaction)
        table, _ = await self.services.boards.playable(request, game)
        if has_moved_on(table, BoardVersion(game, revision)):
            raise Question(where_to_log(table, Play(what, player, defender)))
        moved = await self.services.play_actions.play(
            request, game, revision, what, player, defender
        )
        await self.boards.show_move(interaction, moved)

    @slash("undo", "Take back the last play")
    async def undo(self, interaction: discord.Interaction) -> None:
        moved = await self.services.scoring.undo(request_of(interaction), None)
        await self.boards.show_move(interaction, moved)

    @slash(
        "game score",
        "Catch the board up with the real score",
        score="Blue's score first, like 6-4",
    )
    async def set_score(self, interaction: discord.Interaction, score: str) -> None:
        moved = await self.services.play_actions.set_score(request_of(interaction), None, score)
        await self.boards.show_move(interaction, moved)

    @slash(
        "game sub",
        "Bring a substitute on",
        player=Suggested("Who goes off", seated_player),
        substitute=Suggested("Who comes on: a mention, me, or a guest's name", _benched),
    )
    async def substitute(
        self, interaction: discord.Interaction, player: Names, substitute: Names
    ) -> None:
        moved = await self.services.scoring.substitute(request_of(interaction), player, substitute)
        await self.boards.show_move(interaction, moved)

    @slash("game board", "Bring the board down to the end of the chat")
    async def board(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction))
        await self.boards.bring_down(interaction, board.table.game.id)

    @slash("drinks", "Show each cup, and the reason for each drink")
    async def drinks(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction), or_last=True)
        await say(interaction, Screen(embed=card(drinks_text(board))))
