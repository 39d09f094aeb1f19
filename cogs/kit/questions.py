"""Showing any action's outcome, and the questions that any command can raise. The command is put
aside, and run again with the answer."""

import discord

from bot.container import Services
from bot.core.prompts import Choice, Done, Doubt, Form, Prompt, Question, action_id
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.feature import Feature, Invocation, asks, route, shows
from cogs.kit.replies import answer_in_place, prompt, redraw, show_form
from cogs.kit.requests import exchange_of, request_of
from cogs.kit.screens import Screen, form, note_screen, prompt_screen


class Questions(Feature):
    def __init__(self, services: Services, dispatcher: Dispatcher) -> None:
        super().__init__(services)
        self._dispatcher = dispatcher

    async def put_aside(self, interaction: discord.Interaction, invocation: Invocation) -> int:
        """Keeps a command until its sender has answered. Gives a key for `take_up`."""
        request, message = request_of(interaction), interaction.message
        is_public = message and not message.flags.ephemeral
        source = message.id if message and is_public else exchange_of(interaction).source_id
        lapsed = request.confirmed - request.used_answers
        so_far = {"source": source, "answers": list(request.answers - lapsed), "said": request.said}
        return await self.services.pending.put_aside(request, [invocation, so_far])

    async def take_up(self, interaction: discord.Interaction, key: int) -> Invocation:
        invocation, so_far = await self.services.pending.take(request_of(interaction), key)
        exchange = exchange_of(interaction)
        exchange.source_id, exchange.said = so_far["source"], so_far["said"]
        exchange.answers = frozenset(so_far["answers"])
        handler, arguments = invocation  # whose tuples came back from JSON as lists
        return Invocation(
            handler, {k: tuple(v) if isinstance(v, list) else v for k, v in arguments.items()}
        )

    async def run_again(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        await self._dispatcher.run_again(interaction, invocation)

    @asks(Doubt)
    async def ask(
        self, interaction: discord.Interaction, doubt: Doubt, invocation: Invocation
    ) -> None:
        waiting = await self.put_aside(interaction, invocation)
        answers = [
            Choice(o.label, action_id("answer", waiting, o.value), o.tone) for o in doubt.options
        ]
        if doubt.decline:
            answers.append(Choice(doubt.decline, action_id("dismiss", waiting)))
        await self.show_prompt(interaction, Prompt(str(doubt), answers))

    @route("answer")
    async def go_ahead(self, interaction: discord.Interaction, waiting: int, answer: str) -> None:
        invocation = await self.take_up(interaction, waiting)
        exchange_of(interaction).answers |= {answer}
        if exchange_of(interaction).said and not _is_private(interaction):
            await answer_in_place(interaction)
        else:
            await prompt(interaction, "Going ahead.")
        await self.run_again(interaction, invocation)

    @route("dismiss")
    async def dismiss(self, interaction: discord.Interaction, waiting: int | None = None) -> None:
        if waiting and not _is_private(interaction):  # a question about a sentence
            await self.services.pending.take(request_of(interaction), waiting)
            await redraw(interaction, Screen("Left as it was."))
        else:
            await prompt(interaction, "Left as it was.")

    @asks(Question)
    async def offer(
        self, interaction: discord.Interaction, question: Question, _: Invocation
    ) -> None:
        await self.show_prompt(interaction, question.prompt)

    @shows(Prompt)
    async def show_prompt(self, interaction: discord.Interaction, asked: Prompt) -> None:
        await prompt(interaction, prompt_screen(asked))

    @shows(Form)
    async def open_form(self, interaction: discord.Interaction, asked: Form) -> None:
        modal = form(
            asked.title,
            asked.does,
            asked.label,
            asked.example,
            limit=asked.limit,
            filled=asked.filled,
        )
        await show_form(interaction, modal)

    @shows(Done)
    async def show_note(self, interaction: discord.Interaction, done: Done) -> None:
        await prompt(interaction, note_screen(done))


def _is_private(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
