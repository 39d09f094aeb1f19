"""Small sheets written on one line."""

from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import Hints


def read(text, **hints):
    """Rows are separated by " // "."""
    return read_sheet(text.replace(" // ", "\n").encode(), Hints(**hints))


def results(source, **hints):
    def line(game):
        sides = (game.winner, 1 - game.winner)
        score = " {}-{}".format(*(game.score[side] for side in sides)) if game.score else ""
        return ">".join("+".join(game.teams[side]) for side in sides) + score

    return ", ".join(map(line, read(source, **hints).games))
