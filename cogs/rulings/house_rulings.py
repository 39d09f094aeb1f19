"""A server's own rulings: given on a question that was put to the commissioners, or by command."""

import discord

from bot.container import Services
from bot.core.prompts import action_id
from bot.rulings.logic.answers import Line, house_answer
from bot.rulings.logic.search_result import HouseRuling
from bot.rulings.prompts import RulingCard, adopted, referred
from bot.rulings.rulings import MAX_HOUSE_ANSWER
from cogs.kit.autocomplete import matching
from cogs.kit.commissioners import calling_a_commissioner
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import redraw, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, card, form
from cogs.kit.text import plain
from cogs.rulings.views import page_screen, question_on, text_of

_LONGEST_VALUE = 100  # of a suggestion. The start of a question is enough to find it


async def _house_rulings(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    rulings = await services.rulings.house_rulings(request_of(interaction))
    found = matching(typed, [(r.question, r.question[:_LONGEST_VALUE]) for r in rulings])
    return [(str(value), value) for _, value in found]


_WHICH = Suggested("The question that it answers", _house_rulings)


class HouseRulingCommands(Feature):
    @route("ruling-refer")
    async def refer(self, interaction: discord.Interaction, custom: str | None = None) -> None:
        assert interaction.message is not None
        waiting = referred(self.services.rulings.rules(request_of(interaction), None), custom)
        await redraw(interaction, page_screen(question_on(interaction.message), waiting))
        # An edit pings nobody.
        who, link = plain(interaction.user.display_name), interaction.message.jump_url
        asks = Screen(f"{who} asks for a ruling: {link}")
        call = await calling_a_commissioner(self.services, interaction, asks)
        if interaction.user.id not in call.pings:
            await say(interaction, call)

    @route("ruling-adopt")
    async def adopt(self, interaction: discord.Interaction, custom: str, is_referred: bool) -> None:
        request, rulings = request_of(interaction), self.services.rulings
        if not (is_referred or await rulings.may_rule(request)):
            await self.refer(interaction, custom)
            return
        done = adopted(request.user_name, custom, await rulings.adopt(request, custom))
        await redraw(interaction, page_screen(question_on(interaction.message), done))

    @route("ruling-undo")
    async def undo_adoption(
        self, interaction: discord.Interaction, custom: str, ruling: int, changes: tuple[int, ...]
    ) -> None:
        request, rulings = request_of(interaction), self.services.rulings
        question = await rulings.undo_adoption(request, custom, ruling, changes)
        undone = f"{request.user_name} took back the house ruling on “{question}”"
        await redraw(interaction, Screen(plain(undone)))

    @route("ruling-form")
    async def ask_for_ruling(self, interaction: discord.Interaction) -> None:
        await self.services.rulings.check_may_rule(request_of(interaction))
        question, given = question_on(interaction.message), action_id("ruling-given")
        await show_form(
            interaction,
            form("House ruling", given, "Your ruling", question, limit=MAX_HOUSE_ANSWER, long=True),
        )

    @route("ruling-given")
    async def give_ruling(self, interaction: discord.Interaction, text: str) -> None:
        request, question = request_of(interaction), question_on(interaction.message)
        ruling = await self.services.rulings.add(request, question, text)
        told = [Line("", f"{request.user_name} has ruled:"), *house_answer(ruling).lines()]
        await redraw(interaction, page_screen(question, RulingCard(told)))

    @slash(
        "commissioner ruling add",
        "Add a ruling of this server's own",
        question="The question, as someone would ask it",
        answer="The ruling",
    )
    async def add(self, interaction: discord.Interaction, question: str, answer: str) -> None:
        ruling = await self.services.rulings.add(request_of(interaction), question, answer)
        await say(interaction, _announcement("New house ruling:", ruling))

    @slash(
        "commissioner ruling edit",
        "Change one of this server's rulings",
        question=_WHICH,
        answer="The new ruling",
        new_question="A new wording for the question",
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        question: str,
        answer: str | None = None,
        new_question: str | None = None,
    ) -> None:
        ruling = await self.services.rulings.edit(
            request_of(interaction), question, new_question, answer
        )
        await say(interaction, _announcement("Changed house ruling:", ruling))

    @slash("commissioner ruling remove", "Remove one of this server's rulings", question=_WHICH)
    async def remove(self, interaction: discord.Interaction, question: str) -> None:
        ruling = await self.services.rulings.remove(request_of(interaction), question)
        await say(interaction, _announcement("This house ruling no longer applies:", ruling))


def _announcement(opening: str, ruling: HouseRuling) -> Screen:
    return Screen(opening, card(text_of(house_answer(ruling).lines())))
