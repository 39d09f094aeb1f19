"""Whether a play can happen now, and who it must name."""

from typing import Literal

from bot.common.errors import Refusal
from bot.game.plays import Effect, Who, effect, is_toss
from bot.game.scores import check_reachable
from bot.game.state import FINAL_SCORE, NO_REDEMPTION, SET_SCORE, SUBSTITUTE, UP, Play, State


class WhoDidIt(Refusal):
    """A score or a cup depends on someone who wasn't named."""

    def __init__(self, play: Play, role: Literal["player", "defender"], choices: tuple[int, ...]):
        super().__init__(f"That play needs its {role}. Name them and try again.")
        self.play = play
        self.role = role
        self.choices = choices

    def ways(self, play: Play) -> list[Play]:
        """That play, with each of those who could fill the gap."""
        if self.role == "player":
            return [play._replace(player=who) for who in self.choices]
        return [play._replace(defender=who) for who in self.choices]


def complete(state: State, play: Play) -> Play:
    """The play with whoever is implied filled in. Refuses one that can't happen now."""
    if play.message_id is not None:
        return play
    if state.winner is not None:
        raise Refusal("That game is over. Undo reopens it.")
    if play.what in (SET_SCORE, FINAL_SCORE):
        _check_score(state, play)
    elif play.what == SUBSTITUTE:
        _check_substitute(state, play)
    elif play.what == UP:
        _check_up(state, play)
    elif play.what == NO_REDEMPTION:
        if not state.owed_tosses:
            raise Refusal("Nobody is owed a redemption toss now. Check the board.")
    else:
        return _complete_table_play(state, play)
    return play


def completions(state: State, play: Play) -> list[Play]:
    """Every way of naming the people that a play is missing."""
    try:
        return [complete(state, play)]
    except WhoDidIt as gap:
        return [whole for way in gap.ways(gap.play) for whole in completions(state, way)]
    except Refusal:
        return []


def throwing_team(state: State, play: Play) -> int | None:
    if play.player is not None:
        return state.team_of(play.player)
    defending = state.team_of(play.defender)
    return None if defending is None else 1 - defending


def _complete_table_play(state: State, play: Play) -> Play:
    outcome = effect(play.what, state.rules)
    for named in (play.player, play.defender):
        if named is not None and named not in state.players:
            raise Refusal("That player isn't in this game. Pick one who is.")
    if not is_toss(play.what, state.rules):
        if play.player is None:
            raise WhoDidIt(play, "player", state.players)
        return play._replace(defender=None)

    if play.player is None and state.up is not None:
        play = play._replace(player=state.up)
    team = throwing_team(state, play)
    if team is None:
        if state.owed_tosses or _depends_on_team(outcome):
            raise WhoDidIt(play, "player", state.owed_tosses or state.players)
        return play
    throwers, defenders = state.teams[team], state.teams[1 - team]
    if play.defender in throwers:
        raise Refusal(
            "That defender is on the throwing team. Name a defender from the other end, or name "
            "the player who threw."
        )
    if play.what == "fifa" and len(defenders) == 1:
        raise Refusal("A FIFA takes two defenders, one to kick and one to catch. Log it as a miss.")
    if state.owed_tosses:
        throwers = tuple(owed for owed in state.owed_tosses if owed in throwers)
        if not throwers or play.player not in (None, *throwers):
            raise Refusal("This is redemption: only those still owed a last toss may throw.")

    if play.player is None:
        if len(throwers) == 1:
            play = play._replace(player=throwers[0])
        elif outcome.drinker is Who.PLAYER or outcome.sits_out or state.owed_tosses:
            raise WhoDidIt(play, "player", throwers)
    if play.defender is None:
        if len(defenders) == 1 and (outcome.drinker is Who.DEFENDER or outcome.caught):
            play = play._replace(defender=defenders[0])
        # A points board shows no cups, so a score there doesn't wait to hear whose it was.
        elif outcome.drinker is Who.DEFENDER and (state.tracking == "tosses" or not outcome.worth):
            raise WhoDidIt(play, "defender", defenders)
    return play


def _depends_on_team(outcome: Effect) -> bool:
    return bool(
        outcome.worth or outcome.loses or outcome.sits_out or outcome.drinker is not Who.NOBODY
    )


def _check_score(state: State, play: Play) -> None:
    if play.score is None:  # a result that names a winner, and gives no score
        assert play.what == FINAL_SCORE and play.player in state.players
        return
    if play.what == FINAL_SCORE and play.score[0] == play.score[1]:
        raise Refusal("A game can't end in a tie. Enter a score with a winner, or throw it away.")
    check_reachable(play.score, state.rules)


def _check_up(state: State, play: Play) -> None:
    if state.up is None:
        raise Refusal("This game isn't tracked toss by toss, so nobody is up. Log the next play.")
    if play.player not in (state.owed_tosses or state.players):
        raise Refusal("That player has no toss to take now. Check the board.")
    if play.player == state.up:
        raise Refusal("They are up already. Log their toss on the board.")


def _check_substitute(state: State, play: Play) -> None:
    team = state.team_of(play.defender)
    if team is None:
        raise Refusal("The player going off isn't in this game. Pick one who is.")
    if play.player in state.players:
        raise Refusal("The substitute is already playing. Pick someone who isn't.")
    if any(play.player in call.teams[1 - team] for call in state.calls) or any(
        call.play.what == SUBSTITUTE and call.play.defender == play.player and call.team != team
        for call in state.calls
    ):
        raise Refusal("The substitute has played for the other team in this game. Pick another.")
