"""The private menus behind a board's buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.plays import Who, effect, is_defenders_play, is_toss, legal_plays
from bot.game.rules import HouseRules
from bot.game.scores import say_score
from bot.game.state import STEPS, SUBSTITUTE, UP, Play, Tracking
from bot.play.boards import Board
from bot.play.logic.choices import common_plays, rare_plays
from bot.play.scoring import PickOne
from cogs.kit import words
from cogs.kit.screens import (
    BLUE,
    GREY,
    MAX_OPTIONS,
    RED,
    Control,
    Screen,
    button,
    in_rows,
    option,
    pager,
    select,
)
from cogs.kit.text import page_of, plain, short
from cogs.play.views.board_buttons import TEAM_STYLES, play_id, seen_id


class Mode(NamedTuple):
    label: str
    meaning: str


TRACKING: dict[Tracking, Mode] = {
    "result": Mode("Result only", "Just the final score is logged."),
    "points": Mode("Each point", "Each score is logged as it happens."),
    "tosses": Mode("Every toss", "Every toss is logged, with cups and turns."),
}


def tracking_buttons(current: Tracking, route: str, id_: int) -> list[Control]:
    return [
        button(mode.label, action_id(route, id_, tracking), BLUE if tracking == current else GREY)
        for tracking, mode in TRACKING.items()
    ]


def fix_id(table: Table, target: int, play: Play | None) -> str:
    return seen_id("fix", table, target, *(play[:3] if play else (None, None, None)))


def more(board: Board) -> Screen:
    table, rules, tracking = board.table, board.table.state.rules, board.table.state.tracking
    plays = rare_plays(rules, tracking) + common_plays(rules, tracking)
    menus = _play_menus("Log a play…", plays, rules, lambda n: seen_id("pick-play", table, n))
    actions = [
        button("Set score", action_id("ask-score", table.game.id)),
        button("Fix a play", action_id("fix-menu", table.game.id)),
        button("End game", action_id("end-menu", table.game.id)),
        button("Rules", action_id("rules-menu", table.game.id)),
    ]
    if table.plays_logged:
        return Screen("What happened?", rows=[*menus, actions])
    modes = tracking_buttons(tracking, "track", table.game.id)
    return Screen("How much do you want to log?", rows=[modes, *menus, actions])


def who(gap: PickOne, roster: Roster) -> Screen:
    table, plays = gap.table, gap.plays
    what, state = plays[0].what, table.state
    by_defender = len({play.defender for play in plays}) > 1
    # A play that is named for what a defender did asks for them first.
    defender_first = by_defender and is_defenders_play(what, state.rules)
    by_cup = by_defender and effect(what, state.rules).drinker is Who.DEFENDER
    by_player = len({play.player for play in plays}) > 1 or not (defender_first or by_cup)

    def choice(play: Play) -> Control:
        people = [play.player] * by_player + [play.defender] * (defender_first or by_cup)
        people = people[::-1] if defender_first else people
        side = state.team_of(people[0])
        return button(
            (" off " if defender_first else " → ").join(short(roster.name(p)) for p in people if p),
            play_id(table, play, sure=True)
            if gap.target is None
            else fix_id(table, gap.target, play),
            GREY if side is None else TEAM_STYLES[side],
        )

    if defender_first:
        question = "Who kicked it" if what == "fifa" else "Which defender"
        question += ", off whose toss" * by_player
        plays = sorted(plays, key=lambda play: state.players.index(play.defender))
    elif by_cup:
        question = "Who threw, and whose cup" if by_player else "Whose cup"
    elif is_defenders_play(what, state.rules):
        question = "Whose toss was it"
    else:
        question = "Who threw" if is_toss(what, state.rules) else "Who was it"
    text = f"**{plain(words.play_word(what, state.rules))}.** {question}?"
    return Screen(text, rows=in_rows([choice(play) for play in plays], 2))


def who_is_up(board: Board) -> Screen:
    table, state = board.table, board.table.state
    rows = [
        [
            button(
                short(board.roster.name(player)),
                play_id(table, Play(UP, player), sure=True),
                TEAM_STYLES[side],
                disabled=player == state.up,
            )
            for player in players
            if player in state.owed_tosses or not state.owed_tosses
        ]
        for side, players in enumerate(state.teams)
    ]
    return Screen("Who has the next toss?", rows=rows)


def fix_which(board: Board, page: int = 0) -> Screen:
    rules = board.table.state.rules
    options = [
        option(
            words.play_label(call.play, board.roster, rules),
            at,
            f"Made it {say_score(call.score, rules)}",
        )
        for at, entry, call in reversed(board.table.story())
        if not entry.from_chat
    ]
    if not options:
        raise Refusal("No play has been logged yet, so there is nothing to fix.")
    shown, page, pages = page_of(options, page, MAX_OPTIONS)
    game_id, where = board.table.game.id, f" (page {page + 1} of {pages})" if pages > 1 else ""
    menu = select("Newest first…", action_id("fix-menu", game_id), shown)
    return Screen(
        f"Which play is wrong?{where}", rows=[[menu], pager(page, pages, "fix-page", game_id)]
    )


def fix_one(board: Board, target: int) -> Screen:
    table, roster, rules = board.table, board.roster, board.table.state.rules
    call = next((call for at, _, call in table.story() if at == target), None)
    if call is None:
        raise Refusal("That play is no longer in the game. Open Fix a play again.")
    play = call.play
    rows: list[list[Control]] = []
    if play.what not in (SUBSTITUTE, UP):
        # The pick replaces the menu's number, which keeps its id apart from that of Remove it.
        rows += _play_menus(
            "It was really…",
            legal_plays(rules),
            rules,
            lambda n: seen_id("fix", table, target, n, play.player, None),
        )
    if play.what not in STEPS:
        # A thrower from the other end can't have had the same defender.
        throwers = [
            (
                player,
                play._replace(player=player, defender=play.defender if side == call.team else None),
            )
            for side in (0, 1)
            for player in call.teams[side]
            if player != play.player
        ]
        rows.append(
            [
                button(f"By {short(roster.name(p))}", fix_id(table, target, new))
                for p, new in throwers
            ]
        )
    if play.what not in STEPS and play.defender and call.team is not None:
        rows.append(
            [
                button(
                    f"Defender was {short(roster.name(p))}",
                    fix_id(table, target, play._replace(defender=p)),
                )
                for p in call.teams[1 - call.team]
                if p != play.defender
            ]
        )
    rows.append([button("Remove it", fix_id(table, target, None), RED)])
    return Screen(f"Fix **{plain(words.play_label(play, roster, rules))}**", rows=rows)


def _play_menus(
    prompt: str, plays: Sequence[str], rules: HouseRules, id_of: Callable[[int], str]
) -> list[list[Control]]:
    """A table with many plays of its own needs a second menu."""
    options = [words.play_option(what, rules) for what in plays]
    return [
        [select("…or one of these" if n else prompt, id_of(n), options[start:][:MAX_OPTIONS])]
        for n, start in enumerate(range(0, len(options), MAX_OPTIONS))
    ]
