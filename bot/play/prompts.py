"""What a player can do on a board, in each of its states."""

from bot.core.play_words import key_word, names_on_keys
from bot.core.prompts import TEAM_TONES, Choice, Form, Prominence, Prompt, Tone, action_id
from bot.core.result_writer import edit_choice
from bot.game.plays import effect, legal_plays
from bot.game.state import NO_REDEMPTION, Play, State
from bot.play import menus
from bot.play.boards import Board
from bot.play.logic.choices import common_plays
from bot.play.menus import BoardVersion, key_id, play_id
from bot.queue.prompts import QUEUE

_SIDE, _FOOT = Prominence.SIDE, Prominence.FOOT

NEW_GAME = Choice("New game", action_id("new-game"), prominence=_SIDE)
NEW_GAME_FORM = Form(
    "New game", "Who is playing?", "Ann & Bo v Cy & Dee", action_id("start-typed"), limit=200
)


def board_prompt(board: Board, *, any_thrower: bool = False) -> Prompt:
    """Each front end draws the score itself, so the text only says what to do, if that needs
    saying. `any_thrower` is for a page that can't tell who is up, because it is offline."""
    table, game = board.table, board.table.game.id
    undo = Choice("Undo", action_id("undo", *BoardVersion.of(table)), prominence=_FOOT)
    queue = [QUEUE] * (table.part_of is None)
    if not table.live:
        return Prompt("", _after_the_game(board, undo, queue))
    foot = [undo, Choice("More", action_id("more", game), prominence=_FOOT), *queue]
    if table.state.tracking == "result":  # which has no play to keep it awake
        return Prompt("When it's over, tap the winners.", [*_winners(board), *_plays(board), *foot])
    if board.asleep:
        choices = menus.ending("", table, board.roster).choices
        return Prompt("This game has been idle for over an hour.", [*choices, undo, *queue])
    if table.state.tracking == "points":
        return Prompt("", [*_scorers(board), *_plays(board), *foot])
    up = Choice("Who's up", action_id("ask-up", game), prominence=_SIDE)
    return Prompt("", [*_toss(board, any_thrower), *_plays(board), up, *foot])


def _winners(board: Board) -> list[Choice]:
    table, names = board.table, names_on_keys(board.roster, board.table.state.players)
    return [
        Choice(f"{label} won", action_id("won", table.game.id, side), TEAM_TONES[side], group=side)
        for side, team in enumerate(table.state.teams)
        for label in [" & ".join(names[player] for player in team)]
    ]


def _scorers(board: Board) -> list[Choice]:
    state, seen = board.table.state, BoardVersion.of(board.table)
    points, names = effect("point", state.rules).points, names_on_keys(board.roster, state.players)
    worth = f"+{points}" if points else key_word("point", state.rules)
    keys = [
        Choice(f"{names[player]} {worth}", does, TEAM_TONES[side], group=side)
        for side, team in enumerate(state.teams)
        for player in team
        if player in (state.owed_tosses or team)
        for does in [play_id(seen, Play("point", player))]
    ]
    if state.owed_tosses:
        keys.append(Choice("No luck", play_id(seen, Play(NO_REDEMPTION)), group=2))
    return keys


def _toss(board: Board, any_thrower: bool) -> list[Choice]:
    """No key names the thrower, so that taps made in a row each go to whoever is up by then."""
    state, seen = board.table.state, BoardVersion.of(board.table)
    throwers, names = state.team_of(state.up) or 0, names_on_keys(board.roster, state.players)
    point, miss, catch = (key_word(what, state.rules) for what in ("point", "miss", "catch"))
    return [
        Choice(point, key_id(seen, state, Play("point")), TEAM_TONES[throwers]),
        Choice(miss, key_id(seen, state, Play("miss"))),
        *(
            Choice(f"{catch} {names[player]}", play_id(seen, Play("catch", None, player)), group=1)
            for player in (state.players if any_thrower else state.teams[1 - throwers])
        ),
    ]


def plays_with_keys(state: State) -> list[str]:
    """Besides a point, a catch and a miss."""
    plays = [*common_plays(state.rules, state.tracking)[: menus.KEYS_FOR_PLAYS]]
    if "fifa" in plays and len(state.players) == len(state.teams):  # it takes two defenders
        plays.remove("fifa")
    return plays + ["said-it"] * ("said-it" in legal_plays(state.rules))


def _plays(board: Board) -> list[Choice]:
    state, seen = board.table.state, BoardVersion.of(board.table)
    return [
        Choice(key_word(what, state.rules), key_id(seen, state, Play(what)), tone, _SIDE)
        for what in plays_with_keys(state)
        for tone in [Tone.GO if effect(what, state.rules).worth else Tone.PLAIN]
    ]


def _after_the_game(board: Board, undo: Choice, queue: list[Choice]) -> list[Choice]:
    game, choices = board.table.game, list[Choice]()
    if not board.moved_on and not board.table.part_of:
        if game.status == "finished":
            # With a queue, the natural next step is on the call for the next game.
            tone = Tone.PLAIN if board.queue else Tone.GO
            choices.append(Choice("Rematch", action_id("rematch", game.id), tone, _SIDE))
        choices += [NEW_GAME, *(choice._replace(prominence=_SIDE) for choice in queue)]
    if game.status != "void":
        choices.append(undo)
    if game.status != "abandoned":
        choices.append(edit_choice(game.id)._replace(prominence=_FOOT))
    return choices
