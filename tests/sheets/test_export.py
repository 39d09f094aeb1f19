import csv
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.names import name_key, tidy
from bot.game.result import Result
from bot.sheets.export_csv import write_games
from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import SheetGame

RISKY = ["=1+1", "-Bo", "@x", "+1", "007", "12", "1e5", "7-4", "TRUE", "May 5", "Jan-26", "'Bo"]
ODD = ["A & B", "Smith, J", "a", "b", "a1", "b2", "date", "Total", "n/a", "-", '"', "x;y|z", "李"]
NAMES = st.sampled_from(RISKY + ODD) | st.text(max_size=32).map(tidy).filter(
    lambda name: 0 < len(name) <= 32 and tidy(name) == name
)
MOMENTS = st.just(datetime(2026, 6, 13, tzinfo=UTC)) | st.datetimes(
    datetime(1970, 1, 1), datetime(2099, 1, 1), timezones=st.just(UTC)
).map(lambda when: when.replace(microsecond=0))


@st.composite
def histories(draw):
    players = draw(st.lists(NAMES, min_size=4, max_size=6, unique_by=name_key))
    games = []
    for when in sorted(draw(st.lists(MOMENTS, min_size=1, max_size=8))):
        seats = draw(st.permutations(players))
        teams = tuple(tuple(seats[at : at + draw(st.integers(1, 2))]) for at in (0, 2))
        score = draw(st.none() | st.tuples(st.integers(0, 120), st.integers(0, 120)))
        winner = draw(st.integers(0, 1))
        self_sink = bool(score and score[winner] <= score[1 - winner]) or draw(st.booleans())
        rated = draw(st.booleans())
        games.append(SheetGame(teams, winner, score, when, True, self_sink, rated=rated))
    return games


def written(games):
    """Each name is its own player's id."""
    played = [
        Result(0, g.teams, g.winner, g.score, g.when, "logged", g.self_sink, bool(g.when), g.rated)
        for g in games
    ]
    return write_games(played, {name: name for game in games for name in game.names})


def round_trip(games):
    sheet = read_sheet(written(games))
    assert sheet.skipped == []
    return [game._replace(row="") for game in sheet.games]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(histories())
def test_an_export_reads_back_the_same(games):
    assert round_trip(games) == games


def test_games_without_a_date_read_back_too():
    teams = (("Ann",), ("Bo",))
    games = [
        SheetGame(teams, 0),
        SheetGame(teams, 1, (4, 7), datetime(2026, 6, 13, 12, tzinfo=UTC), has_time=True),
        SheetGame(teams, 1),
        SheetGame(teams, 0, (7, 4), datetime(2026, 6, 14, 21, 4, tzinfo=UTC), has_time=True),
    ]
    assert round_trip(games) == games


@pytest.mark.parametrize("name", RISKY)
def test_names_stay_text_in_a_spreadsheet(name):
    data = written([SheetGame(((name,), ("José",)), 0)])
    assert data.startswith(b"\xef\xbb\xbf")
    row = list(csv.reader(data.decode("utf-8-sig").splitlines()))[1]
    assert (row[1], row[3]) == (f"'{name}", "José")
