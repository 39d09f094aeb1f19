import pytest

from bot.tournament.logic.formats import MAX_TEAMS, MIN_TEAMS, Format
from bot.tournament.logic.pages import TablePage, TreePage, current_page, pages
from bot.tournament.pictures import bracket_picture
from tests.test_pictures import assert_legible
from tests.tournament.support import DOUBLE, ROUND_ROBIN, SINGLE, changed, fresh, play_out, win

# matplotlib warns whenever it draws a box for a missing glyph.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

AWKWARD = [
    "W" * 32 + " & " + "M" * 32,
    "محمد علي & שרה כהן",
    "李明" * 16,
    r"$\oops{$ a b c d",
    "🍺",
]
NAMES = ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("size", range(MIN_TEAMS, MAX_TEAMS + 1))
def test_the_pages_show_every_knockout_match_and_every_place(size):
    for format in [SINGLE, DOUBLE, ROUND_ROBIN, Format(DOUBLE.kind, max(1, size // 4), 2)]:
        bracket = fresh(format, size)
        trees = [page for page in pages(bracket) if isinstance(page, TreePage)]
        tables = [page for page in pages(bracket) if isinstance(page, TablePage)]
        assert {number for page in trees for column in page.columns for number in column} == {
            number for number, match in bracket.matches.items() if match.fixture.pool is None
        }
        assert all(len(p.columns) <= 3 and max(map(len, p.columns)) <= 4 for p in trees)
        places = {(pool, at) for page in tables for pool, run in page.parts for at in run}
        assert len(places) == (size if format.pool_count else 0)
        assert len({page.title for page in pages(bracket)}) == len(trees + tables)


def test_the_current_page_follows_the_play():
    def showing(before_match):
        bracket = play_out(fresh(DOUBLE, 16), only=lambda match: match.number < before_match)
        return pages(bracket)[current_page(bracket)].title

    assert [showing(number) for number in (1, 5, 9, 25, 30, 99)] == [
        "Winners' bracket (top)",
        "Winners' bracket (bottom)",
        "Losers' bracket, rounds 1–3",
        "Losers' bracket, rounds 4–6",
        "Finals",
        "Finals",
    ]


@pytest.mark.parametrize(
    ("format", "size", "page"),
    [(DOUBLE, 64, 0), (SINGLE, 8, 0), (ROUND_ROBIN, 7, 0), (ROUND_ROBIN, 19, 0), (DOUBLE, 5, 2)],
)
def test_text_never_collides_and_no_page_is_much_taller_than_wide(format, size, page, written):
    bracket = fresh(format, size)
    while bracket.ready:
        bracket = win(bracket, {m.number: min(m.teams) for m in bracket.ready}, (21, 19))
    assert_legible(bracket_picture("W" * 40, bracket, AWKWARD * 13, page), written, tallest=1.3)


def test_a_tree_names_the_teams_in_every_round(written):
    bracket = changed(win(fresh(SINGLE, 3), {1: 1}, (21, 19)), forfeits=frozenset({(2, 0)}))
    picture = bracket_picture("Cup", bracket, NAMES, 0)
    words = [text for text, _ in written]
    assert {"#1", "21", "19", "#2", "forfeit", "CHAMPION"} <= set(words)
    assert words.count("Bo") == 3
    assert picture.alt.endswith(
        "Champion: Bo. Match 1: Bo beat Cy 21–19. Match 2: Bo beat Ann by forfeit."
    )


def test_a_grid_gives_each_score_from_both_sides(written):
    bracket = changed(win(fresh(ROUND_ROBIN, 3), {1: 1}, (21, 19)), forfeits=frozenset({(2, 2)}))
    picture = bracket_picture("Cup", bracket, NAMES, 0)
    assert {"21–19", "19–21", "W*", "L*", "#3"} <= {text for text, _ in written}
    assert picture.alt.endswith("1: Bo, 1–0, ahead on point difference. 2: Ann, 1–0. 3: Cy, 0–2.")


@pytest.mark.parametrize("format", [SINGLE, ROUND_ROBIN])
def test_long_names_that_begin_alike_keep_the_part_that_differs(format, written):
    ends = ["Red", "Rose", "Blue", "Green"]
    names = [f"The Wolverhampton Wanderers {end}" for end in ends]
    bracket_picture("Cup", fresh(format, 4), names, 0, ["Ann & Bo"] * 4)
    assert {text.split()[-1].split("…")[-1] for text, _ in written} >= set(ends)
