"""The "That's me" picker, and the notice of an erasure."""

import discord

from bot.core.prompts import action_id
from bot.players.player_data import OPEN_TO_OBJECTION
from bot.storage.players import Player
from cogs.kit.screens import MAX_OPTIONS, Screen, button, option, pager, select
from cogs.kit.text import page_of

HELD = (
    "In case the guest was someone else, a commissioner can bring that name back for "
    f"{OPEN_TO_OBJECTION.days} days."
)


def claim_screen(guests: list[Player], page: int) -> Screen:
    if not guests:
        return Screen("There is no guest left to claim.")
    shown, page, pages = page_of(guests, page, MAX_OPTIONS)
    span = f" (up to {shown[-1].name})" if pages > 1 else ""
    picker = select(
        f"That's me…{span}", action_id("claim", page), [option(p.name, p.id) for p in shown]
    )
    text = "**Is one of these names yours?** Pick it, and its games join your record."
    return Screen(text, rows=[[picker], pager(page, pages, "claim-page")])


def erasure_notice(guild: discord.Guild | None, role_id: int | None) -> Screen:
    """It pings the commissioners, or the server's owner if they can't be pinged."""
    rows = [[button("Review", "review-erasure")]]
    text = f"A player has erased their data, with a guest's name that they said was theirs. {HELD}"
    role = guild.get_role(role_id) if guild and role_id else None
    if role and role.mentionable:
        return Screen(f"{role.mention} {text}", rows=rows, role_ping=role.id)
    if guild and guild.owner_id:
        return Screen(f"<@{guild.owner_id}> {text}", rows=rows, pings=[guild.owner_id])
    return Screen(text, rows=rows)
