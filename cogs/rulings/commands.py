"""Rules questions, and the rulebooks."""

from collections.abc import Sequence
from typing import Literal

import discord

from bot.container import Services
from bot.rulings.logic.answers import background
from bot.rulings.rulings import Ruling
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import redraw, reply_privately, say
from cogs.kit.requests import request_if_in_server
from cogs.kit.screens import Screen, card
from cogs.kit.text import plain
from cogs.rulings.views import ruling as views
from cogs.rulings.views.rulebook import rulebook_page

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
        await say(interaction, await self._screen(interaction, ruling))

    @route("ruling-reply")
    async def reply(self, interaction: discord.Interaction, rulebook: str, replies: str) -> None:
        """An answer to the referee's question, or a mend of what it understood."""
        ruling = await self._ask_again(interaction, rulebook, replies)
        await redraw(
            interaction, await self._screen(interaction, ruling, views.replies_in(replies))
        )

    @route("ruling-pick")
    async def pick_mend(
        self, interaction: discord.Interaction, rulebook: str, values: list[str]
    ) -> None:
        await self.reply(interaction, rulebook, values[0])

    @route("ruling-other")
    async def other_tosses(
        self, interaction: discord.Interaction, rulebook: str, replies: str
    ) -> None:
        ruling = await self._ask_again(interaction, rulebook, replies)
        rejected = "".join(ruling.finding.sure_of[:1])
        screen = views.choices_screen(ruling, rejected, _in_server(interaction), replies)
        await redraw(interaction, screen)

    @route("ruling")
    async def pick(self, interaction: discord.Interaction, rulebook: str, passage: str) -> None:
        """Shows one of the question's passages, or with "not" and an id, the choice of the rest."""
        ruling = await self._ask_again(interaction, rulebook)
        if passage in ruling.answers:
            screen = await self._answer(interaction, ruling, passage)
        else:
            rejected = passage.removeprefix("not ")
            screen = views.choices_screen(ruling, rejected, _in_server(interaction))
        await redraw(interaction, screen)

    @route("ruling-more")
    async def more(self, interaction: discord.Interaction, rulebook: str, passage: str) -> None:
        rules = self.services.rulings.rules(request_if_in_server(interaction), rulebook)
        text = "\n\n".join(map(plain, background(passage, rules)))
        await reply_privately(interaction, Screen(embed=card(text)))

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

    async def _ask_again(
        self, interaction: discord.Interaction, rulebook: str, replies: str = ""
    ) -> Ruling:
        assert interaction.message is not None
        request, question = (
            request_if_in_server(interaction),
            views.question_on(interaction.message),
        )
        return await self.services.rulings.ask(
            request, question, rulebook, views.replies_in(replies)
        )

    async def _screen(
        self, interaction: discord.Interaction, ruling: Ruling, replies: Sequence[str] = ()
    ) -> Screen:
        finding = ruling.finding
        if finding.verdict == "silent":
            return views.silent_screen(ruling, _in_server(interaction))
        if finding.query:
            return views.query_screen(ruling, finding.query)
        if finding.verdict == "unsure":
            return views.choices_screen(ruling, None, _in_server(interaction))
        if finding.listed:
            return views.list_screen(ruling)
        return await self._answer(interaction, ruling, finding.ids[0], replies)

    async def _answer(
        self,
        interaction: discord.Interaction,
        ruling: Ruling,
        id_: str,
        replies: Sequence[str] = (),
    ) -> Screen:
        request = request_if_in_server(interaction)
        board = (
            await self.services.boards.live(request) if request and ruling.for_live_game else None
        )
        return views.answer_screen(ruling, id_, board.table if board else None, replies)


def _in_server(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is not None
