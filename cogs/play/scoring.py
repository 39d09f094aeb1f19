"""Keeping score by button and by command."""

from functools import partial

import discord

from bot.container import Services
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.plays import find_play, legal_plays
from bot.game.scores import parse_score, say_score
from bot.game.state import SET_SCORE, UP, Play
from bot.play.once_only import BoardVersion, SameAgain, Stale
from bot.play.scoring import Move, PickOne
from cogs.house.views.rules import play_choices
from cogs.kit import words
from cogs.kit.autocomplete import player_choices, seated_player
from cogs.kit.feature import Invocation, Suggested, Suggestions, asks, route, slash
from cogs.kit.replies import prompt, reply_privately, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button, card
from cogs.kit.text import plain
from cogs.play.board_messages import BoardFeature
from cogs.play.views import endings, menus
from cogs.play.views.board_buttons import play_id
from cogs.play.views.drinks import drinks_text
from cogs.rulings.views.ruling import moved_on_screen


async def _plays(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    rules = services.rulings.rules(request_of(interaction), None)
    return play_choices(typed, rules, legal_plays(rules))


async def _benched(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    board = await services.boards.here(request_of(interaction), or_asleep=True)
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
        await self.show(
            interaction,
            await self.services.scoring.play_typed(request, what, player, defender),
        )

    @route("play")
    async def tap(
        self,
        interaction: discord.Interaction,
        game: int,
        revision: int,
        what: str,
        player: int | None,
        defender: int | None,
        sure: bool,
    ) -> None:
        play, seen = Play(what, player, defender), BoardVersion(game, revision)
        await self.show(
            interaction, await self.services.scoring.play(request_of(interaction), play, seen, sure)
        )

    @route("pick-play")
    async def pick(
        self,
        interaction: discord.Interaction,
        game: int,
        revision: int,
        values: list[str],
        menu: int = 0,
    ) -> None:
        await self.tap(interaction, game, revision, values[0], None, None, sure=False)

    @route("ruled")
    async def log_ruling(
        self, interaction: discord.Interaction, game: int, revision: int, what: str
    ) -> None:
        try:
            await self.tap(interaction, game, revision, what, None, None, sure=False)
        except Stale as stale:
            if not stale.table.live:
                raise
            await prompt(interaction, moved_on_screen(stale.table, what))

    @slash("undo", "Take back the last play")
    async def undo(self, interaction: discord.Interaction) -> None:
        await self._undo(interaction, None)

    @route("undo")
    async def undo_tap(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        await self._undo(interaction, BoardVersion(game, revision))

    @slash(
        "game score",
        "Catch the board up with the real score",
        score="First team's score first, like 6-4",
    )
    async def set_score(self, interaction: discord.Interaction, score: str) -> None:
        play = Play(SET_SCORE, score=parse_score(score))
        await self.show(
            interaction, await self.services.scoring.play(request_of(interaction), play, None)
        )

    @route("set-score")
    async def set_score_form(self, interaction: discord.Interaction, game: int, text: str) -> None:
        play = Play(SET_SCORE, score=parse_score(text))
        await self.show(
            interaction,
            await self.services.scoring.play(request_of(interaction), play, BoardVersion(game)),
        )

    @route("ask-score")
    async def ask_score(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.services.boards.of(request_of(interaction), game)
        await show_form(
            interaction, endings.score_form("Set score", action_id("set-score", game), board)
        )

    @slash(
        "game sub",
        "Bring a substitute on",
        player=Suggested("Who goes off", seated_player),
        substitute=Suggested("Who comes on: a mention, me, or a guest's name", _benched),
    )
    async def substitute(
        self, interaction: discord.Interaction, player: Names, substitute: Names
    ) -> None:
        request = request_of(interaction)
        await self.show(
            interaction, await self.services.scoring.substitute(request, player, substitute)
        )

    @slash("game board", "Bring the board down to the end of the chat")
    async def board(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction))
        await self.boards.bring_down(interaction, board.table.game.id)

    @slash("drinks", "Show each cup, and the reason for each drink")
    async def drinks(self, interaction: discord.Interaction) -> None:
        board = await self.services.boards.here(request_of(interaction), or_last=True)
        await say(interaction, Screen(embed=card(drinks_text(board))))

    @route("more")
    async def more(self, interaction: discord.Interaction, game: int) -> None:
        await prompt(
            interaction,
            menus.more(await self.services.boards.playable(request_of(interaction), game)),
        )

    @route("ask-up")
    async def ask_who_is_up(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.services.boards.playable(request_of(interaction), game)
        await prompt(interaction, menus.who_is_up(board))

    @route("fix-menu")
    async def fix_menu(
        self, interaction: discord.Interaction, game: int, values: list[str] | None = None
    ) -> None:
        board = await self.services.boards.playable(request_of(interaction), game)
        await prompt(
            interaction, menus.fix_one(board, int(values[0])) if values else menus.fix_which(board)
        )

    @route("fix-page")
    async def fix_page(self, interaction: discord.Interaction, page: int, game: int) -> None:
        board = await self.services.boards.playable(request_of(interaction), game)
        await prompt(interaction, menus.fix_which(board, page))

    @route("fix")
    async def fix(
        self,
        interaction: discord.Interaction,
        game: int,
        revision: int | None,
        target: int,
        what: str | None,
        player: int | None,
        defender: int | None,
        values: list[str] | None = None,
    ) -> None:
        what = values[0] if values else what
        play = Play(what, player, defender) if what else None
        move = await self.services.scoring.fix(
            request_of(interaction), BoardVersion(game, revision), target, play
        )
        await self.show(interaction, move, "Changed to" if play else "Removed")

    @asks(PickOne)
    async def ask_who(self, interaction: discord.Interaction, gap: PickOne, _: Invocation) -> None:
        await prompt(
            interaction, menus.who(gap, await self.services.rosters.of(request_of(interaction)))
        )

    @asks(SameAgain)
    async def ask_if_new(
        self, interaction: discord.Interaction, again: SameAgain, _: Invocation
    ) -> None:
        choices = [
            button("Same toss, leave it", action_id("dismiss")),
            button("It happened again: log it", play_id(again.table, again.play, sure=True)),
        ]
        roster = await self.services.rosters.of(request_of(interaction))
        earlier = words.play_label(again.earlier, roster, again.table.state.rules)
        text = f"{plain(str(again))} Was this the same toss?\n> **{plain(earlier)}**"
        await prompt(interaction, Screen(text, rows=[choices]))
        await self.boards.refresh(request_of(interaction), again.table.game.id)

    @asks(Stale)
    async def explain_stale(
        self, interaction: discord.Interaction, stale: Stale, _: Invocation
    ) -> None:
        await reply_privately(interaction, f"{plain(str(stale))} {_score_now(stale.table)}")
        await self.boards.refresh(request_of(interaction), stale.table.game.id)

    async def show(self, interaction: discord.Interaction, move: Move, how: str = "Logged") -> None:
        await self.boards.show_move(interaction, move.table, partial(_receipt, move, how))

    async def _undo(self, interaction: discord.Interaction, seen: BoardVersion | None) -> None:
        move = await self.services.scoring.undo(request_of(interaction), seen)
        if move.undid == "play":
            await self.show(interaction, move, "Took back")
        else:
            how = "Took back the last fix" if move.undid == "fix" else "The game is back on"
            await self.show(interaction, move._replace(call=None), how)


def _receipt(move: Move, how: str, roster: Roster) -> str:
    told = [how]
    if move.call and move.call.play.what == UP and how == "Logged" and move.call.play.player:
        return f"{words.name(roster, move.call.play.player)} is up."
    if move.call and not (move.call.play.score and how == "Logged"):
        label = words.play_label(move.call.play, roster, move.table.state.rules)
        told = [f"{how} **{plain(label)}**"]
        if how == "Logged":
            told += words.consequences(move.call, roster, move.table.state.rules)
    return ". ".join([*told, _score_now(move.table)])


def _score_now(table: Table) -> str:
    return f"It's **{say_score(table.state.score, table.state.rules)}**."
