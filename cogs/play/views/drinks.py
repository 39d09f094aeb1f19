"""Each cup, and the reason for each drink."""

from collections import Counter

from bot.common.wording import counted
from bot.core.play_words import play_label, play_word
from bot.game.plays import Who
from bot.game.state import Call, Drink, State
from bot.play.boards import Board
from cogs.kit import words
from cogs.kit.text import lines, plain


def drinks_text(board: Board) -> str:
    """In seating order: the bot never ranks by amount drunk."""
    state = board.table.state
    cup = counted(state.rules.cup_drinks, "drink")
    called_out = (
        call.play.player for call in state.calls if call.team is None and call.play.message_id
    )
    everyone = dict.fromkeys([*state.cups, *filter(None, called_out)])
    note = f"-# Only what was logged. A cup is {cup}, of anything."
    unnamed = (
        f"-# {plain(play_label(call.play, board.roster, state.rules))}. Nobody said whose cup."
        for call in state.calls
        if call.cup_unnamed
    )
    return lines(*(_player(board, player) for player in everyone), *unnamed, note)


def _drinks_owed(state: State, player: int) -> list[tuple[str, int]]:
    """Each reason and amount. A spectator has no cup, but still answers for a call-out."""

    def reason(call: Call | None, drink: Drink) -> str:
        if call is None:
            return "Lost the game"
        return "Points conceded" if drink.conceded else play_word(call.play.what, state.rules)

    watching = [call for call in state.calls if call.team is None and call.play.player == player]
    owed = [(reason(call, drink), drink.amount) for call, drink in state.drinks_of(player)]
    for call in watching:
        amount = state.rules.cup_drinks if call.effect.finishes else call.effect.drinks
        if call.effect.drinker is not Who.NOBODY:
            owed.append((play_word(call.play.what, state.rules), amount))
    return owed


def _player(board: Board, player: int) -> str:
    state = board.table.state
    dry = board.roster[player].dry
    amounts, times = Counter[str](), Counter[str]()
    for reason, owed in _drinks_owed(state, player):
        amounts[reason] += owed
        times[reason] += 1

    def amount(count: int) -> str:
        return counted(count, "penalty", "penalties") if dry else counted(count, "drink")

    shows_cup = state.tracking == "tosses" and player in state.cups and not dry
    cup = f" {words.cup_dots(state, player)}" if shows_cup else ""
    reasons = [
        f"-# {plain(reason)}{f' × {count}' if count > 1 else ''}: {amount(amounts[reason])}"
        for reason, count in times.items()
    ]
    return lines(
        f"**{words.name(board.roster, player)}**{cup} · {amount(amounts.total())}", *reasons
    )
