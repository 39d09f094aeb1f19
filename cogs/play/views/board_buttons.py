"""The buttons under a board."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from discord import ButtonStyle

from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.plays import Who, effect, legal_plays
from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.game.state import NO_REDEMPTION, Play, State
from bot.play.boards import Board
from bot.play.logic.choices import common_plays
from bot.queue.prompts import QUEUE
from cogs.kit import words
from cogs.kit.screens import BLUE, GREEN, GREY, RED, Control, button, in_rows
from cogs.kit.text import short
from cogs.league.views.ratings import why_buttons

Rows = list[Sequence[Control]]

_MOST_ROWS, _MOST_IN_A_ROW = 5, 5  # Discord's limits
_FITS_A_PHONE = 3  # a fourth that has a name on it wraps
_TOSS_ROWS = (("point", "catch"), ("sink", "miss"), ("plink", "dead"))

TEAM_STYLES = (BLUE, RED)


def play_id(table: Table, play: Play, *, sure: bool = False) -> str:
    return action_id(
        "play", table.game.id, table.revision, play.what, play.player, play.defender, sure
    )


def seen_id(route: str, table: Table, *arguments: int | str | None) -> str:
    return action_id(route, table.game.id, table.revision, *arguments)


def short_team(roster: Roster, players: Sequence[int]) -> str:
    return " & ".join(short(roster.name(player)) for player in players)


class _Key(NamedTuple):
    """A play's button, as far as the rules alone decide it."""

    label: str
    points: int
    defense_points: int
    per_defender: bool


@lru_cache(maxsize=256)
def _keys(rules: HouseRules) -> dict[str, _Key]:
    return {
        what: _Key(
            words.button_word(what, rules),
            outcome.points,
            outcome.defense_points,
            outcome.caught or outcome.drinker is Who.DEFENDER,
        )
        for what in legal_plays(rules)
        for outcome in [effect(what, rules)]
    }


def live_rows(board: Board) -> Rows:
    """The plays first. What doesn't fit is under More."""
    table, game_id = board.table, board.table.game.id
    keys, play = _keys(table.state.rules), _play_button(table)
    bizz = [play(keys["said-it"].label, "said-it", GREY)] if "said-it" in keys else []
    match table.state.tracking:
        case "points":
            rows = _point_rows(board, play, bizz)
        case "tosses":
            rows = _toss_rows(
                board, play, [*bizz, button("Who's up", action_id("ask-up", game_id))]
            )
        case "result":
            rows = [*_winner_rows(board), bizz]
    controls = [button("Undo", seen_id("undo", table)), button("More", action_id("more", game_id))]
    rules, queue = button("Rules", action_id("rules-menu", game_id)), _queue_buttons(board)
    if len(rows) + 2 <= _MOST_ROWS:
        return [*rows, [*controls, rules], queue]
    # On a full board, Leave queue is under Queue, and Rules under More once they are set.
    return [*rows, [*controls, *([] if table.begun else [rules]), *queue[:2]]]


def result_rows(board: Board) -> Rows:
    table = board.table
    # The green button is on the next game's own card, or its board has taken over.
    style = GREY if board.queue or board.moved_on else GREEN
    again = button("Rematch", action_id("rematch", table.game.id), style)
    if table.match:
        again = button("Bracket", action_id("bracket", table.match.tournament_id), GREEN)
    queue = [] if board.moved_on else _queue_buttons(board)
    return [
        [again, button("Undo", seen_id("undo", table)), *why_buttons(board.report)],
        queue,
    ]


def _play_button(table: Table) -> Callable[..., Control]:
    """As `play_id`, with what a board's buttons share worked out once."""
    seen = seen_id("play", table)

    def play(
        label: str, what: str, style: ButtonStyle, player: int | str = "", defender: int | str = ""
    ) -> Control:
        return button(label, f"{seen}:{what}:{player}:{defender}:0", style)

    return play


def _common(state: State) -> list[str]:
    plays = common_plays(state.rules, state.tracking)
    has_a_pair = len(state.players) > len(state.teams)
    return [what for what in plays if has_a_pair or what != "fifa"]  # a FIFA takes two


def _winner_rows(board: Board) -> Rows:
    return [
        [
            button(
                f"{short_team(board.roster, players)} won",
                action_id("won", board.table.game.id, side),
                TEAM_STYLES[side],
            )
        ]
        for side, players in enumerate(board.table.state.teams)
    ]


def _point_rows(board: Board, play: Callable[..., Control], last: list[Control]) -> Rows:
    state = board.table.state
    keys = _keys(state.rules)
    point = keys["point"]
    worth = with_bizz_buzz(f"+{point.points}", state.rules) if point.points else point.label
    blue, red = (
        [
            play(f"{short(board.roster.name(player))} {worth}", "point", TEAM_STYLES[side], player)
            for player in players
            if player in state.owed_tosses or not state.owed_tosses
        ]
        for side, players in enumerate(state.teams)
    )
    plays = [
        play(key.label, what, GREEN if key.points or key.defense_points else GREY)
        for what in _common(state)
        if what != "point"
        for key in [keys[what]]
    ]
    teams: Rows = [blue, red]
    if state.owed_tosses:
        teams = [[*blue, *red, play("No luck", NO_REDEMPTION, GREY)]]
    elif len(plays) + len(last) > 2 * _MOST_IN_A_ROW:
        teams = [blue + red]
    room = (_MOST_ROWS - 1 - len(teams)) * _MOST_IN_A_ROW - len(last)
    return [*teams, *in_rows(plays[:room] + last, _MOST_IN_A_ROW)]


def _toss_rows(board: Board, play: Callable[..., Control], last: list[Control]) -> Rows:
    state = board.table.state
    keys, throwers = _keys(state.rules), state.team_of(state.up) or 0
    defenders = [(player, short(board.roster.name(player))) for player in state.teams[1 - throwers]]

    def one_button(what: str) -> Control:
        key = keys[what]
        scorers = throwers if key.points else 1 - throwers
        return play(
            key.label, what, TEAM_STYLES[scorers] if key.points or key.defense_points else GREY
        )

    def buttons(what: str) -> list[Control]:
        key = keys[what]
        if not key.per_defender:
            return [one_button(what)]
        style = TEAM_STYLES[throwers] if key.points else GREY
        return [play(f"{key.label} {who}", what, style, defender=id_) for id_, who in defenders]

    def room(rows: list[list[Control]]) -> int:
        return (len(rows) + 1) * _MOST_IN_A_ROW - sum(map(len, rows)) - len(last)

    others = [one_button(what) for what in _common(state) if what not in sum(_TOSS_ROWS, ())]
    rows = [buttons(first) + buttons(second) for first, second in _TOSS_ROWS]
    if len(others) > room(rows):  # so the bot asks which defender instead
        rows = [[one_button(what) for what in row] for row in _TOSS_ROWS]
    return _fitted_in([*rows, []], others[: room(rows)] + last)


def _fitted_in(rows: list[list[Control]], others: list[Control]) -> Rows:
    """Fills every row to a phone's width, and only then widens them, from the bottom up."""
    for control in others:
        narrow = [row for row in rows if len(row) < _FITS_A_PHONE]
        wide = [row for row in reversed(rows) if len(row) < _MOST_IN_A_ROW]
        (narrow or wide)[0].append(control)
    return [*rows]


def _queue_buttons(board: Board) -> list[Control]:
    if board.table.match:
        return []
    return [button(QUEUE.label, QUEUE.does)]
