"""/commissioner timezone."""

import discord

from bot.common.when import COMMON_ZONES, zone_names
from bot.container import Services
from cogs.kit.autocomplete import matching
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.kit.text import plain


async def _zones(_: Services, __: discord.Interaction, typed: str) -> Suggestions:
    names = dict.fromkeys([*COMMON_ZONES, *zone_names()])
    return matching(typed.strip().replace(" ", "_"), [(name, name) for name in names])


class TimeZoneCommand(Feature):
    @slash(
        "commissioner timezone",
        "Set the time zone for typed dates, nights and pictures",
        zone=Suggested("The nearest big city, like America/Chicago", _zones),
    )
    async def set_zone(self, interaction: discord.Interaction, zone: str) -> None:
        request = request_of(interaction)
        found = await self.services.zones.set(request, zone)
        text = (
            f"{plain(request.user_name)} set this server's time zone to **{plain(found.key)}**, "
            f"where it is {request.at.astimezone(found):%H:%M on %A}."
        )
        await say(interaction, Screen(text))

    @route("time-zone")
    async def pick_zone(self, interaction: discord.Interaction, values: list[str]) -> None:
        await self.set_zone(interaction, values[0])
