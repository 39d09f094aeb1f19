"""What a page says aloud or makes a moment of. It plays a cue when the cue's key first appears."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.core.play_words import play_word
from bot.core.roster import Roster
from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.game.state import Call, State
from bot.play.boards import Board
from bot.web.layout import Json


class Summons(NamedTuple):
    """A team is up."""

    occasion: str
    players: tuple[int, ...]
    where: str | None  # None while there is just one table


def of_call(call: Summons, roster: Roster, rules: HouseRules) -> Json:
    where = with_bizz_buzz(call.where.lower(), rules) if call.where else "you’re up"
    said = f"{_names(roster, call.players)}, {where}."
    return {"key": f"call:{call.occasion}:{call.players}", "say": said}


def of_game(board: Board, title: str | None) -> Iterator[Json]:
    table, state, roster, result = board.table, board.table.state, board.roster, board.result
    where = title and with_bizz_buzz(title, state.rules)
    opening = f"{where}: " if where else ""
    move = table.last_move
    last = last_logged(state) if move and move.action == "play" else None
    if last and last.effect.sunk and last.team is not None:
        word = play_word(last.play.what, state.rules)
        by = [last.play.player] if last.play.player else last.teams[last.team]
        moment = {"title": f"{word}!", "text": roster.team_name(by), "side": last.team}
        yield {
            "key": f"sink:{table.revision}",
            "say": f"{word}!",
            "moment": moment | {"kind": "sink", "where": where},
        }
    if result:
        winners = state.teams[result.winner] if result.source == "played" else result.winners
        verb = "win" if len(winners) > 1 else "wins"
        score = (
            [result.score[s] for s in (result.winner, 1 - result.winner)] if result.score else []
        )
        moment = {
            "title": roster.team_name(winners),
            "text": f"{verb} {_score(score, '–', state.rules)}".strip(),
            "side": result.winner,
        }
        said = f"{_names(roster, winners)} {verb} {_score(score, ' to ', state.rules)}"
        yield {
            "key": f"win:{table.game.id}:{result.winner}",
            "say": f"{opening}{said.strip()}.",
            "moment": moment | {"kind": "win", "where": where},
        }
    elif any(state.score):
        yield {"key": f"score:{table.game.id}:{state.score}", "say": opening + _standing(board)}


def last_logged(state: State) -> Call | None:
    """A call-out from the chat is only a drink, which a page doesn't show."""
    return next((call for call in reversed(state.calls) if call.play.message_id is None), None)


def _standing(board: Board) -> str:
    """As players call it: the leaders' score first."""
    state = board.table.state
    if state.score[0] == state.score[1]:
        said = with_bizz_buzz(f"{state.score[0]} all.", state.rules)
    else:
        leaders = _names(board.roster, state.teams[state.score[1] > state.score[0]])
        said = f"{_score(sorted(state.score, reverse=True), ' to ', state.rules)}, {leaders}."
    if state.owed_tosses:
        return f"{said} Redemption."
    return f"{said} Game point." if state.at_game_point(0) or state.at_game_point(1) else said


def _score(score: list[int], between: str, rules: HouseRules) -> str:
    return with_bizz_buzz(between.join(map(str, score)), rules)


def _names(roster: Roster, players: Iterable[int]) -> str:
    return " and ".join(roster[player].name for player in players)
