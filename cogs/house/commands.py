"""House rules: showing them, changing them by command, and undoing a change."""

from typing import Literal

import discord

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.house_rules import Scope
from bot.game.edits import FIELDS, NO_EDIT, PlayEdit
from bot.game.plays import all_plays, match_play
from bot.game.rules import RULES, find_rule
from bot.house.logic.changes import Wish, play_edited, preset_taken, rule_set_to
from cogs.house.views import rules as house
from cogs.kit.autocomplete import matching
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import MAX_OPTIONS, Screen
from cogs.kit.text import plain

_SCOPE = "This channel (the default), or the whole server"


async def _rules(_: Services, __: discord.Interaction, typed: str) -> Suggestions:
    return matching(typed, [(f"{rule}: {spec.meaning}", rule) for rule, spec in RULES.items()])


async def _values(_: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    values = house.offered_values(find_rule(interaction.namespace.rule or ""))
    return matching(typed, [(value, value) for value in values])


async def _plays(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    rules = services.house.rules_here(request_of(interaction))
    new = [(typed, typed)] if typed.strip() and not match_play(typed, rules) else []
    return [*house.play_choices(typed, rules, all_plays(rules))[: MAX_OPTIONS - 1], *new]


async def _drinks(_: Services, __: discord.Interaction, typed: str) -> Suggestions:
    return matching(typed, [(str(amount), amount) for amount in FIELDS["drinks"]])


class HouseRuleCommands(Feature):
    @slash(
        "house set",
        "Change a house rule",
        rule=Suggested("Which rule", _rules),
        value=Suggested("Its new value", _values),
        scope=_SCOPE,
    )
    async def set(
        self, interaction: discord.Interaction, rule: str, value: str, scope: Scope = "channel"
    ) -> None:
        await self._change(interaction, rule_set_to(rule, value), scope)

    @slash(
        "house preset",
        "Take a whole set of rules",
        name="Commission and Backyard are books. Dye and Snappa are common house rules",
        scope=_SCOPE,
    )
    async def preset(
        self,
        interaction: discord.Interaction,
        name: Literal["commission", "backyard", "dye", "snappa"],
        scope: Scope = "channel",
    ) -> None:
        await self._change(interaction, preset_taken(name), scope)

    @slash(
        "house play",
        "Change what a play does, or add your own",
        name=Suggested("A play, or a new name such as field goal", _plays),
        points="What it scores, from 0 to 9",
        to="Which side gets the points",
        drinkers="Who drinks",
        drinks=Suggested("How many drinks each, from 1 to 9, or finish", _drinks),
        can_win="If not, it scores nothing where it would end the game",
        turn="Whether the die passes, or the same player tosses again",
        remove="Drop an added play, or put an edited one back as the book has it",
        scope=_SCOPE,
    )
    async def play(
        self,
        interaction: discord.Interaction,
        name: str,
        points: int | None = None,
        to: Literal["throwers", "defenders"] | None = None,
        drinkers: Literal["nobody", "thrower", "throwers", "defender", "defenders"] | None = None,
        drinks: str | None = None,
        can_win: bool | None = None,
        turn: Literal["passes", "again"] | None = None,
        remove: bool = False,
        scope: Scope = "channel",
    ) -> None:
        typed = (points, to, drinkers, drinks, can_win, turn)
        edit = PlayEdit.parse(dict(zip(FIELDS, typed, strict=True)))
        if remove and edit != NO_EDIT:
            raise Refusal("A play can be changed or removed, but not both. Leave one out.")
        await self._change(interaction, play_edited(name, None if remove else edit), scope)

    @slash("house show", "Show the rules in force here")
    async def show(self, interaction: discord.Interaction) -> None:
        request = request_of(interaction)
        rules = self.services.house.rules_here(request)
        board = await self.services.boards.live(request)
        await say(interaction, house.all_rules(rules, board.table.state.rules if board else rules))

    @slash(
        "commissioner role",
        "Name the role whose members are commissioners",
        role="Leave empty to have no such role",
    )
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        await self.services.house.set_commissioner_role(
            request_of(interaction), role.id if role else None
        )
        also = (
            f"Members of {plain(role.name)} are now commissioners, along with"
            if role
            else "The commissioners are now just"
        )
        await say(interaction, Screen(f"{also} anyone who has Manage Server."))

    @route("welcome-preset")
    async def first_preset(self, interaction: discord.Interaction, name: str) -> None:
        await self._change(interaction, preset_taken(name), None)

    @route("rules-undo")
    async def undo(self, interaction: discord.Interaction, change: int) -> None:
        request = request_of(interaction)
        undone = await self.services.rule_changes.undo(request, change)
        await redraw(interaction, house.undo_notice(request.user_name, undone))

    async def _change(
        self, interaction: discord.Interaction, wish: Wish, scope: Scope | None
    ) -> None:
        request = request_of(interaction)
        changed = await self.services.rule_changes.change(request, wish, scope)
        await say(interaction, house.notice(request.user_name, changed))
