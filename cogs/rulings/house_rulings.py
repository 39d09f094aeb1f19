"""A server's own rulings: given on a question that was put to the commissioners, or by command."""

import discord

from bot.container import Services
from bot.core.prompts import action_id
from bot.rulings.logic.answers import house_answer
from bot.rulings.logic.finding import HouseRuling
from bot.rulings.rulings import MAX_HOUSE_ANSWER
from cogs.kit.autocomplete import matching
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import redraw, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import BLUE, Screen, button, card, form
from cogs.kit.text import lines, plain
from cogs.rulings.views.ruling import answer_text, asked, question_on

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
    async def refer(self, interaction: discord.Interaction) -> None:
        assert interaction.message is not None
        role = await self.services.house.commissioner_role(request_of(interaction))
        text = (
            "**Put to the commissioners.**\n"
            "-# Once one of them rules, the question and the ruling are kept for next time."
        )
        rule_on_it = button("Rule on it", action_id("ruling-form"), BLUE)
        await redraw(interaction, asked(question_on(interaction.message), text, [[rule_on_it]]))
        # An edit pings nobody. With no role, the owner is the one commissioner whom we know of.
        who, link = plain(interaction.user.display_name), interaction.message.jump_url
        asks, owner = (
            f"{who} asks for a ruling: {link}",
            interaction.guild and interaction.guild.owner_id,
        )
        if role:
            await say(interaction, Screen(f"<@&{role}> {asks}", role_ping=role))
        elif owner and owner != interaction.user.id:
            hint = "-# `/commissioner role` sends these to a role instead."
            await say(interaction, Screen(f"<@{owner}> {asks}\n{hint}", pings=[owner]))

    @route("ruling-form")
    async def ask_for_ruling(self, interaction: discord.Interaction) -> None:
        assert interaction.message is not None
        await self.services.rulings.check_may_rule(request_of(interaction))
        question, given = question_on(interaction.message), action_id("ruling-given")
        await show_form(
            interaction,
            form("House ruling", given, "Your ruling", question, limit=MAX_HOUSE_ANSWER, long=True),
        )

    @route("ruling-given")
    async def give_ruling(self, interaction: discord.Interaction, text: str) -> None:
        assert interaction.message is not None
        question = question_on(interaction.message)
        ruling = await self.services.rulings.add(request_of(interaction), question, text)
        ruled = f"{plain(interaction.user.display_name)} has ruled:"
        await redraw(interaction, asked(question, lines(ruled, answer_text(house_answer(ruling)))))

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
    return Screen(opening, card(answer_text(house_answer(ruling))))
