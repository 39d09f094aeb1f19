from dataclasses import replace

from bot.tournament.logic.bracket import EventRecord, build
from bot.tournament.logic.fixtures import SeriesGame
from bot.tournament.logic.formats import Format
from bot.tournament.logic.plan import plan

SINGLE, DOUBLE = Format("single-elimination"), Format("double-elimination")
ROUND_ROBIN = Format("round-robin")


def fresh(format, size, late_joins=(), **options):
    return build(plan(format, size, late_joins, **options), EventRecord())


def changed(bracket, **changes):
    return build(bracket.plan, replace(bracket.record, **changes))


def win(bracket, winners, score=(7, 3)):
    """The bracket after one more game in each match. `winners` is by match number."""
    first_id = 1 + max((game.id for game in bracket.record.games), default=0)
    games = [
        SeriesGame(number, bracket.match(number).teams, team, score, id=id_)
        for id_, (number, team) in enumerate(winners.items(), first_id)
    ]
    return changed(bracket, games=(*bracket.record.games, *games))


def play_out(bracket, pick=min, only=lambda match: True):
    while ready := list(filter(only, bracket.ready)):
        assert bracket.champion is None
        bracket = win(bracket, {match.number: pick(match.teams) for match in ready})
    return bracket


def in_pools(match):
    return match.fixture.pool is not None


def order(bracket, pool=0):
    return [row.team for row in bracket.standings[pool]]
