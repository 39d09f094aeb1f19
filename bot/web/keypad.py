"""The scorer's buttons for each table: `main` ones that fill the screen, `plays`, and a `foot`."""

from bot.core.play_words import play_meaning, play_word
from bot.game.plays import Who, effect, legal_plays
from bot.game.scores import say_score, with_bizz_buzz
from bot.game.state import NO_REDEMPTION, UP, Play
from bot.play.boards import Board
from bot.play.logic.choices import common_plays, final_scores
from bot.screen.scenes import Scene, TableNow
from bot.web.buttons import SIDES, button, menu, play_body, seen
from bot.web.people import Json
from bot.web.view import table_key


def with_keypads(view: Json, scene: Scene) -> Json:
    keypads = {table_key(table.channel_id): _keypad(table, scene) for table in scene.tables}
    return view | {"keypads": keypads}


def _keypad(now: TableNow, scene: Scene) -> Json:
    board = now.board
    undo = [button("Undo", "undo", seen(board.table), tone="undo")] if board else []
    if board is None or not board.table.live:
        return _between_games(now, scene) | {"foot": undo}
    table = board.table
    if table.asleep(scene.at):
        return {"main": [button("Carry on", "resume", seen(table), tone="go")]}
    if not table.begun:  # so that Start can be taken back too
        drop = button("Call it off", "drop", seen(table), tone="go")
        undo = [menu("Undo", "Nothing is logged yet. Call this game off?", [drop], tone="undo")]
    if table.state.tracking == "result":
        return {"main": [_won_by(board, side) for side in (0, 1)], "foot": undo}
    rare = [_play(board, what) for what in legal_plays(table.state.rules)]
    foot = [*undo, *_who_is_up(board), menu("More", "What happened?", rare)]
    return (_by_toss(board) if table.state.up else _by_point(board)) | {"foot": foot}


def _by_point(board: Board) -> Json:
    state = board.table.state
    worth = with_bizz_buzz(f"+{effect('point', state.rules).worth}", state.rules)
    columns = [
        [
            button(
                board.roster.name(player),
                "play",
                play_body(board.table, Play("point", player)),
                tone=SIDES[side],
                hint=worth,
            )
            for player in team
            if player in state.owed_tosses or not state.owed_tosses
        ]
        for side, team in enumerate(state.teams)
    ]
    if state.owed_tosses:
        no_luck = button("No luck", "play", play_body(board.table, Play(NO_REDEMPTION)))
        columns = [column or [no_luck] for column in columns]
    others = [what for what in common_plays(state.rules, "points") if what != "point"]
    others += [what for what in legal_plays(state.rules) if what == "said-it"]
    return {"columns": columns, "plays": [_play(board, what, hint=False) for what in others]}


def _by_toss(board: Board) -> Json:
    """A play that needs a defender gets a button for each, so that it takes one tap."""
    state, keys = board.table.state, []
    throwers = state.team_of(state.up) or 0
    for what in common_plays(state.rules, "tosses"):
        outcome, word = effect(what, state.rules), play_word(what, state.rules)
        named = outcome.caught or outcome.drinker is Who.DEFENDER
        keys += [
            button(
                word,
                "play",
                play_body(board.table, Play(what, None, defender)),
                tone=SIDES[throwers] if outcome.points else "",
                hint=board.roster.name(defender) if defender else "",
            )
            for defender in (state.teams[1 - throwers] if named else [None])
        ]
    return {"main": keys}


def _play(board: Board, what: str, *, hint: bool = True) -> Json:
    rules = board.table.state.rules
    meaning = play_meaning(what, rules) if hint else ""
    return button(play_word(what, rules), "play", play_body(board.table, Play(what)), hint=meaning)


def _who_is_up(board: Board) -> list[Json]:
    state = board.table.state
    others = [
        button(
            board.roster.name(player),
            "play",
            play_body(board.table, Play(UP, player)),
            tone=SIDES[state.team_of(player) or 0],
        )
        for player in state.owed_tosses or state.players
        if player != state.up
    ]
    return [menu("Who’s up", "Who has the die?", others)] if state.up and others else []


def _won_by(board: Board, side: int) -> Json:
    table, rules = board.table, board.table.state.rules
    team = board.roster.team_name(table.state.teams[side])

    def scores(*, overtime: bool) -> list[Json]:
        return [
            button(
                say_score(score, rules),
                "result",
                seen(table) | {"score": score[::-1] if side else score},
                tone=SIDES[side],
            )
            for score in final_scores(rules, overtime=overtime)
        ]

    asked, late = f"{team} won. What was the score?", scores(overtime=True)
    choices = [*scores(overtime=False), *([menu("Overtime", asked, late)] if late else [])]
    return menu(team, asked, choices, tone=SIDES[side], hint="won")


def _between_games(now: TableNow, scene: Scene) -> Json:
    roster, matchup, board = scene.roster, now.matchup, now.board
    main, plays = list[Json](), list[Json]()
    if match := now.match:
        body: Json = {"match": match.number, "seeds": match.seeds}
        main.append(button("Start", "match", body, tone="go", hint=" v ".join(match.teams)))
    if matchup:
        for label, teams in [("Start", matchup.teams), ("Winners step off", matchup.instead)]:
            if teams:
                off = teams is matchup.instead
                body = {"game": matchup.after, "blue": teams[0], "red": teams[1], "off": off}
                hint = " v ".join(map(roster.team_name, teams))
                key = button(label, "start", body, tone="" if off else "go", hint=hint)
                (plays if off else main).append(key)
        plays += [
            button(
                "Skip", "skip", {"game": matchup.after, "player": t[0]}, hint=roster.team_name(t)
            )
            for t in matchup.from_queue
        ]
    if not match and scene.league_matches:
        here = {"game": board.table.game.id} if board else {}  # which says what table it is
        due = [
            button(" v ".join(m.teams), "match", here | {"match": m.number, "seeds": m.seeds})
            for m in scene.league_matches
        ]
        (plays if main else main).append(menu("League match", "Which match?", due))
    if board and not board.table.match:
        again = button("Rematch", "rematch", seen(board.table), tone="" if main else "go")
        (plays if main else main).append(again)
    return {"main": main, "plays": plays}
