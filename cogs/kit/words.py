"""Players and plays as Discord shows them. Names come out escaped."""

from collections.abc import Iterable

import discord

from bot.core.play_words import play_meaning, play_word
from bot.core.roster import Roster
from bot.game.rules import HouseRules
from bot.game.state import State, Teams
from cogs.kit.screens import option
from cogs.kit.text import plain

MARKS = ("🔵", "🔴")


def name(roster: Roster, player: int) -> str:
    return plain(roster.name(player))


def team(roster: Roster, players: Iterable[int]) -> str:
    return plain(roster.team_name(players))


def matchup(roster: Roster, teams: Teams, odds: float | None = None) -> str:
    chances = ("", "") if odds is None else (f" · {odds:.0%} to win", f" · {1 - odds:.0%}")
    return "\n".join(
        f"{MARKS[s]} **{team(roster, teams[s]) or 'Nobody yet'}**{chances[s]}" for s in (0, 1)
    )


def play_option(what: str, rules: HouseRules) -> discord.SelectOption:
    return option(play_word(what, rules), what, play_meaning(what, rules).capitalize())


def cup_dots(state: State, player: int) -> str:
    left = state.cups[player]
    return "●" * left + "○" * (state.rules.cup_drinks - left)
