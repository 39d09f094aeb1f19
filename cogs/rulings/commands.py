"""Rules questions, and the rulebooks."""

from typing import Literal

import discord

from bot.container import Services
from bot.rulings import prompts
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import redraw, reply_privately, say
from cogs.kit.requests import request_if_in_server
from cogs.kit.screens import Screen, card
from cogs.kit.text import plain
from cogs.rulings.views import page_screen, question_on, rulebook_page

Rulebook = Literal["commission", "backyard"]

_BOOK = "Which book; by default, this table's"


async def _questions(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    request, rulebook = request_if_in_server(interaction), interaction.namespace.rulebook
    return [
        (question, question)
        for question in await services.rulings.suggest(request, typed, rulebook)
    ]


class RulingCommands(Feature):
    @slash(
        "ruling",
        "Settle a rules argument",
        question=Suggested("What happened, in your own words", _questions),
        rulebook=_BOOK,
    )
    async def ruling(
        self, interaction: discord.Interaction, question: str, rulebook: Rulebook | None = None
    ) -> None:
        request = request_if_in_server(interaction)
        if request and (told := await self.services.sentences.about_the_table(request, question)):
            await say(interaction, Screen(plain(told)))
            return
        ruling = await self.services.rulings.ask(request, question, rulebook)
        await say(interaction, page_screen(question, prompts.page(ruling)))

    @route(prompts.ASK_AGAIN)
    async def ask_again(
        self,
        interaction: discord.Interaction,
        rulebook: str,
        replies: str = "",
        step: str = "",
        teller: int | None = None,
    ) -> None:
        request, question = request_if_in_server(interaction), question_on(interaction.message)
        given = replies.split(",") if replies else []
        ruling = await self.services.rulings.ask(request, question, rulebook, given, teller or 0)
        shown = prompts.page(ruling, step)
        if step.startswith(prompts.BACKGROUND):
            text = "\n\n".join(plain(line.text) for line in shown.lines)
            await reply_privately(interaction, Screen(embed=card(text)))
        else:
            await redraw(interaction, page_screen(question, shown))

    @slash("rules", "Read this table's rules, or a rulebook", rulebook=_BOOK)
    async def rules(
        self, interaction: discord.Interaction, rulebook: Rulebook | None = None
    ) -> None:
        await reply_privately(interaction, await self._page(interaction, rulebook, 0))

    @route("rules")
    async def turn_page(self, interaction: discord.Interaction, page: int, rulebook: str) -> None:
        await redraw(interaction, await self._page(interaction, rulebook, page))

    async def _page(
        self, interaction: discord.Interaction, rulebook: str | None, page: int
    ) -> Screen:
        rulings, request = self.services.rulings, request_if_in_server(interaction)
        house = await rulings.house_rulings(request)
        return rulebook_page(rulings.rules(request, rulebook), house, page)
