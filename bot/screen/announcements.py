"""What a page says aloud or makes a moment of. It plays a cue when the cue's key first appears."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.common.wording import verb
from bot.core.play_words import play_word
from bot.core.roster import Roster
from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.game.state import Call, State
from bot.play.boards import Board
from bot.screen.room import Json


class TeamUp(NamedTuple):
    occasion: str
    players: tuple[int, ...]
    where: str | None  # None while there is just one table


def of_call(call: TeamUp, roster: Roster, rules: HouseRules) -> Json:
    where = with_bizz_buzz(call.where.lower(), rules) if call.where else "you’re up"
    said = f"{_names(roster, call.players)}, {where}."
    return {"key": f"call:{call.occasion}:{call.players}", "say": said}


def of_game(board: Board, title: str | None) -> Iterator[Json]:
    table, state, roster, result = board.table, board.table.state, board.roster, board.result
    where = title and with_bizz_buzz(title, state.rules)
    opening = f"{where}: " if where else ""

    def moment(kind: str, key: str, say: str, side: int, heading: str, text: str) -> Json:
        shown = {"kind": kind, "side": side, "title": heading, "text": text, "where": where}
        return {"key": f"{kind}:{key}", "say": say, "moment": shown}

    last = last_logged(state) if table.last_move and table.last_move.action == "play" else None
    if last and last.effect.sunk and last.team is not None:
        cry = f"{play_word(last.play.what, state.rules)}!"
        by = roster.team_name([last.play.player] if last.play.player else last.teams[last.team])
        yield moment("sink", str(table.revision), cry, last.team, cry, by)
    if result:
        side, key = result.winner, f"{table.game.id}:{result.winner}"
        winners = state.teams[side] if result.source == "played" else result.winners
        score = f" {result.score[side]}–{result.score[1 - side]}" if result.score else ""
        won = verb(winners, "win") + with_bizz_buzz(score, state.rules)
        said = f"{opening}{_names(roster, winners)} {won.replace('–', ' to ')}."
        yield moment("win", key, said, side, roster.team_name(winners), won)
    elif any(state.score):
        yield {"key": f"score:{table.game.id}:{state.score}", "say": opening + _standing(board)}


def last_logged(state: State) -> Call | None:
    """A call-out from the chat is only a drink, which a page doesn't show."""
    return next((call for call in reversed(state.calls) if call.play.message_id is None), None)


def _standing(board: Board) -> str:
    """As players call it: the leaders' score first."""
    state = board.table.state
    high, low = (with_bizz_buzz(str(n), state.rules) for n in sorted(state.score, reverse=True))
    leaders = _names(board.roster, state.teams[state.score[1] > state.score[0]])
    said = f"{high} all." if state.score[0] == state.score[1] else f"{high} to {low}, {leaders}."
    if state.owed_tosses:
        return f"{said} Redemption."
    return f"{said} Game point." if state.at_game_point(0) or state.at_game_point(1) else said


def _names(roster: Roster, players: Iterable[int]) -> str:
    return " and ".join(roster[player].name for player in players)
