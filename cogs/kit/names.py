"""From what was typed or picked in Discord, mentions and all, to the Names that services take."""

import asyncio
import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any, cast

import discord
from discord.utils import get

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.common.when import NIGHT_GAP
from bot.container import Services
from bot.core.names import Member, Name, Names
from bot.core.roster import Roster
from bot.core.typed_names import names_to_look_up
from cogs.kit.requests import Mention, exchange_of, request_of

MAX_MENTIONS = 128
# Searches share the gateway's 120 messages a minute.
_MOST_SEARCHES = 32
_SEARCH_SECONDS = 1.5
_MENTION = re.compile(r"<@!?(\d{1,20})>")


def name_parameters(handler: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(handler).parameters.values()
    return [p.name for p in parameters if p.annotation in (Names, Names | None)]


async def read_names(
    services: Services, interaction: discord.Interaction, entered: dict[str, str | list[str]]
) -> dict[str, Names]:
    """Each is a text, or the ids from a menu of members. Also brings the names on record up to
    date for the asker and for any member who is found."""
    request = request_of(interaction)
    roster = await services.rosters.of(request)
    names = {key: await _with_members(interaction, roster, text) for key, text in entered.items()}
    wanted = dict.fromkeys(name for n in names.values() for name in names_to_look_up(roster, n))
    found = await _search(interaction, roster, wanted)
    found += [part for n in names.values() for part in n.parts if isinstance(part, Member)]
    request = exchange_of(interaction).request = replace(request, members=(*dict.fromkeys(found),))
    await services.rosters.follow_nicknames(request)
    return names


async def _with_members(
    interaction: discord.Interaction, roster: Roster, entered: str | list[str]
) -> Names:
    text = entered if isinstance(entered, str) else "".join(f"<@{id_}>" for id_ in entered)
    if re.search(r"<(@&|#)\d", text):
        raise Refusal("A role or a channel can't play. Mention each member, or type guests' names.")
    pieces = _MENTION.split(text)
    if len(pieces[1::2]) > MAX_MENTIONS:
        raise Refusal(f"That mentions too many members. Name at most {MAX_MENTIONS} at a time.")
    parts: list[Name] = [*pieces]
    parts[1::2] = await asyncio.gather(
        *(_find_member(interaction, roster, int(i)) for i in pieces[1::2])
    )
    return Names(*parts)


async def _find_member(interaction: discord.Interaction, roster: Roster, user_id: int) -> Member:
    resolved = cast(dict[str, Any], interaction.data or {}).get("resolved", {})
    if user := resolved.get("users", {}).get(str(user_id)):
        nick = resolved.get("members", {}).get(str(user_id), {}).get("nick")
        name, is_bot = nick or user.get("global_name") or user["username"], user.get("bot")
    elif isinstance(interaction, Mention) and (
        said := get(interaction.sentence.mentions, id=user_id)
    ):
        name, is_bot = said.display_name, said.bot
    elif roster.member(user_id) or interaction.guild is None:
        return Member(user_id)
    else:
        try:
            member = await interaction.guild.fetch_member(user_id)
        except discord.NotFound:
            return Member(user_id)
        except discord.HTTPException:
            raise Refusal("Discord wouldn't tell me who that member is. Try again.") from None
        name, is_bot = member.display_name, member.bot
    if is_bot:
        raise Refusal(f"{name} is a bot, and bots can't play. Mention a person, or name a guest.")
    return Member(user_id, name)


async def _search(
    interaction: discord.Interaction, roster: Roster, names: Iterable[str]
) -> list[Member]:
    """The members whose names begin with these. Searching by name takes no privileged intent.

    A known player's name is searched only to find a newcomer who shares it, so once a night."""
    guild, now = interaction.client.get_guild(interaction.guild_id or 0), interaction.created_at
    if guild is None:
        return []
    cleared: dict[tuple[int, str], datetime] = vars(interaction.client).setdefault("cleared", {})
    found: list[Member] = []

    def is_a_players(name: str) -> bool:
        return len(roster.named(name)) == 1

    def is_due(name: str) -> bool:
        last = cleared.get((guild.id, name_key(name)))
        return not (last and now - last < NIGHT_GAP and is_a_players(name))

    async def search(name: str) -> None:
        # With no answer the name makes a guest, whom the member can still claim.
        with suppress(TimeoutError, OSError, discord.DiscordException):
            async with asyncio.timeout(_SEARCH_SECONDS):
                answer = await guild.query_members(name[:100], limit=25, cache=False)
            members = [Member(m.id, m.display_name, m.name) for m in answer if not m.bot]
            found.extend(members)
            namesakes = (member for member in members if member.is_called(name))
            if is_a_players(name) and all(roster.row_of_user(m.user_id) for m in namesakes):
                cleared[guild.id, name_key(name)] = now

    due = [name for name in names if name and is_due(name)]
    await asyncio.gather(*map(search, due[:_MOST_SEARCHES]))
    return found
