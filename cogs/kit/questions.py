"""The questions that any command can raise. It is put aside, and run again with the answer."""

import discord

from bot.common.names import MAX_NAME, name_key
from bot.container import Services
from bot.core.names import Member
from bot.core.request import AreYouSure
from bot.core.typed_names import WhichPlayer
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.exchange import exchange_of
from cogs.kit.feature import Feature, Invocation, asks, route
from cogs.kit.names import find_member
from cogs.kit.replies import prompt, reply_privately
from cogs.kit.requests import request_of
from cogs.kit.screens import BLUE, RED, Screen, button, custom_id, in_rows
from cogs.kit.text import plain


class Questions(Feature):
    def __init__(self, services: Services, dispatcher: Dispatcher) -> None:
        super().__init__(services)
        self._dispatcher = dispatcher

    async def put_aside(
        self, interaction: discord.Interaction, invocation: Invocation, *, for_yes: bool = False
    ) -> int:
        """Keeps a command until its sender has answered. Gives a key for `take_up`."""
        exchange, request = exchange_of(interaction), request_of(interaction)
        message = interaction.message
        answers = {
            "meant": exchange.meant,
            "source": message.id if message and not message.flags.ephemeral else exchange.source_id,
            "confirmed": list(request.asked if for_yes else request.confirmed),
        }
        return await self.services.pending.put_aside(request, [invocation, answers])

    async def take_up(self, interaction: discord.Interaction, key: int) -> Invocation:
        invocation, answers = await self.services.pending.take(request_of(interaction), key)
        exchange = exchange_of(interaction)
        exchange.source_id = answers.get("source")
        exchange.meant = {
            name: Member(*who) if isinstance(who, list) else who
            for name, who in answers.get("meant", {}).items()
        }
        exchange.confirmed = frozenset(answers.get("confirmed", ()))
        return Invocation(*invocation)

    async def run_again(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        await self._dispatcher.run_again(interaction, invocation)

    @asks(AreYouSure)
    async def ask_if_sure(
        self, interaction: discord.Interaction, doubt: AreYouSure, invocation: Invocation
    ) -> None:
        waiting = await self.put_aside(interaction, invocation, for_yes=True)
        yes = button(doubt.yes, custom_id("sure", waiting), BLUE if doubt.yes == "Yes" else RED)
        no = button("No", custom_id("dismiss"))
        await prompt(interaction, Screen(plain(str(doubt)), rows=[[yes, no]]))

    @route("sure")
    async def go_ahead(self, interaction: discord.Interaction, waiting: int) -> None:
        invocation = await self.take_up(interaction, waiting)
        await prompt(interaction, "Going ahead.")
        await self.run_again(interaction, invocation)

    @route("dismiss")
    async def dismiss(self, interaction: discord.Interaction) -> None:
        await prompt(interaction, "Left as it was.")

    @asks(WhichPlayer)
    async def ask_name(
        self, interaction: discord.Interaction, doubt: WhichPlayer, invocation: Invocation
    ) -> None:
        waiting, typed = await self.put_aside(interaction, invocation), doubt.typed[:MAX_NAME]
        choices = [
            button(
                f"Yes, {label}" if len(doubt.choices) == 1 else label,
                custom_id("meant", waiting, who, typed)
                if isinstance(who, int)
                else custom_id("meant-member", waiting, who.user_id, typed),
                BLUE,
            )
            for who, label in doubt.choices.items()
        ]
        if doubt.may_add:
            choices.append(button(f"No, add {typed}", custom_id("meant", waiting, None, typed)))
        await reply_privately(interaction, Screen(plain(str(doubt)), rows=in_rows(choices, 3)))

    @route("meant")
    async def answer_name(
        self, interaction: discord.Interaction, waiting: int, player: int | None, typed: str
    ) -> None:
        await self._meant(interaction, waiting, player, typed)

    @route("meant-member")
    async def answer_member(
        self, interaction: discord.Interaction, waiting: int, user_id: int, typed: str
    ) -> None:
        roster = await self.services.people.roster(request_of(interaction))
        await self._meant(
            interaction, waiting, await find_member(interaction, roster, user_id), typed
        )

    async def _meant(
        self, interaction: discord.Interaction, waiting: int, who: int | Member | None, typed: str
    ) -> None:
        invocation = await self.take_up(interaction, waiting)
        exchange_of(interaction).meant[name_key(typed)] = who
        await prompt(interaction, "Got it." if who else f"Adding {plain(typed)} as a new guest.")
        await self.run_again(interaction, invocation)
