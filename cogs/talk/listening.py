"""A message that mentions the bot runs the command that it means."""

import re
from typing import Any

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.game.scores import in_digits
from bot.talk.logic.requests import Asked
from bot.talk.logic.results import Told
from bot.talk.sentences import EXAMPLE
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.feature import Feature, Invocation, route
from cogs.kit.names import read_names
from cogs.kit.replies import missing_permissions
from cogs.kit.requests import Mention, exchange_of, request_of, words_to_bot

_NOT_PLACED = f"I didn't follow that. Try “{EXAMPLE}”, “I got next” or “who's on top?”"
_BLANK = "Discord hides a message that mentions only my role. Pick me, marked APP, from the @ list."
_WITHOUT_OPTIONS = {
    "help": "/help",
    "undo": "said-undo",
    "next": "/queue show",
    "next_game": "/queue next",
    "rematch": "said-rematch",
    "last_game": "/game show",
    "history": "/game history",
}
_BOARDS = {
    "pairs": r"pair|duo|team",
    "sinks": r"sink|plunk",
    "streak": r"streak|hottest",
    "win-rate": r"rate\b|percent",
    "wins": r"most (wins|games)",
    "points": r"points|scorer",
    "catches": r"catch",
}


class Listening(Feature):
    def __init__(self, services: Services, dispatcher: Dispatcher) -> None:
        super().__init__(services)
        self._dispatcher = dispatcher

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """An edit is never heard, so no message is acted on twice."""
        if (text := words_to_bot(message)) is not None:
            await self._dispatcher.run(Mention(message), Invocation("said", {"text": text}))

    @route("said")
    async def hear(self, interaction: discord.Interaction, text: str) -> None:
        """What it means is run as a command of its own, so a question keeps only its names."""
        if missing_permissions(interaction, "send_messages"):
            raise Refusal("Nothing is done where its answer, and its Undo, can't be shown.")
        if isinstance(interaction, Mention) and not interaction.sentence.content:
            raise Refusal(_BLANK)
        told, asked = await self.services.sentences.understand(request_of(interaction), text)
        if not (told or asked):
            raise Refusal(_NOT_PLACED)
        if not told:
            for one in asked if asked[1:] else [asked[0]._replace(text=text)]:
                await self._dispatcher.run_again(interaction, _command(one))
            return
        # A result that is asked about is stored with what follows it, and words are never stored.
        commands = [*map(_command, asked)]
        waiting = [command for command in commands if command.handler != "/ruling"]
        results = Invocation("said-results", {"values": told, "then": waiting})
        for command in (results, *(other for other in commands if other not in waiting)):
            await self._dispatcher.run_again(interaction, command)

    @route("said-results")
    async def log(
        self, interaction: discord.Interaction, values: list[Any], then: list[Any]
    ) -> None:
        told = [Told(*one) for one in values]
        sides = [", ".join(side) for one in told for side in (one.winners, one.losers)]
        names = await read_names(self.services, interaction, {side: side for side in sides})
        change = await self.services.sentences.log(request_of(interaction), told, names)
        await self._dispatcher.show(interaction, change)
        exchange = exchange_of(interaction)
        for command in then:
            exchange.answers, exchange.earlier_writes = frozenset(), exchange.earlier_writes + 1
            await self._dispatcher.run_again(interaction, Invocation(*command))


def _command(asked: Asked) -> Invocation:
    if asked.claim:
        return Invocation("said-whose", {"values": asked.claim})
    if asked.kind in _WITHOUT_OPTIONS:
        return Invocation(_WITHOUT_OPTIONS[asked.kind], {})
    everyone = ", ".join(name for side in asked.sides for name in side) or None
    first, second = _two_sides(asked)
    match asked.kind:
        case "fix":
            return Invocation("said-fix", {"values": asked.slip})
        case "retold":
            score = in_digits(asked.score) if asked.score else None
            told = {"winners": first, "losers": second, "score": score, "when": asked.day}
            return Invocation("/game fix", {"game": str(asked.slip.game_id), **told})
        case "join" | "leave":
            return Invocation(f"/queue {asked.kind}", {"players": everyone})
        case "start":
            return Invocation("/game start", {"team_a": first, "team_b": second})
        case "stats":
            return Invocation("/stats", {"player": everyone})
        case "versus" if first:
            return Invocation("/versus", {"player": first, "other": second})
        case "recap":
            return Invocation("/recap", {"when": asked.day})
        case "top":
            by = next((by for by, words in _BOARDS.items() if re.search(words, asked.words)), None)
            return Invocation("/leaderboard", {"by": by or "rating"})
    return Invocation("/ruling", {"question": asked.text})  # which also answers about the live game


def _two_sides(asked: Asked) -> tuple[str | None, str | None]:
    """With no "v" between them, an even list of names is cut in half."""
    sides, (only, *_) = asked.sides, asked.sides or [()]
    if len(sides) == 1 and len(only) in (2, 4):
        sides = [only[: len(only) // 2], only[len(only) // 2 :]]
    first, second, *_ = *(", ".join(side) for side in sides), None, None
    return first, second
