"""The "That's me" picker."""

from bot.core.prompts import action_id
from bot.storage.players import Player
from cogs.kit.screens import MAX_OPTIONS, Screen, option, pager, select
from cogs.kit.text import page_of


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
