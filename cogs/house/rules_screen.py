"""The rules screen. With a `game`, it also edits that game's rules until its first play."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.prompts import action_id
from bot.game.edits import PlayEdit
from bot.game.plays import legal_plays, match_play
from bot.game.rules import MAX_HEIGHT_TEXT, RULES, HouseRules, describe_values
from bot.house.logic.changes import RuleChange, Wish, play_edited, preset_taken, rule_set_to
from bot.house.logic.editing import MAX_PLAY_NAME
from bot.house.rule_changes import Changed, rules_can_change
from cogs.house.views import rules as house
from cogs.house.views import rules_screen
from cogs.kit.feature import Feature, route
from cogs.kit.replies import DISCORD_TROUBLE, channel_of, prompt, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import form

# One person's run of changes shares a notice, which would otherwise push their screen out of sight.
_ONE_SITTING = timedelta(minutes=5)
_CHANGES_IN_A_NOTICE = 10


class _Notice(NamedTuple):
    message_id: int
    posted: datetime
    undo_id: int
    changes: list[RuleChange]


class RulesScreen(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._notices: dict[int, _Notice] = {}  # the latest in each channel

    @route("rules-menu")
    async def menu(self, interaction: discord.Interaction, game: int | None) -> None:
        request = request_of(interaction)
        table = (await self.services.boards.of(request, game)).table if game else None
        rules = table.state.rules if table else self.services.house.rules_here(request)
        try:
            await self.services.rule_changes.check_may_change(request, table)
        except Refusal as why_not:
            await prompt(interaction, house.in_full(rules, f"\n{why_not}", None))
            return
        if table and not rules_can_change(table):
            await prompt(interaction, house.in_full(rules, None, "Change the next game's"))
        else:
            await prompt(interaction, rules_screen.editor(rules, game))

    @route("rule-menu")
    async def pick_rule(
        self, interaction: discord.Interaction, game: int | None, values: list[str], menu: int = 0
    ) -> None:
        rule = values[0]
        if RULES[rule].values is None:
            await self.ask_value(interaction, game, rule)
        else:
            rules = await self._rules(interaction, game)
            await prompt(interaction, rules_screen.rule_editor(rules, game, rule))

    @route("rule-ask")
    async def ask_value(
        self, interaction: discord.Interaction, game: int | None, rule: str
    ) -> None:
        answer, hint = action_id("rule", game, rule), describe_values(rule).capitalize()
        await show_form(
            interaction, form(rule, answer, RULES[rule].meaning, hint, limit=MAX_HEIGHT_TEXT)
        )

    @route("rule")
    async def set_value(
        self,
        interaction: discord.Interaction,
        game: int | None,
        rule: str,
        value: str = "",
        text: str = "",
    ) -> None:
        await self._edit(interaction, rule_set_to(rule, value or text), game)

    @route("preset")
    async def tapped_preset(
        self, interaction: discord.Interaction, game: int | None, name: str
    ) -> None:
        await self._edit(interaction, preset_taken(name), game)

    @route("play-menu")
    async def pick_play(
        self, interaction: discord.Interaction, game: int | None, menu: int, values: list[str]
    ) -> None:
        if values[0] == rules_screen.ADD_A_PLAY:
            answer = action_id("play-add", game)
            await show_form(
                interaction, form("Add a play", answer, "Name", "Field goal", limit=MAX_PLAY_NAME)
            )
        else:
            rules = await self._rules(interaction, game)
            await prompt(interaction, rules_screen.play_editor(rules, game, values[0]))

    @route("play-add")
    async def add_play(self, interaction: discord.Interaction, game: int | None, text: str) -> None:
        rules = await self._rules(interaction, game)
        if (known := match_play(text, rules)) and known in legal_plays(rules):
            await prompt(interaction, rules_screen.play_editor(rules, game, known))
        else:
            await self._edit(interaction, play_edited(text, PlayEdit(points=1)), game)

    @route("play-edit")
    async def edit_play(
        self,
        interaction: discord.Interaction,
        game: int | None,
        what: str,
        menu: str,
        values: list[str],
    ) -> None:
        await self._edit(interaction, play_edited(what, PlayEdit.from_text(values[0])), game)

    @route("play-remove")
    async def remove_play(
        self, interaction: discord.Interaction, game: int | None, what: str
    ) -> None:
        await self._edit(interaction, play_edited(what, None), game)

    async def _rules(self, interaction: discord.Interaction, game: int | None) -> HouseRules:
        request = request_of(interaction)
        if game is None:
            return self.services.house.rules_here(request)
        return (await self.services.boards.of(request, game)).table.state.rules

    async def _edit(self, interaction: discord.Interaction, wish: Wish, game: int | None) -> None:
        """Makes a change, and leaves the screen open for the next."""
        request, service = request_of(interaction), self.services.rule_changes
        last = self._notices.get(request.channel_id)
        if last and (
            request.at - last.posted > _ONE_SITTING or len(last.changes) >= _CHANGES_IN_A_NOTICE
        ):
            last = None
        joining = last.undo_id if last else None
        if game is None:
            changed = await service.change(request, wish, "channel", joining)
        else:
            changed = await service.change_game(request, wish, game, joining)
        rules, what = changed.change.after, changed.change.play
        if game and changed.change.resets:
            await prompt(interaction, rules_screen.folded(rules, game))
        elif what and what in legal_plays(rules):
            await prompt(interaction, rules_screen.play_editor(rules, game, what))
        else:
            await prompt(interaction, rules_screen.editor(rules, game))
        self._notices[request.channel_id] = await _announce(
            interaction, changed, last if changed.joined else None
        )


async def _announce(
    interaction: discord.Interaction, changed: Changed, last: _Notice | None
) -> _Notice:
    request, change = request_of(interaction), changed.change
    earlier = []
    for made in last.changes if last else ():
        if made.setting == change.setting:  # one line for each rule or play
            change = change._replace(before=made.before)
        else:
            earlier.append(made)
    screen = house.notice(request.user_name, changed._replace(change=change), earlier)
    changes = [*earlier, change]
    if last:
        with suppress(*DISCORD_TROUBLE):
            message = channel_of(interaction).get_partial_message(last.message_id)
            await message.edit(**screen.to_edit())
            return last._replace(undo_id=changed.undo_id, changes=changes)
    return _Notice(await say(interaction, screen), request.at, changed.undo_id, changes)
