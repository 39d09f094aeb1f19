"""Each command that the bot registers is really run, so a new one can't go untried."""

import pytest
from discord import AppCommandOptionType as OptionType

from tests.ops.support import sheet
from tests.random_night.crowd import commands_of
from tests.tournament.steps import begin

TYPED = {"score": "7-3", "when": "yesterday"}


async def value_for(party, command, option):
    """The first that Discord would offer, or else something of the right type."""
    offered = option.get("choices")
    if option.get("autocomplete"):
        offered = await party.suggest(command, option["name"], by=party.boss)
    if offered:
        return offered[0]["value"]
    return {
        OptionType.string: TYPED.get(option["name"], "Kit"),
        OptionType.integer: option.get("min_value", 1),
        OptionType.boolean: True,
        OptionType.role: party.guild.default_role,
        OptionType.attachment: sheet(3),
    }[OptionType(option["type"])]


@pytest.mark.parametrize("filled", ["the required options", "every option"])
async def test_every_command_answers_in_a_busy_server(party, no_brackets_drawn, filled):
    """The `errors` fixture fails it for any that crashes."""
    await party.log("Gus", "Hal")
    await begin(party, where=party.general)
    await party.start()
    await party.run("queue join", players="Ida, Jo")
    for command, options in commands_of(party.bot).items():
        values = {
            option["name"]: await value_for(party, command, option)
            for option in options
            if option.get("required") or filled == "every option"
        }
        reply = await party.run(command, party.boss, **values)
        assert reply.response, f"/{command} said nothing"
