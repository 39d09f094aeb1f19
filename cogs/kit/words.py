"""Plays, drinks, rules and results in words. Names come out escaped unless noted."""

from collections.abc import Iterable, Sequence

import discord

from bot.core.play_words import play_label as play_label
from bot.core.play_words import play_meaning as play_meaning
from bot.core.play_words import play_word as play_word
from bot.core.play_words import rules_line as rules_line
from bot.core.play_words import rules_title as rules_title
from bot.core.roster import Roster
from bot.game.plays import Turn, is_defenders_play, is_toss
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.game.state import (
    Call,
    Drink,
    State,
    Teams,
)
from cogs.kit.screens import option
from cogs.kit.text import listed, plain

MARKS = ("🔵", "🔴")


def name(roster: Roster, player: int) -> str:
    return plain(roster.name(player))


def team(roster: Roster, players: Iterable[int]) -> str:
    return plain(roster.team_name(players))


def verb(players: Sequence[object], plural: str, singular: str | None = None) -> str:
    return plural if len(players) > 1 else singular or f"{plural}s"


def matchup(roster: Roster, teams: Teams, odds: float | None = None) -> str:
    chances = ("", "") if odds is None else (f" · {odds:.0%}", f" · {1 - odds:.0%}")
    return "\n".join(
        f"{MARKS[s]} **{team(roster, teams[s]) or 'Nobody yet'}**{chances[s]}" for s in (0, 1)
    )


def button_word(what: str, rules: HouseRules) -> str:
    return "Bizz!" if what == "said-it" else play_word(what, rules)


def play_option(what: str, rules: HouseRules) -> discord.SelectOption:
    return option(play_word(what, rules), what, play_meaning(what, rules).capitalize())


def call_line(call: Call, roster: Roster, rules: HouseRules) -> str:
    label = f"**{plain(play_label(call.play, roster, rules))}**{_points(call, roster, rules)}"
    return ". ".join([label, *consequences(call, roster, rules)])


def _points(call: Call, roster: Roster, rules: HouseRules) -> str:
    effect = call.effect
    if not effect.worth or call.team is None:
        return ""
    points = with_bizz_buzz(f" +{effect.worth}", rules)
    if effect.points and not is_defenders_play(call.play.what, rules):
        return points
    return f"{points} to {team(roster, call.teams[call.team if effect.points else 1 - call.team])}"


def consequences(call: Call, roster: Roster, rules: HouseRules) -> list[str]:
    """What the table needs to be told about a play, besides its points."""
    effect, told = call.effect, []
    if call.cannot_win:
        told.append("No point, since it can't win the game")
    if call.knocked_down:
        told.append(with_bizz_buzz(f"That takes {call.knocked_down} off the leaders", rules))
    if effect.void:
        told.append("Void")
    won = effect.worth > 0 and rules.winner_at(call.score) == call.team
    if effect.turn is Turn.STAYS and is_toss(call.play.what, rules) and not won:
        told.append("Toss again")
    if effect.turn is Turn.SKIPS_NEXT:
        told.append("Their team loses a toss")
    return told + drink_orders(call.drinks, roster, rules)


def signature(call: Call, roster: Roster) -> str | None:
    if not call.effect.signs or call.team is None:
        return None
    return f"{team(roster, call.teams[call.team])} may sign the table"


def cup_dots(state: State, player: int) -> str:
    left = state.cups[player]
    return "●" * left + "○" * (state.rules.cup_drinks - left)


def drink_orders(drinks: Sequence[Drink], roster: Roster, rules: HouseRules) -> list[str]:
    """Someone who is playing dry is given a penalty, and never told to drink or to refill."""
    orders: dict[tuple[str, str], list[str]] = {}
    for drink in drinks:
        forms = _order(drink, rules, dry=roster[drink.player].dry)
        orders.setdefault(forms, []).append(name(roster, drink.player))
    return [
        f"{listed(names)} {with_bizz_buzz(verb(names, *forms), rules)}"
        for forms, names in orders.items()
    ]


def drinking(amount: int, *, finished: bool) -> tuple[str, str]:
    """The words for several players, and for one."""
    if finished:
        return "finish their cups", "finishes their cup"
    if amount > 1:
        return f"take {amount} drinks", f"takes {amount} drinks"
    return "drink", "drinks"


def _order(drink: Drink, rules: HouseRules, *, dry: bool) -> tuple[str, str]:
    why = f" (every {rules.finish_every} conceded)" if drink.conceded else ""
    if dry:
        owed = "a penalty" if drink.amount == 1 else f"{drink.amount} penalties"
        owed = "a cup's worth of penalties" if drink.finished else owed
        return f"take {owed}{why}", f"takes {owed}{why}"
    several, one = drinking(drink.amount, finished=drink.finished)
    if drink.refills:
        several, one = f"{several} and refill", f"{one} and refills"
    return several + why, one + why


def final_score(result: Result) -> str:
    """Winners first; empty if no score is known."""
    if result.score is None:
        return "by forfeit" if result.source == "forfeited" else ""
    score = f"{result.score[result.winner]}–{result.score[1 - result.winner]}"
    return f"by a self-sink, at {score}" if result.self_sink else score


def result_text(result: Result, roster: Roster) -> str:
    """Unescaped."""
    winners, losers = roster.team_name(result.winners), roster.team_name(result.losers)
    return f"{winners} beat {losers} {final_score(result)}".strip()
