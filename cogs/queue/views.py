"""The queue, and the card that calls the next game."""

from typing import NamedTuple

from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.game.state import Teams
from bot.queue import logic as line
from bot.queue.next_game import Call
from bot.queue.queues import Waiting
from cogs.kit import words
from cogs.kit.screens import BLUE, GREEN, Control, Screen, button, card, in_rows
from cogs.kit.text import fit, lines, page_of, short
from cogs.play.views.board_buttons import join_id

CALL_IS_OFF = Screen("-# This call is over. `/queue show` has who is next.")

_NAMES_A_PAGE = 20
_LEAVE = button("Leave queue", action_id("queue-leave", None))
_START = button("Start next game", action_id("queue-next", None, None), GREEN)


def queue_screen(queue: Waiting) -> Screen:
    """The channel's card, which is kept true."""
    row = [
        button("I got next", action_id("queue-join", None)),
        button("Add players", action_id("queue-show")),
    ]
    return Screen(embed=card(_order(queue)), rows=[row, [_LEAVE, _START] if queue.places else []])


class Picker(NamedTuple):
    queue: Waiting
    free: list[int]  # who could join
    first: int | None  # the half of a pair who has been tapped already
    page: int
    may_leave: bool
    may_start: bool


def picker_screen(picker: Picker, news: str) -> Screen:
    """The queue in private. A tapped name keeps its spot, so that none moves under a thumb."""
    queue, free, first, page, *_ = picker
    shown, page, pages = page_of(free, page, _NAMES_A_PAGE)

    def name_button(player: int) -> Control:
        label = short(queue.roster.name(player))
        if first is None:
            return button(label, action_id("queue-show", page, player))
        if player == first:
            return button(label, action_id("queue-show", page, None), BLUE)
        return button(label, join_id(None, (first, player)))

    last = [button("More names", action_id("queue-show", (page + 1) % pages, first))] * (pages > 1)
    if first is None:
        last.append(button("Type names", action_id("queue-ask")))
        last += [_LEAVE] * picker.may_leave + [_START] * picker.may_start
        ask = "Tap a name to add them to the queue." if free else None
    else:
        last.append(button("No partner", join_id(None, (first,)), GREEN))
        ask = f"**Who is {words.name(queue.roster, first)}'s partner?**"
    names = in_rows([name_button(player) for player in shown], 5)
    return Screen(news, card(lines(_order(queue), ask and f"\n{ask}")), rows=[*names, last])


def joined_line(queue: Waiting) -> str:
    teams = line.teams(queue.places)
    place = next(n for n, team in enumerate(teams, start=1) if queue.moved[0] in team)
    team = teams[place - 1]
    where = "next up" if place == 1 else f"number {place} in the queue"
    return f"{words.team(queue.roster, team)} {words.verb(team, 'are', 'is')} {where}."


def _order(queue: Waiting) -> str:
    told = [
        f"`{place}` {words.team(queue.roster, team)}"
        f"{', waiting for a partner' if len(team) == 1 else ''}"
        for place, team in enumerate(line.teams(queue.places), start=1)
    ]
    return lines("### Who has next", fit(told, 3800) or "Nobody yet.")


def call_screen(call: Call, roster: Roster) -> Screen:
    matchup = call.matchup

    def called(player: int) -> str:
        user_id = roster[player].user_id
        return f"<@{user_id}>" if user_id else words.name(roster, player)

    who = ", and ".join(" & ".join(map(called, team)) for team in matchup.from_queue)
    note = None
    if matchup.capped:
        note = f"{words.team(roster, matchup.capped)} had their run, so the table turns over."
    elif matchup.instead:
        first, second = (words.team(roster, team) for team in matchup.instead)
        note = f"-# If the winners step off: {first} v {second}"

    def start(teams: Teams, winners_off: bool) -> str:
        first, second = (",".join(map(str, team)) for team in teams)
        return action_id("next-game", matchup.after, first, second, winners_off)

    skips = [
        button(f"Skip {roster.team_name(team)}", action_id("queue-skip", matchup.after, team[0]))
        for team in matchup.from_queue
    ]
    step_off = [button("Winners step off", start(matchup.instead, True))] if matchup.instead else []
    return Screen(
        f"{who}: you're up.",
        card(lines("### Next game", words.matchup(roster, matchup.teams), note)),
        rows=[[button("Start", start(matchup.teams, False), GREEN), *skips], step_off],
        pings=[user_id for player in call.newly_called if (user_id := roster[player].user_id)],
    )
