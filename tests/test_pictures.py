import gc
import subprocess
import sys
from datetime import date, timedelta
from io import BytesIO
from itertools import combinations

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.image import imread

from bot.league.pictures import rating_chart, signed_table_picture
from bot.pictures import CardRow, Highlight, PictureCard, card_picture, look
from bot.pictures import text as fonts
from bot.pictures.canvas import Canvas
from bot.pictures.text import Style, fit, width_of
from bot.results.pictures import score_chart
from bot.tournament.pictures import bracket_picture
from tests.tournament.support import SINGLE, fresh

# matplotlib warns whenever it draws a box for a missing glyph.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

NIGHT = date(2026, 6, 13)
AWKWARD = [
    *("W" * 32, "Bartholomew Featherstonehaugh II", "Дмитрий", "Αλέξανδρος", "محمد علي", "שרה כהן"),
    *(
        "李明" * 16,
        "김민준",
        "प्रिया शर्मा",
        "สมชาย ใจดี",
        "🍺" * 32,
        "👨‍👩‍👧 👍🏽",
        r"$\oops{$",
        "a\nb",
    ),
]


def awkward(index):
    return AWKWARD[index % len(AWKWARD)]


def awkward_team(index):
    return f"{awkward(2 * index)} & {awkward(2 * index + 1)}"


def history(count, step):
    return [(NIGHT + game * step, 1500 + game * 37 % 101) for game in range(count)]


def night(players, highlights):
    told = Highlight("Best comeback", [awkward(0), awkward(10)], ", from 10–19 down")
    lines = [
        CardRow(awkward(n), "10–12", str(100 - 9 * n), str(n), None, 1) for n in range(players)
    ]
    return PictureCard(
        "Game night", "13 June", [told] * (highlights > 0), [told] * highlights, lines
    )


def leaderboard(pairs):
    medals = {1: 1, 2: 2, 3: 3}
    rows = [
        CardRow(awkward_team(n), "120W 118L", "100%", f"={n}", medals.get(n)) for n in range(pairs)
    ]
    return PictureCard("Best pairs", "Spring", [], [], rows, ("", "", ""), ["A note. " * 9], 40)


@pytest.fixture
def no_extra_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "extra_families", tuple)


def words(written):
    return [text for text, _ in written]


EXTREMES = {
    "one rating": lambda: rating_chart(awkward(0), history(1, timedelta())),
    "long history": lambda: rating_chart(awkward(6), history(20_000, timedelta(hours=3))),
    "no plays": lambda: score_chart((awkward_team(2), awkward_team(6)), []),
    "long game": lambda: score_chart(
        (awkward_team(0), awkward_team(5)), [(play // 4, play // 5) for play in range(400)]
    ),
    "quiet night": lambda: card_picture(night(2, 0)),
    "busy night": lambda: card_picture(night(20, 4)),
    "leaderboard": lambda: card_picture(leaderboard(20)),
    "signed table": lambda: signed_table_picture("W" * 32, [(n, 300) for n in AWKWARD]),
}


@pytest.mark.parametrize("case", EXTREMES)
def test_pictures_are_opaque_and_their_text_never_collides(case, written):
    assert_legible(EXTREMES[case](), written, tallest=1.8)


def assert_legible(picture, written, tallest):
    """`tallest` is its height over its width."""
    pixels = imread(BytesIO(picture.png))
    height, width, _ = pixels.shape
    assert pixels[..., 3].min() == 1
    assert height < tallest * width
    assert 0 < len(picture.alt.encode("utf-16-le")) // 2 <= 1024
    for text, box in written:
        assert 0 <= box.x0 <= box.x1 <= width, text
        assert 0 <= box.y0 <= box.y1 <= height, text
    # A line's bounds include some empty room above and below its letters.
    inked = [(text, box.expanded(1, 0.7)) for text, box in written]
    assert [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.overlaps(other)] == []


def test_rating_chart_names_the_latest_best_and_worst(written):
    points = [(NIGHT + timedelta(day), r) for day, r in enumerate([1516, 1561, 1473, 1512])]
    assert rating_chart("Ann", points).alt == (
        "Chart of Ann's rating over 4 games, 13 Jun 2026 to 16 Jun 2026. "
        "It went from 1500 to 1512 (+12). Peak 1561, low 1473."
    )
    assert {"1512", "1561", "1473", "Start", "Game 4\n16 Jun 2026"} <= set(words(written))


def test_games_that_share_a_timestamp_are_spread_out(written):
    rating_chart("Ann", history(41, timedelta()))
    assert {"Start", "Game 20\n13 Jun 2026", "Game 41"} <= set(words(written))


def test_score_chart_tells_the_story():
    scores = [(1, 0), (1, 1), (2, 1), (2, 4), (2, 4)]
    assert score_chart(("Ann", "Cy"), scores).alt == (
        "Chart of the score, Ann against Cy: 2–4. 5 plays, 1 lead change. "
        "Ann led by up to 1. Cy led by up to 2."
    )


@pytest.mark.parametrize(("players", "more"), [(12, []), (64, []), (70, ["+6 more"])])
def test_a_recap_has_room_for_the_largest_tournament(players, more, written):
    card_picture(night(players, 2))
    assert words(written).count("10–12") == min(players, 64)
    assert [text for text in words(written) if text.endswith(" more")] == more


def test_the_table_is_signed_once_for_each_sink(monkeypatch):
    pens = []
    monkeypatch.setattr(Canvas, "shapes", lambda canvas, outlines, colours: pens.extend(colours))
    picture = signed_table_picture("Spring", [("Ann", 7), ("Bo", 2), ("Cy", 1)])
    assert sorted(map(pens.count, set(pens))) == [1, 2, 7]
    assert picture.alt.endswith("10 sinks. Ann: 7 signatures. Bo: 2 signatures. Cy: 1 signature.")


def test_undated_games_are_charted_without_a_date():
    assert rating_chart("Ann", [(None, 1516)]).alt.startswith("Chart of Ann's rating over 1 game. ")


def test_dollar_signs_are_not_mathematics(written):
    score_chart(("$x^2$", "Bo"), [(1, 0)])
    drawn = dict(written)["$x^2$"].width / look.SCALE
    assert drawn == pytest.approx(width_of("$x^2$", Style(14)), abs=2)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Дмитрий & Αλέξανδρος", "Дмитрий & Αλέξανδρος"),
        ("محمد & שרה", "محمد & שרה"),
        ("李明 & さくら", "LiMing & sakura"),
        ("🔥Ann🔥 & 🍺", "Ann & Beer"),
        ("🎲", "Game Die"),
        ("🍺 King & Bo 👨‍👩‍👧", "King & Bo"),
        ("Ann\u202e\n\x00Lee", "Ann Lee"),
        ("x" + "\u0316" * 30, "x" + "\u0316" * 3),
        ("\U0010fffd", "?"),
    ],
)
def test_names_stay_readable_without_extra_fonts(name, shown, no_extra_fonts):
    assert fonts.drawable(name) == shown


def test_an_installed_font_supplies_missing_glyphs(monkeypatch, written):
    monkeypatch.setattr(fonts, "extra_families", lambda: ("STIXGeneral",))
    rating_chart("𝓐𝓷𝓷", history(1, timedelta()))
    assert "𝓐𝓷𝓷" in words(written)


def test_a_mark_is_dropped_when_its_letter_is_in_another_font(monkeypatch):
    monkeypatch.setattr(fonts, "extra_families", lambda: ("STIXGeneral",))
    assert fonts.drawable("𝓐\u05b8𝓷𝓷") == "𝓐𝓷𝓷"


@pytest.mark.parametrize(
    ("names", "endings"),
    [
        ([f"Bartholomew Featherstonehaugh {n}" for n in ("II", "III", "Jr")], ["II", "III", "Jr"]),
        ([f"xX_the_undisputed_champion_{n}_Xx" for n in (7, 8)], ["7_Xx", "8_Xx"]),
        (["李明", "黎明"], ["LiMing (1)", "LiMing (2)"]),
        (["Ann 🔥", "Ann 🦄"], ["Ann (1)", "Ann (2)"]),
    ],
)
def test_different_names_never_read_the_same(names, endings, written, no_extra_fonts):
    canvas = Canvas("Title", "Subtitle")
    for row, name in enumerate(names):
        canvas.text(name, (look.LEFT, 80 + 20 * row), Style(13), 85)
    canvas.png(200)
    shown = written[-len(names) :]
    assert [text[-len(end) :] for (text, _), end in zip(shown, endings, strict=True)] == endings
    assert max(box.width for _, box in shown) / look.SCALE < 86


def test_a_long_name_leaves_room_for_its_partner():
    text, _ = fit("Bartholomew Featherstonehaugh II & Bo", Style(12), 120)
    assert text.startswith("Barth")
    assert text.endswith("… & Bo")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=70), st.integers(20, 330), st.booleans())
def test_any_text_fits_its_width_with_no_glyph_missing(text, width, bold):
    assert width_of(*fit(text, Style(12, bold=bold), width)) <= width


def test_drawing_leaves_nothing_behind():
    before = dict(matplotlib.rcParams.copy().find_all("^(?!backend$)"))
    first = score_chart(("Ann", "Bo"), [(1, 0)])
    bracket_picture("Cup", fresh(SINGLE, 3), ["Ann", "Bo", "Cy"], 0)
    assert score_chart(("Ann", "Bo"), [(1, 0)]) == first
    gc.collect()
    assert not any(type(thing) is Figure for thing in gc.get_objects())
    assert dict(matplotlib.rcParams.copy().find_all("^(?!backend$)")) == before


def test_matplotlib_waits_for_the_first_drawing():
    code = "import sys, bot.pictures; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
