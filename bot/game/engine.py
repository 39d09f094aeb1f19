"""Plays in, position out."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from bot.common.errors import Refusal
from bot.game.cups import losers_finish, pour
from bot.game.legality import complete, throwing_team
from bot.game.plays import Effect, Turn, effect, is_toss
from bot.game.rules import HouseRules
from bot.game.scores import best_toss
from bot.game.state import (
    FINAL_SCORE,
    MAX_TEAM,
    STEPS,
    SUBSTITUTE,
    UP,
    Call,
    Play,
    Score,
    State,
    Teams,
    Tracking,
    added,
)
from bot.game.turns import put_up, serve_skips, start_redemption, take_turn

_NO_EFFECT = Effect(turn=Turn.STAYS)


def check_teams(teams: Teams) -> None:
    if not all(1 <= len(team) <= MAX_TEAM for team in teams):
        raise Refusal("A team is one or two players. Check both teams and try again.")
    if len({*teams[0], *teams[1]}) < len(teams[0]) + len(teams[1]):
        raise Refusal("A player is named twice. Give each player one seat.")


def replay(
    rules: HouseRules,
    tracking: Tracking,
    teams: Teams,
    plays: Iterable[Play] = (),
    *,
    checked: bool = False,
) -> State:
    """The position after these plays. A fix can end a game early; what follows is left out.

    Stored plays were `checked` when logged, so a stricter engine never locks a game away.
    """
    cups = dict.fromkeys(teams[0] + teams[1], rules.cup_drinks)
    state = State(rules, tracking, teams, cups=cups)
    for play in plays:
        if state.winner is not None:
            break
        state = _advance(state, play) if checked else apply(state, play)
    return state


def apply(state: State, play: Play) -> State:
    return _advance(state, complete(state, play))


def _advance(before: State, play: Play) -> State:
    state = copy(before)
    call = _take_step(state, play) if play.what in STEPS else _make_play(state, play)
    if call.effect.loses and call.team is not None:
        _end(state, 1 - call.team)
    else:
        _check_for_win(state, before, play)

    if play.what not in STEPS:
        call = call._replace(drinks=pour(state, call))
    state.high_score = _high_score(state, play)
    state.calls += (call,)
    if state.winner is not None:
        state.last_drinks = losers_finish(state, 1 - state.winner)
    return state


def _take_step(state: State, play: Play) -> Call:
    if play.what == SUBSTITUTE:
        _substitute(state, play)
    elif play.what == UP:
        assert play.player is not None
        put_up(state, play.player)
    else:
        state.score = play.score or state.score
        state.owed_tosses = ()
    return Call(play, _NO_EFFECT, state.team_of(play.player), (), state.score, state.teams)


def _make_play(state: State, play: Play) -> Call:
    team, outcome = throwing_team(state, play), effect(play.what, state.rules)
    cannot_win, knocked_down = False, 0
    if team is not None and outcome.worth:
        scorers = team if outcome.points else 1 - team
        score = _scored(state, scorers, outcome.worth, redeeming=bool(state.owed_tosses))
        cannot_win = not outcome.can_win and state.rules.winner_at(score) == scorers
        if cannot_win:
            outcome = replace(outcome, points=0, defense_points=0)
        else:
            knocked_down = state.score[1 - scorers] - score[1 - scorers]
            state.score = score
    _pass_turn(state, play, outcome, team)
    return Call(play, outcome, team, (), state.score, state.teams, cannot_win, knocked_down)


def _scored(state: State, team: int, points: int, *, redeeming: bool) -> Score:
    score = state.score
    knocks_down = redeeming and state.rules.redemption == "knock-down"
    while knocks_down and points and state.rules.winner_at(score) == 1 - team:
        score, points = added(score, 1 - team, -1), points - 1
    return added(score, team, points)


def _high_score(state: State, play: Play) -> Score:
    if play.score:
        return play.score
    return max(state.high_score[0], state.score[0]), max(state.high_score[1], state.score[1])


def _pass_turn(state: State, play: Play, outcome: Effect, team: int | None) -> None:
    toss = is_toss(play.what, state.rules)
    if toss and outcome.turn is Turn.PASSES and state.tracking != "tosses":
        state.sitting_out = None  # any later toss means that the missed defense has gone by
    if outcome.sits_out:
        state.sitting_out = play.player
    defense_over = team != state.team_of(state.sitting_out)
    take_turn(state, outcome.turn, team, play.player, toss)
    # In pairs a defense lasts for both partners' tosses.
    turn_over = state.rules.order == "alternate" or state.team_up != team
    if toss and outcome.turn is Turn.PASSES and defense_over and turn_over:
        state.sitting_out = None


def _substitute(state: State, play: Play) -> None:
    coming, going = play.player, play.defender
    assert coming is not None

    def swapped(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(coming if player == going else player for player in players)

    state.teams = (swapped(state.teams[0]), swapped(state.teams[1]))
    state.owed_tosses = swapped(state.owed_tosses)
    state.cups = {coming: state.rules.cup_drinks, **state.cups}
    if state.sitting_out == going:
        state.sitting_out = coming


def _check_for_win(state: State, before: State, play: Play) -> None:
    leader = int(state.score[1] > state.score[0])
    if play.what == FINAL_SCORE:
        _end(state, leader if play.score else state.team_of(play.player) or 0)
    elif state.owed_tosses:
        return
    elif not state.rules.is_won(state.score):
        serve_skips(state)
    elif _could_redeem(state, 1 - leader) and not _had_redemption(before, 1 - leader):
        start_redemption(state, 1 - leader)
    else:
        _end(state, leader)


def _could_redeem(state: State, team: int) -> bool:
    """Whether the rules give last tosses, and the best of them would save the game."""
    rules = state.rules
    if rules.redemption == "off" or 0 < rules.redemption_limit <= state.redemptions[team]:
        return False
    at_best = _scored(state, team, best_toss(rules) * len(state.teams[team]), redeeming=True)
    return rules.hopeless_redemption or rules.winner_at(at_best) != 1 - team


def _had_redemption(before: State, team: int) -> bool:
    return bool(before.owed_tosses) and before.team_of(before.owed_tosses[0]) == team


def _end(state: State, winner: int) -> None:
    state.winner = winner
    state.owed_tosses = ()
    state.sitting_out = None
