"""What a player can do about the queue, and about a table's next game."""

from bot.core.play_words import names_on_keys
from bot.core.prompts import Choice, Form, Prominence, Prompt, Tone, action_id, joined
from bot.core.roster import Roster
from bot.game.state import Teams
from bot.queue.joining import Joinable, Waiting
from bot.queue.lineups import Matchup

_NAMES_A_PAGE = 10
_MOST_TO_TAKE_OUT = 25

QUEUE = Choice("Queue", action_id("queue"), prominence=Prominence.FOOT)
I_GOT_NEXT = Choice("I got next", action_id("queue-in", ""), Tone.GO)
_LEAVE = Choice("Leave queue", action_id("queue-out", ""))


def order(waiting: Waiting) -> list[str]:
    return [
        f"{waiting.roster.team_name(team)}"
        f"{', waiting for a partner' if len(team) < waiting.team_size else ''}"
        for team in waiting.teams
    ]


def joined_line(waiting: Waiting) -> str:
    place, team = next((n, t) for n, t in enumerate(waiting.teams, 1) if waiting.moved[0] in t)
    where = "next up" if place == 1 else f"number {place} in the queue"
    if len(team) < waiting.team_size:
        where = "in the queue, and waiting for a partner"
    return f"{waiting.roster.team_name(team)} {'are' if len(team) > 1 else 'is'} {where}."


def menu(offer: Joinable, page: int, first: int | None) -> Prompt:
    """`first` is the half of a pair who has been picked already. Every name keeps its spot, so
    that none moves under a thumb."""
    roster, waiting = offer.waiting.roster, offer.waiting
    pages = -(-len(offer.free) // _NAMES_A_PAGE) or 1
    page %= pages
    shown = names_on_keys(roster, offer.free[page * _NAMES_A_PAGE :][:_NAMES_A_PAGE])

    def name(player: int) -> Choice:
        does, tone = action_id("queue", page, player), Tone.PLAIN
        if player == first:
            does, tone = action_id("queue", page, None), Tone.BLUE
        elif first is not None:
            does = action_id("queue-in", joined((first, player)))
        return Choice(shown[player], does, tone, Prominence.SIDE)

    names = [name(player) for player in shown]
    foot = [Choice("More names", action_id("queue", page + 1, first))] * (pages > 1)
    foot.append(Choice("Type names", action_id("queue-type", first)))
    if first is not None:
        question = f"Who is {roster.name(first)}'s partner?"
        top = [Choice("No partner", action_id("queue-in", first), Tone.GO)] * (
            not waiting.has(first)
        )
    else:
        question, top = "Tap a name to add them." * bool(names), _for_the_asker(offer)
        foot += [Choice("Take someone out", action_id("queue-who-leaves"))] * bool(waiting.teams)
        foot += [Choice("Start next game", action_id("queue-start"), Tone.GO)] * offer.may_start
    told = [f"{place}. {team}" for place, team in enumerate(order(offer.waiting), 1)]
    return Prompt(
        "\n".join([*(told or ["Nobody is waiting."]), question]).strip(),
        [*top, *names, *(choice._replace(prominence=Prominence.FOOT) for choice in foot)],
    )


def names_form(first: int | None) -> Form:
    label = "Their partner's name" if first else "One name, or two with a comma between"
    example = "Big Dave" if first else "Big Dave, Jo"
    return Form("Add to the queue", label, example, action_id("queue-in", first))


def who_leaves(waiting: Waiting) -> Prompt:
    names = names_on_keys(waiting.roster, waiting.players[:_MOST_TO_TAKE_OUT])
    choices = [Choice(name, action_id("queue-out", player)) for player, name in names.items()]
    return Prompt("Who is leaving the queue?" if choices else "Nobody is waiting.", choices)


def next_game_choices(matchup: Matchup, roster: Roster) -> list[Choice]:
    def start(teams: Teams, winners_off: bool) -> str:
        return action_id("queue-start", matchup.after, *map(joined, teams), winners_off)

    def versus(teams: Teams) -> str:
        return " v ".join(map(roster.team_name, teams))

    choices = [Choice("Start", start(matchup.teams, False), Tone.GO, hint=versus(matchup.teams))]
    names = names_on_keys(roster, matchup.teams[0] + matchup.teams[1])
    for team in matchup.from_queue if matchup.others_wait else ():
        label = f"Skip {' & '.join(names[player] for player in team)}"
        choices.append(Choice(label, action_id("queue-skip", matchup.after, team[0])))
    if teams := matchup.instead:
        choices.append(Choice("Winners step off", start(teams, True), hint=versus(teams)))
    return [choices[0], *(choice._replace(prominence=Prominence.SIDE) for choice in choices[1:])]


def _for_the_asker(offer: Joinable) -> list[Choice]:
    choices = [I_GOT_NEXT] * offer.asker_is_free + [_LEAVE] * offer.waiting.has(offer.asker)
    if losers := offer.losers:
        label = f"{' & '.join(names_on_keys(offer.waiting.roster, losers).values())} again"
        choices.append(Choice(label, action_id("queue-in", joined(losers))))
    return choices
