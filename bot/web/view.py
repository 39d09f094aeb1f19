"""What any page may know of a channel: names and scores, and never a Discord id or a drink."""

import hashlib
import re
from collections.abc import Callable
from itertools import count

from bot.core.play_words import play_label, rules_title
from bot.game.scores import with_bizz_buzz
from bot.game.state import Score
from bot.play.boards import Board
from bot.queue import logic as line
from bot.screen.scenes import Scene, TableNow
from bot.web import cues
from bot.web.brackets import event_view
from bot.web.cues import Call
from bot.web.people import Json, people, person

_NUMBERED = re.compile(r"table\W*([1-9]\d?)\b", re.IGNORECASE)


def room_view(scene: Scene, room_id: int, channel_name: Callable[[int], str | None]) -> Json:
    roster = scene.roster
    names = {channel_id: channel_name(channel_id) or "" for channel_id in scene.channels}
    numbers = _table_numbers(names)
    tables, heard, calls = list[Json](), list[Json](), list[Call]()
    for table in sorted(scene.tables, key=lambda table: numbers[table.channel_id]):
        name, number = names[table.channel_id], numbers[table.channel_id]
        title = _title(number, scene)
        own_name = None if table.channel_id == room_id or _number_in(name) == number else name
        tables.append({"title": title, "thread": own_name} | _table(table, scene))
        if table.board:
            heard += cues.of_game(table.board, title)
        if matchup := table.matchup:
            calls += [Call(f"game {matchup.after}", team, title) for team in matchup.from_queue]
    waiting = line.in_order(line.without(scene.queue, [p for c in calls for p in c.players]), 2)
    for match in scene.event.at_tables if scene.event else ():
        if match.table and not match.playing:
            where = _title(match.table, scene)
            calls += [Call(f"match {match.number}", team, where) for team in match.players]
    return {
        "channel": channel_name(room_id),
        "tables": tables,
        "queue": [people(roster, team) for team in waiting],
        "standings": [
            person(roster, night.player)
            | {"wins": night.record.wins, "losses": night.record.losses}
            for night in scene.standings
        ],
        "calls": [
            {
                "players": roster.roots(call.players),
                "where": call.where,
                "queued": call.players[0] in line.waiting(scene.queue),
            }
            for call in calls
        ],
        "entrants": people(roster, scene.entrants),
        "event": scene.event and event_view(scene.event, scene.rules),
        "cues": heard + [cues.of_call(call, roster, scene.rules) for call in calls],
    }


def table_key(channel_id: int) -> str:
    """Tells tables apart without giving away their channels' ids."""
    return hashlib.sha256(str(channel_id).encode()).hexdigest()[:6]


def _title(number: int, scene: Scene) -> str | None:
    """A table that is the only one needs no name."""
    return f"Table {number}" if len(scene.tables) > 1 or number > 1 else None


def _table_numbers(names: dict[int, str]) -> dict[int, int]:
    """The newest thread called "Table 3" is table 3. The others take the free numbers in order."""
    named = {_number_in(name): channel_id for channel_id, name in names.items()}
    own = {channel_id: number for number, channel_id in named.items()}
    free = (number for number in count(1) if number not in named)
    return {channel_id: own.get(channel_id) or next(free) for channel_id in names}


def _number_in(name: str) -> int | None:
    return int(match[1]) if (match := _NUMBERED.match(name)) else None


def _table(table: TableNow, scene: Scene) -> Json:
    next_teams = [people(scene.roster, team) for team in table.next_teams]
    view: Json = {"key": table_key(table.channel_id), "phase": "free", "next": next_teams or None}
    if table.match:
        view["rules"] = f"Match {table.match.number}"
    if table.board:
        view |= _game(table.board)
        if table.board.table.live and table.board.table.asleep(scene.at):
            view["phase"] = "paused"
    return view


def _game(board: Board) -> Json:
    table, state, result = board.table, board.table.state, board.result
    teams = result.teams if result and result.source != "played" else state.teams
    score: Score | None = None if state.tracking == "result" else state.score
    if result:
        score = result.score
    return {
        "phase": "live" if table.live else "over",
        "rules": f"Match {table.match.number}" if table.match else rules_title(state.rules),
        "up": state.up,
        "last": _last_play(board),
        "teams": [
            {
                "players": people(board.roster, teams[side]),
                "score": with_bizz_buzz(str(score[side]), state.rules) if score else None,
                "note": _note(board, side),
                "won": result is not None and result.winner == side,
            }
            for side in (0, 1)
        ],
    }


def _note(board: Board, side: int) -> str | None:
    state = board.table.state
    if board.result:
        return "Winners" if board.result.winner == side else None
    if set(state.owed_tosses) & set(state.teams[side]):
        return "Redemption"
    return "Game point" if state.at_game_point(side) else None


def _last_play(board: Board) -> Json | None:
    state = board.table.state
    call = cues.last_logged(state)
    if call is None or (board.result and board.result.source != "played"):
        return None
    return {
        "text": play_label(call.play, board.roster, state.rules),
        "points": with_bizz_buzz(f"+{call.effect.worth}", state.rules)
        if call.effect.worth
        else None,
    }
