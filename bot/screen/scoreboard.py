"""What every page shows of a channel: names and scores, and never a Discord id or a drink."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import count

from bot.common.when import NIGHT_GAP
from bot.core.play_words import play_label, rules_title
from bot.core.roster import GUEST_MARK, Roster
from bot.game.result import Result
from bot.game.scores import with_bizz_buzz
from bot.league.logic.ranking import Ranked
from bot.play.boards import Board
from bot.queue.logic import Team, in_order, waiting, without
from bot.screen import announcements
from bot.screen.announcements import TeamUp
from bot.screen.brackets import event_view
from bot.screen.room import Json, Scene, TableNow, table_key
from bot.story.logic.nights import night_table

_NUMBERED = re.compile(r"table\W*([1-9]\d?)\b", re.IGNORECASE)


def scoreboard(scene: Scene, channel_name: Callable[[int], str | None]) -> Json:
    roster, room_id = scene.roster, scene.request.room_id
    names = {channel_id: channel_name(channel_id) or "" for channel_id in scene.channels}
    numbers = _table_numbers(names)
    titles = {channel_id: _title(number, scene) for channel_id, number in numbers.items()}
    tables, cues = list[Json](), list[Json]()
    for table in sorted(scene.tables, key=lambda table: numbers[table.channel_id]):
        name, title = names[table.channel_id], titles[table.channel_id]
        unnamed = table.channel_id == room_id or _number_in(name) == numbers[table.channel_id]
        tables.append({"title": title, "thread": None if unnamed else name} | _table(table, scene))
        if board := _on_show(table):
            cues += announcements.of_game(board, title)
    calls = _calls(scene, titles)
    called = roster.roots(player for call in calls for player in call.players)
    gone = [player for player in waiting(scene.queue) if roster.root(player) in called]
    queue = in_order(without(scene.queue, gone), scene.team_size)
    places, tonight = _places(scene, titles, calls, queue), _tonight(scene)
    here = {*scene.players, *(row["id"] for row in tonight)} - roster.erased()
    playing = [event for event in scene.events if event.drawn and event.bracket.champion is None]
    return {
        "channel": channel_name(room_id),
        "tables": tables,
        "queue": [{"players": people(roster, t), "alone": len(t) < scene.team_size} for t in queue],
        "tonight": tonight,
        "season": _season(scene),
        "people": [one | places.get(one["id"], {}) for one in people(roster, sorted(here))],
        "event": event_view((playing or scene.events)[-1], scene.rules) if scene.events else None,
        "cues": cues + [announcements.of_call(call, roster, scene.rules) for call in calls],
    }


def people(roster: Roster, players: Iterable[int]) -> list[Json]:
    return [
        {"id": roster.root(p), "name": roster.name(p), "guest": roster[p].guest} for p in players
    ]


def without_needless_marks(as_json: str, scene: Scene) -> str:
    """“Eve (guest)” would tell a visitor of a member called Eve, who may be out of their sight."""
    names = [scene.roster.name(player) for player in scene.request.in_sight or ()]
    taken = {name.casefold() for name in names}
    for name in names:
        if (plain := name.removesuffix(GUEST_MARK)).casefold() not in taken:
            as_json = as_json.replace(json.dumps(name)[1:-1], json.dumps(plain)[1:-1])
    return as_json


def _tonight(scene: Scene) -> list[Json]:
    """Back to the last long gap."""
    results: list[Result] = []
    for result in reversed(scene.league.results):
        if (results[0].ended if results else scene.request.at) - result.ended >= NIGHT_GAP:
            break
        if result.game_id in scene.games:
            results.insert(0, result)
    nights = night_table(scene.league, (r for r in results if r.source != "forfeited"))
    return [_record(scene.roster, player, n.wins, n.losses) for player, n in nights.items()]


def _season(scene: Scene) -> list[Json]:
    """The ranks are the server's, for those who have placed."""
    standings, shown = scene.league.seasons[-1], scene.played - scene.roster.erased()
    ranked = Ranked("rating", standings, {})
    return [
        _record(scene.roster, player, totals.wins, totals.losses) | {"rank": row.place}
        for row in ranked.rows(0, ranked.size)
        if (player := row.players[0]) in shown
        for totals in [standings.lines[player]]
    ]


def _record(roster: Roster, player: int, wins: int, losses: int) -> Json:
    return {"id": player, "name": roster.name(player), "wins": wins, "losses": losses}


def _calls(scene: Scene, titles: dict[int, str | None]) -> list[TeamUp]:
    calls = [
        TeamUp(f"game {table.matchup.after}", team, titles[table.channel_id])
        for table in scene.tables
        if table.matchup
        for team in table.matchup.from_queue
    ]
    return calls + [
        TeamUp(f"match {match.number}", team, _title(call.table, scene))
        for event in scene.events
        if event.drawn
        for match in event.at_tables()
        if not match.live_game and (call := event.call_of(match))
        for team in event.players(match)
    ]


def _places(
    scene: Scene, titles: dict[int, str | None], calls: list[TeamUp], queue: list[Team]
) -> dict[int, Json]:
    """What each player's own phone tells them. A later line here overrides an earlier one."""
    places, in_line = dict[int, Json](), scene.roster.roots(waiting(scene.queue))

    def tell(players: Iterable[int], text: str, where: str | None = None, **flags: bool) -> None:
        at = f" at {where.lower()}" if where else ""
        for player in scene.roster.roots(players):
            places[player] = {"place": text.format(at), "waiting": player in in_line} | flags

    for event in scene.events:
        if event.drawn:
            tell(event.waiting_players, "You’re in the tournament. This page says when you’re up.")
    for ahead, team in enumerate(queue):
        if len(team) < scene.team_size:
            tell(team, "You’re waiting for a partner.", alone=True)
        elif ahead:
            tell(team, f"{ahead} {'teams' if ahead > 1 else 'team'} ahead of you.")
        else:
            tell(team, "You have next.")
    for table in scene.tables:
        tell(table.holders, "You stay on{}.", titles[table.channel_id])
    for call in calls:
        tell(call.players, "You’re up{}!", call.where, called=True)
    for table in scene.tables:
        if table.board and table.live and not table.board.table.asleep(scene.request.at):
            tell(table.board.table.state.players, "You’re playing{}.", titles[table.channel_id])
    return places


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


def _on_show(table: TableNow) -> Board | None:
    counts = table.board and table.board.table.game.status in ("live", "finished")
    return table.board if counts else None


def _table(table: TableNow, scene: Scene) -> Json:
    next_teams: list[Json] = [{"players": people(scene.roster, team)} for team in table.next_teams]
    if table.match and next_teams:
        event, match = table.match
        for team, seed in zip(next_teams, match.teams, strict=True):
            team["name"] = None if seed is None else event.tournament.entrants[seed].name
    view: Json = {"key": table_key(table.channel_id), "phase": "free", "next": next_teams or None}
    if board := _on_show(table):
        view |= _game(board, scene)
    if table.match and view["phase"] != "over":
        fixture = table.match[1].fixture
        name = fixture.name if fixture.is_final else f"Match {table.match[1].number}"
        view |= {"rules": name, "final": fixture.is_final}
    return view


def _game(board: Board, scene: Scene) -> Json:
    table, state, result = board.table, board.table.state, board.result
    teams = result.teams if result and result.source != "played" else state.teams
    score = result.score if result else None if state.tracking == "result" else state.score
    paused = table.asleep(scene.request.at) and state.tracking != "result"
    return {
        "phase": "over" if not table.live else "paused" if paused else "live",
        "rules": table.part_of.short_title if table.part_of else rules_title(state.rules),
        "up": state.up and board.roster.root(state.up),
        "last": _last_play(board),
        "teams": [
            {
                "name": table.part_of and table.part_of.team_names[side],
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
    call = announcements.last_logged(state)
    if call is None or (board.result and board.result.source != "played"):
        return None
    points = with_bizz_buzz(f"+{call.effect.worth}", state.rules) if call.effect.worth else None
    return {"text": play_label(call.play, board.roster, state.rules), "points": points}
