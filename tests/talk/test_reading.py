"""The reader alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.talk.logic.reading import read
from bot.talk.logic.tokens import PHRASES

PLAYERS = ["Bo", "Cy", "Dee", "Eve", "Jess", "Kat", "Will", "Big Dave", "Jake R.", "Zoë", "May"]
NAMES = set(map(name_key, PLAYERS))
PHRASINGS = [
    "{w} beat {l} {high}-{low}",
    "{w} crushed {l} {low}:{high} lol",
    "{l} lost to {w} {low} to {high}",
    "{l} got beat by {w}, {high}–{low}",
    "{l} were destroyed {high}-{low} by {w}",
    "{w} won {high} - {low} against {l}",
    "{w} over {l} {high}/{low}",
    "{w} {high} {l} {low}",
    "{l} {low}, {w} {high}",
    "{l} {low}-{high} {w}",
    "{l} vs {w} {low}-{high}",
    "{l} played {w} and lost {high}-{low}",
    "{l} v {w}. {w} won {high}-{low}",
    "{l} vs {w}, {high}-{low} {w}",
    "{high}-{low} {w} def. {l}",
    "winners: {w} losers: {l} {high}-{low}",
    "{w} won, {l} lost, {high}-{low}",
    "{high}-{low} win for {w} over {l}",
    "what a game! {w} just took down {l} {high}-{low} in a nail biter",
    "can you log {w} beat {l} {high}-{low} please?",
]


def games(text):
    meant = read(text, NAMES)
    plain = [told for told in meant if told.is_plain] if isinstance(meant, list) else []
    return [(" ".join(t.winners), " ".join(t.losers), t.score) for t in plain]


@given(
    st.sampled_from(PHRASINGS),
    st.permutations([*PLAYERS, "me", "<@12>"]),
    st.integers(1, 2),
    st.sampled_from([" and ", " & ", "/", " + ", ", ", " n "]),
    st.integers(0, 19),
    st.integers(2, 9),
)
def test_a_result_reads_back_from_any_phrasing(phrasing, people, size, joiner, low, lead):
    winners, losers = people[:size], people[size : 2 * size]
    if joiner == ", " and "{w} won, " in phrasing:
        joiner = " and "
    text = phrasing.format(w=joiner.join(winners), l=joiner.join(losers), high=low + lead, low=low)
    assert games(text) == [(" ".join(winners), " ".join(losers), (low + lead, low))]


WORDS = [word.strip() for words in PHRASES["kinds"].values() for word in words.split(",")[:6]]
PIECES = st.sampled_from([*WORDS, *PLAYERS, ",", "\n", "7-4", "7", "yesterday", "zed", "<@1>"])


@given(st.text(max_size=200) | st.lists(PIECES, max_size=14).map(" ".join))
def test_it_never_raises(text):
    try:
        meant = read(text, NAMES)
    except Refusal as refusal:
        assert "too much" in str(refusal)
    else:
        assert meant is None or len(meant) > 0


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Bo with Cy 7-4 vs Dee with Eve at 7:30", [("Bo Cy", "Dee Eve", (7, 4))]),
        ("Will beat Bo", [("Will", "Bo", None)]),
        ("I beat Cy and Dee with Bo", [("me Bo", "Cy Dee", None)]),
        ("won with Bo against Cy and Dee 7 4", [("me Bo", "Cy Dee", (7, 4))]),
        ("Bo with Cy beat Dee with Eve seven to nil", [("Bo Cy", "Dee Eve", (7, 0))]),
        ("Bo beat Cy twice", [("Bo", "Cy", None)] * 2),
        ("Bo beat Cy, Dee beat Eve", [("Bo", "Cy", None), ("Dee", "Eve", None)]),
        ("Bo beat Cy 7-1 and Dee 7-2", [("Bo", "Cy", (7, 1)), ("Bo", "Dee", (7, 2))]),
        ("Bo beat Cy 7-1 and Dee beat Eve 7-2", [("Bo", "Cy", (7, 1)), ("Dee", "Eve", (7, 2))]),
        (
            "me and Bo beat Cy and Dee 7-1 then they beat us 7-2",
            [("me Bo", "Cy Dee", (7, 1)), ("Cy Dee", "me Bo", (7, 2))],
        ),
        ("I beat Bo 7-1, then lost to Cy 2-7", [("me", "Bo", (7, 1)), ("Cy", "me", (7, 2))]),
        (
            "Bo beat Cy 7-1, 2-7 and 7-3",
            [("Bo", "Cy", (7, 1)), ("Cy", "Bo", (7, 2)), ("Bo", "Cy", (7, 3))],
        ),
        (
            "1. Bo beat Cy 7-1\n2) game 2: Cy beat Bo by 2",
            [("Bo", "Cy", (7, 1)), ("Cy", "Bo", None)],
        ),
    ],
)
def test_other_ways_to_tell_it(text, meant):
    assert games(text) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Bo will beat Cy",
        "will Bo beat Cy 7-0",
        "Will will beat Cy",
        "Bo may beat Cy",
        "Bo beat Cy's record",
        "we got winners",
        "win by 2",
        "can you win 7-6",
        "it hit the table and got by me",
        "Bo didn't beat Cy 7-4",
        "Bo beat Cy 7-4?",
        "Bo beat Cy 7-4, jk",
        "I wish I beat Cy",
        "I always beat Cy",
        "Bo is beating Cy 4-2",
        "Bo and Cy are up 5-3 on Dee and Eve",
        "Bo beat Cy 7-4 in his dreams",
        "Bo beat Cy at chess",
        "rumour has it Bo beat Cy",
        "Bo beat Cy 7-4\nDee will beat Eve",
        "the die hit the cup and fell off",
    ],
)
def test_what_is_no_result_is_never_plain(text):
    assert games(text) == []
