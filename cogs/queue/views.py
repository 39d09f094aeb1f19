"""The queue's card, and the card that calls the next game."""

from bot.core.prompts import Prominence
from bot.core.roster import Roster
from bot.queue import prompts
from bot.queue.joining import Waiting
from bot.queue.next_game import TableCall
from cogs.kit import words
from cogs.kit.screens import Screen, card, choice_rows
from cogs.kit.text import fit, lines, plain

CALL_IS_OFF = Screen("-# This call is over.")


def queue_screen(waiting: Waiting) -> Screen:
    """The channel's card, which is kept true."""
    told = [f"`{place}` {plain(team)}" for place, team in enumerate(prompts.order(waiting), 1)]
    more = prompts.QUEUE._replace(label="More", prominence=Prominence.MAIN)
    return Screen(
        embed=card(lines("### Who has next", fit(told, 3800) or "Nobody yet.")),
        rows=choice_rows([prompts.I_GOT_NEXT, more]),
    )


def call_screen(call: TableCall, roster: Roster) -> Screen:
    matchup = call.matchup

    def called(player: int) -> str:
        user_id = roster[player].user_id  # whose mention would let them into a private thread
        return f"<@{user_id}>" if user_id and not call.private else words.name(roster, player)

    who = ", and ".join(" & ".join(map(called, team)) for team in matchup.from_queue)
    text = f"{who}: you're up."
    if matchup.capped:
        text += f" {words.team(roster, matchup.capped)} had their run."
    elif matchup.teams[0] not in matchup.from_queue:
        text = f"{who}: you're up against {words.team(roster, matchup.teams[0])}."
    choices = prompts.next_game_choices(matchup, roster)
    return Screen(
        text,
        rows=choice_rows(choice._replace(prominence=Prominence.MAIN) for choice in choices),
        pings=[user_id for player in call.newly_called if (user_id := roster[player].user_id)],
    )
