"""The board: one message that shows a game from its start to its result."""

from bot.common.wording import counted
from bot.game.log import Entry, plays_that_stand
from bot.game.scores import say_score, with_bizz_buzz
from bot.game.state import STEPS, Call
from bot.play.boards import Board
from cogs.kit import words
from cogs.kit.screens import Screen, button
from cogs.kit.text import lines, listed, plain
from cogs.kit.words import MARKS, name, team, verb
from cogs.league.views.ratings import rating_lines, stakes_line
from cogs.play.views.board_buttons import live_rows, result_rows, seen_id

RECENT_PLAYS = 3
_QUEUE_SHOWN = 3


def board_screen(board: Board) -> Screen:
    """Plain text, not an embed: on a phone the score comes out larger and the lines wider."""
    if board.table.live:
        return Screen(lines(_live_text(board), _footer(board)), rows=live_rows(board))
    if board.result:
        return Screen(lines(_result_text(board), _footer(board)), rows=result_rows(board))
    table = board.table
    abandoned = table.game.status == "abandoned"
    teams = " v ".join(team(board.roster, side) for side in table.state.teams)
    if board.disputed:
        return Screen(f"Game #{table.game.id}, {teams}, is set aside until a commissioner rules.")
    fate, last = "voided", table.last_move
    if abandoned and last and last.actor:
        score = say_score(table.state.score, table.state.rules)
        fate = f"thrown away at {score} by {name(board.roster, last.actor)}"
    text = f"Game #{table.game.id}, {teams}, was {fate}. It doesn't count."
    return Screen(text, rows=[[button("Undo", seen_id("undo", table))] if abandoned else []])


def _footer(board: Board) -> str:
    table, rules = board.table, board.table.state.rules
    parts = [f"Game #{table.game.id}", words.rules_title(rules)]
    if table.match:
        parts.insert(1, f"{plain(table.match.name)}, match {table.match.number}")
    if table.live and not rules.rated:
        parts.append("just for fun")
    return f"\n-# {' · '.join(parts)}"


def _live_text(board: Board) -> str:
    table, roster, state = board.table, board.roster, board.table.state
    sides = []
    for side, players in enumerate(state.teams):
        note = " · **game point**" if state.at_game_point(side) else ""
        if not table.begun and table.game.odds is not None:
            note += f" · {1 - table.game.odds if side else table.game.odds:.0%} to win"
        sides.append(f"{MARKS[side]} **{team(roster, players)}**{note}")
        if board.stakes:
            sides.append(stakes_line(players, board.stakes, roster))
        if state.tracking == "tosses":
            sides.append(f"-# {' · '.join(_cup(board, player) for player in players)}")
    owed = [name(roster, player) for player in state.owed_tosses]
    keeps_score = state.tracking != "result" or any(state.score)
    return lines(
        f"# {MARKS[0]} {say_score(state.score, state.rules)} {MARKS[1]}"
        if keeps_score
        else "## 🎲 Game on",
        *sides,
        f"**Redemption:** one last toss for {listed(owed)}" if owed else None,
        f"### 🎲 {name(roster, state.up)} is up" if state.up else None,
        f"{name(roster, state.sitting_out)} sits out the next defense."
        if state.sitting_out
        else None,
        _queue_line(board),
        _mended_line(board),
        *_recent_plays(board),
        "When it's over, tap the winners." if state.tracking == "result" else None,
    )


def _cup(board: Board, player: int) -> str:
    state, who = board.table.state, name(board.roster, player)
    if board.roster[player].dry:
        penalties = counted(state.total_drinks(player), "penalty", "penalties")
        return f"{who}: {with_bizz_buzz(penalties, state.rules)}"
    return f"{who} {words.cup_dots(state, player)}"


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
    return plain(words.play_label(entry.play, board.roster, board.table.state.rules))


def _recent_plays(board: Board) -> list[str]:
    """Newest first. Only the newest is told in full, with its drinks."""
    roster, rules = board.roster, board.table.state.rules
    recent: list[str] = []
    story = board.table.story()
    shown = story[-RECENT_PLAYS:]
    if all(entry.from_chat for _, entry, _ in shown):  # keep in sight what Undo would take back
        shown = [step for step in story if not step[1].from_chat][-1:] + shown[-2:]
    several_scorers = _several_scorers(story)
    for _, entry, call in reversed(shown):
        by = ""
        if entry.actor is None:
            by = " (said in chat)"
        elif entry.action == "fix":
            by = f" (fixed by {name(roster, entry.actor)})"
        elif several_scorers or (call.play.what in STEPS and _is_onlooker(board, entry.actor)):
            by = f" (logged by {name(roster, entry.actor)})"
        if recent:
            recent.append(f"> -# {plain(words.play_label(call.play, roster, rules))}{by}")
        else:
            told = [words.call_line(call, roster, rules), words.signature(call, roster)]
            recent.append(f"> {'. '.join(filter(None, told))}{by}")
    return recent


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


def _result_text(board: Board) -> str:
    result, roster, rules = board.result, board.roster, board.table.state.rules
    assert result is not None
    winners, losers = board.table.sides(result)
    how = f"Against {team(roster, losers)}"
    if result.self_sink:
        how = f"{team(roster, losers)} lost by a self-sink"
    elif result.score:
        won_lost = (result.score[result.winner], result.score[1 - result.winner])
        how = f"**{say_score(won_lost, rules)}** against {team(roster, losers)}"
    return lines(
        f"## 🏆 {team(roster, winners)} {verb(winners, 'win')}",
        how,
        *(_how_it_ended(board) if result.source == "played" else ["This result was corrected."]),
        _queue_line(board),
        *(f"> {line}" for line in rating_lines(board.report, roster)),
    )


def _how_it_ended(board: Board) -> list[str]:
    result, roster, state = board.result, board.roster, board.table.state
    assert result is not None
    told = list(filter(None, [_mended_line(board)]))
    if (last := state.calls[-1]).drinks:
        told.append(f"{words.call_line(last, roster, state.rules)}.")
    story = board.table.story()
    _, entry, _ = story[-1]
    unexpected = last.play.what in STEPS or _several_scorers(story)
    if entry.actor and entry.action == "play" and unexpected and _is_onlooker(board, entry.actor):
        told.append(f"-# Logged by {name(roster, entry.actor)}")
    if state.skunk:
        told.append(
            f"🦨 **Skunked!**{' The losers face a forfeit.' if state.rules.skunked else ''}"
        )
    told += [f"{order}." for order in words.drink_orders(state.last_drinks, roster, state.rules)]
    if stood_in := [p for p in result.players if p not in state.players]:
        told.append(f"It counts for {team(roster, stood_in)}, who played most of it.")
    signatures = dict.fromkeys(words.signature(call, roster) for call in state.calls)
    return told + [f"✍️ {signature}." for signature in signatures if signature]
