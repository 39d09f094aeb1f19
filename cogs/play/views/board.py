"""The board: one message that shows a game from its start to its result."""

from bot.common.wording import counted, listed, verb
from bot.core.play_words import consequences, drink_orders, key_meaning, play_label, rules_title
from bot.core.roster import Roster
from bot.game.log import Entry, plays_that_stand
from bot.game.plays import PLAYS, is_defenders_play
from bot.game.rules import HouseRules
from bot.game.scores import in_digits, say_score
from bot.game.state import STEPS, Call
from bot.play.boards import Board
from bot.play.prompts import board_prompt, plays_with_keys
from cogs.kit.screens import Screen, choice_rows
from cogs.kit.text import lines, plain
from cogs.kit.words import MARKS, cup_dots, name, team
from cogs.league.views.rating_lines import rating_lines, why_buttons

_QUEUE_SHOWN = 3


def board_screen(board: Board) -> Screen:
    """Plain text, not an embed: on a phone the score comes out larger and the lines wider."""
    table, prompt = board.table, board_prompt(board)
    rows = choice_rows(prompt.choices)
    if table.live:
        text = lines(_live_text(board), prompt.text or None, *_legend(board), _footer(board))
        return Screen(text, rows=rows)
    if board.result is None:
        return Screen(_fate(board), rows=rows)
    rows[-1] = [*rows[-1], *why_buttons(board.report)]
    if table.part_of:
        rows = choice_rows([table.part_of.link]) + rows
    return Screen(lines(_result_text(board), _footer(board)), rows=rows)


def _legend(board: Board) -> list[str]:
    """What the odd words on the keys mean, in the room that the last play will take."""
    state = board.table.state
    if board.table.begun or board.asleep:
        return []
    pluto = ["miss"] * (state.tracking == "tosses" and not state.rules.commission)
    odd = (what for what in pluto + plays_with_keys(state) if what in PLAYS)
    return [f"-# {key_meaning(what, state.rules)}" for what in odd]


def _footer(board: Board) -> str:
    table, rules = board.table, board.table.state.rules
    parts = [f"Game #{table.game.id}"]
    if table.part_of:
        parts.append(plain(table.part_of.title))
    if table.live:
        parts += [rules_title(rules), *["just for fun"] * (not rules.rated)]
    return f"\n-# {' · '.join(parts)}"


def _live_text(board: Board) -> str:
    roster, state = board.roster, board.table.state
    sides = []
    for side, players in enumerate(state.teams):
        note = " · **game point**" if state.at_game_point(side) else ""
        sides.append(f"{MARKS[side]} **{_side(board, side, players)}**{note}")
        if state.tracking == "tosses":
            sides.append(f"-# {' · '.join(_cup(board, player) for player in players)}")
    owed = [name(roster, player) for player in state.owed_tosses]
    keeps_score = state.tracking != "result" or any(state.score)
    return lines(
        f"# {MARKS[0]} {say_score(state.score, state.rules)} {MARKS[1]}"
        if keeps_score
        else "## 🎲 Game on",
        *sides,
        board.odds and f"-# {plain(board.odds)}",
        board.story and f"-# {plain(board.story)}",
        f"**Redemption:** one last toss for {listed(owed)}" if owed else None,
        f"### 🎲 {name(roster, state.up)} is up" if state.up else None,
        f"{name(roster, state.sitting_out)} sits out the next defense."
        if state.sitting_out
        else None,
        _queue_line(board),
        _mended_line(board),
        *_last_play(board),
    )


def _side(board: Board, side: int, players: tuple[int, ...]) -> str:
    part_of, names = board.table.part_of, team(board.roster, players)
    called = part_of.team_names[side] if part_of else None
    return f"{plain(called)} ({names})" if called else names


def _cup(board: Board, player: int) -> str:
    state, who = board.table.state, name(board.roster, player)
    if board.roster[player].dry:
        return f"{who}: {counted(state.total_drinks(player), 'penalty', 'penalties')}"
    return f"{who} {cup_dots(state, player)}"


def _mended_line(board: Board) -> str | None:
    """Why the score has just changed, if it wasn't for a new play."""
    table, last = board.table, board.table.last_move
    if last is None or last.actor is None or last.target is None:
        return None
    who = name(board.roster, last.actor)
    if last.action == "undo":
        undone = next(entry for entry in table.entries if entry.id == last.target)
        return f"↩️ {who} took back {_label(board, undone) if undone.action == 'play' else 'a fix'}"
    was = _label(board, plays_that_stand(e for e in table.entries if e.id < last.id)[last.target])
    return f"✏️ {who} " + (
        f"changed {was} to {_label(board, last)}" if last.play else f"removed {was}"
    )


def _label(board: Board, entry: Entry) -> str:
    assert entry.play is not None
    return plain(play_label(entry.play, board.roster, board.table.state.rules))


def _last_play(board: Board) -> list[str]:
    """After a call-out, also the play that Undo would take back."""
    roster, story = board.roster, board.table.story()
    shown: list[str] = []
    for _, entry, call in reversed(story):
        if not shown:
            told = [_call_line(call, roster, board.table.state.rules), _signature(call, roster)]
            shown.append(f"> {'. '.join(filter(None, told))}{_by(board, story, entry)}")
        elif not entry.from_chat:
            shown.append(f"> -# {_label(board, entry)}{_by(board, story, entry)}")
        if not entry.from_chat:
            break
    return shown


def _by(board: Board, story: list[tuple[int, Entry, Call]], entry: Entry) -> str:
    if entry.actor is None:
        return " (said in chat)"
    if entry.action == "fix":
        return f" (fixed by {name(board.roster, entry.actor)})"
    is_step = entry.play is not None and entry.play.what in STEPS
    named = _several_scorers(story) or (is_step and _is_onlooker(board, entry.actor))
    return f" (logged by {name(board.roster, entry.actor)})" if named else ""


def _call_line(call: Call, roster: Roster, rules: HouseRules) -> str:
    effect, points = call.effect, ""
    if effect.worth and call.team is not None:
        points = f" +{effect.worth}"
        if not effect.points or is_defenders_play(call.play.what, rules):
            scorers = call.teams[call.team if effect.points else 1 - call.team]
            points += f" to {team(roster, scorers)}"
    label = f"**{plain(play_label(call.play, roster, rules))}**{points}"
    return ". ".join([label, *map(plain, consequences(call, roster, rules))])


def _signature(call: Call, roster: Roster) -> str | None:
    if not call.effect.signs or call.team is None:
        return None
    return f"{team(roster, call.teams[call.team])} may sign the table with a pen"


def _several_scorers(story: list[tuple[int, Entry, Call]]) -> bool:
    return len({entry.actor for _, entry, _ in story} - {None}) > 1


def _is_onlooker(board: Board, actor: int) -> bool:
    """They neither started the game nor sat down to it."""
    game = board.table.game
    insiders = filter(None, (game.starter, *game.teams[0], *game.teams[1]))
    return board.roster.root(actor) not in board.roster.roots(insiders)


def _queue_line(board: Board) -> str | None:
    if not board.queue:
        return None
    names = [team(board.roster, players) for players in board.queue[:_QUEUE_SHOWN]]
    more = len(board.queue) - len(names)
    return f"**Next:** {', then '.join(names)}{f' (+{more} more)' if more else ''}"


def _fate(board: Board) -> str:
    table, last = board.table, board.table.last_move
    game = f"Game #{table.game.id}, {' v '.join(team(board.roster, t) for t in table.state.teams)}"
    if board.disputed:
        return f"{game}, is set aside until a commissioner rules."
    fate = "voided"
    if table.game.status == "abandoned" and last and last.actor:
        fate = f"thrown away at {in_digits(table.state.score)} by {name(board.roster, last.actor)}"
    return f"{game}, was {fate}. It doesn't count."


def _result_text(board: Board) -> str:
    result, roster = board.result, board.roster
    assert result is not None
    winners, losers = board.table.sides(result)
    beaten = _side(board, 1 - result.winner, losers)
    how = f"Against {beaten}"
    if result.self_sink:
        how = f"{beaten} lost by a self-sink"
    elif result.score:
        won_lost = (result.score[result.winner], result.score[1 - result.winner])
        how = f"**{in_digits(won_lost)}** against {beaten}"
    return lines(
        f"## 🏆 {_side(board, result.winner, winners)} {verb(winners, 'win')}",
        how,
        board.story and plain(board.story),
        *(
            _how_it_ended(board)
            if result.source in ("played", "logged")
            else ["This result was corrected."]
        ),
        _queue_line(board),
        *(f"> {line}" for line in rating_lines(board.report, roster)),
    )


def _how_it_ended(board: Board) -> list[str]:
    result, roster, state = board.result, board.roster, board.table.state
    assert result is not None
    told = list(filter(None, [_mended_line(board)]))
    if (last := state.calls[-1]).drinks:
        told.append(f"{_call_line(last, roster, state.rules)}.")
    story = board.table.story()
    _, entry, _ = story[-1]
    unexpected = last.play.what in STEPS or _several_scorers(story)
    if entry.actor and entry.action == "play" and unexpected and _is_onlooker(board, entry.actor):
        told.append(f"-# Logged by {name(roster, entry.actor)}")
    if state.skunk:
        told.append(
            f"🦨 **Skunked!**{' The losers face a forfeit.' if state.rules.skunked else ''}"
        )
    told += [f"{plain(order)}." for order in drink_orders(state.last_drinks, roster, state.rules)]
    if stood_in := [p for p in result.players if p not in state.players]:
        told.append(f"It counts for {team(roster, stood_in)}, who played most of it.")
    signatures = dict.fromkeys(_signature(call, roster) for call in state.calls)
    return told + [f"✍️ {signature}." for signature in signatures if signature]
