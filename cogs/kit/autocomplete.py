"""Autocomplete that several commands share. Each looks only at the server that asks."""

import re
from collections.abc import Iterable
from itertools import islice

import discord

from bot.common.names import name_key
from bot.container import Services
from bot.core.roster import GUEST_MARK, Roster
from bot.storage.players import Player
from cogs.kit.feature import Suggestions
from cogs.kit.requests import request_of
from cogs.kit.screens import MAX_OPTIONS

_LONGEST_LABEL = 100
_MENTION = re.compile(r"<@!?(\d{1,20})>")
_BEFORE_A_NAME = re.compile(r"[,;&:]|\sand\b|(?<=\d>)\s", re.IGNORECASE)


def matching(typed: str, choices: Suggestions) -> Suggestions:
    """Those that contain what was typed, the ones with a word that begins with it first."""
    key = name_key(typed)
    found = [choice for choice in choices if key in name_key(choice[0])]
    return sorted(found, key=lambda choice: f" {key}" not in f" {name_key(choice[0])}")


def player_choices(typed: str, players: Iterable[Player], roster: Roster) -> Suggestions:
    """A member is sent as a mention, which no namesake can be confused with."""
    return matching(
        typed.removeprefix("@"),
        [(_label(p, roster), f"<@{p.user_id}>" if p.user_id else p.name) for p in players],
    )


def list_choices(typed: str, players: Iterable[Player], roster: Roster) -> Suggestions:
    """For an option that takes several players: the last name is completed, and the rest kept."""
    cut = max((mark.end() for mark in _BEFORE_A_NAME.finditer(typed)), default=0)
    earlier, last = typed[:cut].strip(), typed[cut:].strip()
    if not earlier:
        return player_choices(last, players, roster)
    if earlier.endswith(">"):
        earlier += ","
    shown = _MENTION.sub(lambda mention: _mention_label(mention, roster), earlier)
    named = {p.id for name in _BEFORE_A_NAME.split(shown) for p in _answering_to(name, roster)}
    others = player_choices(last, (p for p in players if p.id not in named), roster)
    choices = [(f"{shown} {label}", f"{earlier} {value}") for label, value in others]
    return [choice for choice in choices if len(choice[0]) <= _LONGEST_LABEL]


def _label(player: Player, roster: Roster) -> str:
    """Some clients send the label in place of the value, so it must name the same player."""
    if player.guest:
        return player.name.removesuffix(GUEST_MARK) + GUEST_MARK
    name = roster.name(player.id)
    return f"@{name}" if any(other.guest for other in roster.named(name)) else name


def _mention_label(mention: re.Match[str], roster: Roster) -> str:
    member = roster.member(int(mention[1]))
    return _label(member, roster) if member else mention[0]


def _answering_to(name: str, roster: Roster) -> list[Player]:
    return roster.named(name.strip().removeprefix("@"))


async def any_player(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    roster = await services.rosters.of(request_of(interaction))
    return player_choices(typed, roster.current(), roster)


async def several_players(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    """For an option where a new name makes a guest, so what was typed can be picked as it is."""
    roster = await services.rosters.of(request_of(interaction))
    known = [*islice(list_choices(typed, roster.current(), roster), MAX_OPTIONS - 1)]
    last = _BEFORE_A_NAME.split(typed)[-1].strip()
    is_new = last and not _answering_to(last, roster)
    return [*known, (typed.strip(), typed.strip())] if is_new else known


async def any_guest(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    roster = await services.rosters.of(request_of(interaction))
    return player_choices(typed, (player for player in roster.current() if player.guest), roster)


async def seated_player(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    board = await services.boards.here(request_of(interaction))
    seated = (board.roster[player] for player in board.table.state.players)
    return player_choices(typed, seated, board.roster)
