"""The private steps that end a game or set its score."""

import discord

from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.scores import say_score, with_bizz_buzz
from bot.game.state import Score
from bot.play.boards import Board
from bot.play.logic.choices import final_scores
from cogs.kit import words
from cogs.kit.screens import GREEN, RED, Control, Screen, button, form, in_rows
from cogs.kit.text import clip, lines
from cogs.play.views.board_buttons import TEAM_STYLES, seen_id

_MOST_SCORES = 23  # with Overtime and Other score, a message holds no more


def losers_score(board: Board, winner: int, overtime: bool) -> Screen:
    game_id, state = board.table.game.id, board.table.state
    winners, losers = (words.team(board.roster, state.teams[side]) for side in (winner, 1 - winner))

    def choice(score: Score) -> Control:
        label = f"{score[0]}–{score[1]}" if overtime else str(score[1])
        return button(
            with_bizz_buzz(label, state.rules),
            action_id("won-by", game_id, winner, *score),
            TEAM_STYLES[1 - winner],
        )

    scores = [choice(s) for s in final_scores(state.rules, overtime=overtime)[-_MOST_SCORES:]]
    others = [button("Other score", action_id("won-ask", game_id, winner))]
    if not overtime and final_scores(state.rules, overtime=True):
        others.insert(0, button("Overtime", action_id("won", game_id, winner, True)))
    rows = [*in_rows(scores, 4), others] if len(scores) <= 16 else in_rows(scores + others, 5)
    question = "What was the score?" if overtime else f"What did {losers} score?"
    return Screen(f"**{winners}** won. {question}", rows=rows)


def choices(
    reason: str,
    table: Table,
    roster: Roster,
    waiting: int | None = None,
    why_no_thread: str | None = None,
) -> Screen:
    """The choices of /game end. `waiting` is the key of a start that the game is in the way of."""
    state = table.state
    teams = " v ".join(words.team(roster, side) for side in state.teams)
    rows = [
        [
            button("Enter final score", action_id("ask-final", table.game.id, waiting), GREEN),
            button("Keep playing", action_id("resume", table.game.id)),
            button("Throw away", seen_id("abandon", table, waiting), RED),
        ],
        [button("Second table in a new thread", action_id("second-table", waiting))]
        if waiting and not why_no_thread
        else [],
    ]
    note = why_no_thread and f"-# A second table needs a thread. {why_no_thread}"
    score = say_score(state.score, state.rules)
    return Screen(lines(reason, f"{teams}: **{score}**", note), rows=rows)


def score_form(title: str, custom_id: str, board: Board) -> discord.ui.Modal:
    first, second = (clip(board.roster.team_name(side), 20) for side in board.table.state.teams)
    return form(title, custom_id, f"{first} – {second}", "In that order, like 6-4", limit=20)
