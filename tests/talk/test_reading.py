"""The reader alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.talk.logic.tokens import PHRASES
from bot.talk.logic.whole_message import read

PLAYERS = ["Bo", "Cy", "Dee", "Eve", "Jess", "Kat", "Will", "Big Dave", "Jake R.", "Zoë", "May"]
NAMES = set(map(name_key, [*PLAYERS, "Won"]))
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
    "{w} won! {high}-{low} vs {l}",
    "{w} won {high}-{low}, it was against {l}",
    "{l} choked and lost to {w} {high}-{low}",
    "{w} were down 2-6 but beat {l} {high}-{low}",
    "{w} won our game against {l} {high}-{low}",
    "can you log {w} beat {l} {high}-{low} please?",
]


def games(text):
    plain = [told for told in read(text, NAMES).told if told.is_plain]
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
        assert meant.told or len(meant.asked) <= 1


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("i teamed up with Eve and we beat Bo and Cy 7-3", [("me Eve", "Bo Cy", (7, 3))]),
        ("rip me and Bo, lost to Dee and Cy 7-0", [("Dee Cy", "me Bo", (7, 0))]),
        ("me and Cy won 7-1, we played Kat and Dee", [("me Cy", "Kat Dee", (7, 1))]),
        ("Cy and Dee v me and Bo, 7-5 to them", [("Cy Dee", "me Bo", (7, 5))]),
        ("Cy and Dee played me and Bo and they beat us 7-5", [("Cy Dee", "me Bo", (7, 5))]),
        ("Eve carried me to a 7-4 win over Dee and Cy", [("Eve me", "Dee Cy", (7, 4))]),
        ("me and Bo vs Cy and Dee, we beat them twice", [("me Bo", "Cy Dee", None)] * 2),
        ("me and Bo beat Cy and Dee. was 7-3", [("me Bo", "Cy Dee", (7, 3))]),
        ("game 2: Bo beat Cy 7-4", [("Bo", "Cy", (7, 4))]),
        ("Cy got me 7-5", [("Cy", "me", (7, 5))]),
        ("yooo Bo wonnn against Cy 7-5", [("Bo", "Cy", (7, 5))]),
        ("Bo with Cy 7-4 vs Dee with Eve at 7:30", [("Bo Cy", "Dee Eve", (7, 4))]),
        ("Won won 7-2 against Will", [("Won", "Will", (7, 2))]),
        ("Bo played Cy and won 7-3", [("Bo", "Cy", (7, 3))]),
        ("log Bo beat Cy for me", [("Bo", "Cy", None)]),
        ("kat and jess over will and zed 7-5", [("kat jess", "will zed", (7, 5))]),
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
        "actually Bo beat Cy 7-5",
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
        "Bo beat Cy 7-4 in fifa",
        "rumour has it Bo beat Cy",
        "the die hit the cup and fell off",
        "Bo beat Cy 7-4, fat chance",
        "Bo beat Cy 7-0 tonight, mark my words",
        "Bo beat Cy 7-4 last month",
        "Bo beat Cy 7-4 in 2019",
        "Bo beat Cy. at arm wrestling",
        "Bo 7 Cy 5 and counting",
        "Bo is 7-2 against Cy",
        "I lost Cy",
        "Bo beats Cy 7-2 tonight",
        "Bo 7 Cy 4, game to 11",
        "Bo beat Cy 7-4 in my head",
        "Bo won the toss",
        "me and Bo played Cy and Dee, 7-5 against them",
        "Bo and Cy won 7-3, next game Bo and Cy vs Dee and Eve",
        "Bo was up 6-2 but Cy beat Dee 7-5",
        "the Kat game was 7-3",
        "Bo beat Cy 7-4? add me to the queue",
        "Bo beat Cy 7-4 head to head",
        "Bo beat Cy 7-4, does that count?",
        "Bo beat Cy 7-4, undo",
    ],
)
def test_what_is_no_result_is_never_plain(text):
    assert games(text) == []


@pytest.mark.parametrize("line", ["Dee zonked Eve", "Dee vs Eve", "Dee will beat Eve"])
def test_one_unreadable_line_stops_the_list_and_is_named(line):
    with pytest.raises(Refusal, match=line):
        read(f"Bo beat Cy 7-4\n{line}\nDee beat Eve 7-1", NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "did you undo that",
        "can't undo that",
        "undo game 12",
        "don't take me off the queue",
        "did Bo leave the queue",
        "Bo had next",
        "I got next week off",
        "should we start a game",
        "start a game tomorrow, me vs Bo",
        "rematch tomorrow",
        "Cy wants a rematch",
    ],
)
def test_what_is_not_asked_for_now_is_not_done(text):
    assert read(text, NAMES) == ([], [])


@pytest.mark.parametrize(
    ("text", "kind", "sides"),
    [
        ("start a game against Bo", "start", [("me",), ("Bo",)]),
        ("we got next with Bo", "join", [("me", "Bo")]),
        ("dibs on next game for me and Kenji", "join", [("me", "Kenji")]),
        ("start a game for me and Bo vs Cy and Dee", "start", [("me", "Bo"), ("Cy", "Dee")]),
        ("Zed and Yara got next", "join", [("Zed", "Yara")]),
        ("we have next", "join", []),
        ("I've got next", "join", [("me",)]),
        ("Bo has next with Cy", "join", [("Bo", "Cy")]),
        ("I don't want next", "leave", [("me",)]),
        ("Will vs May", "versus", [("Will",), ("May",)]),
    ],
)
def test_whom_a_request_is_about(text, kind, sides):
    assert read(text, NAMES).asked[0][:2] == (kind, sides)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Bo beat Cy 7-4, who's on top?", ["top"]),
        ("Bo beat Cy 7-4 who has next", ["next"]),
        ("Bo beat Cy 7-4 and I got next", ["join"]),
        ("I got next. Bo beat Cy 7-4", ["join"]),
        ("Bo beat Cy 7-4, Dee and Eve got next", ["join"]),
        ("Bo beat Cy 7-4\nleaderboard", ["top"]),
        ("Bo beat Cy 7-4, start a game, me vs Bo", ["start"]),
        ("Bo beat Cy 7-4, how is Bo doing? I got next", ["stats", "join"]),
        ("Bo beat Cy 7-4 last night", []),
        ("Bo beat Cy 7-4 in the rematch", []),
        ("Bo beat Cy 7-4, Bo is the goat", []),
    ],
)
def test_a_request_beside_a_result_is_read_too(text, kinds):
    assert games(text) == [("Bo", "Cy", (7, 4))]
    assert [asked.kind for asked in read(text, NAMES).asked] == kinds


def test_a_request_takes_no_player_from_a_result():
    text = "Bo and Eve beat Cy and Dee and I got next"
    assert games(text) == [("Bo Eve", "Cy Dee", None)]
    assert read(text, NAMES).asked[0].sides == [("me",)]


@pytest.mark.parametrize("text", ["undo Bo's point", "undo my point"])
def test_naming_a_point_does_not_claim_it(text):
    assert read(text, NAMES).asked[0].claim is None


@pytest.mark.parametrize(
    "text", ["that was my beer", "that was me lol", "nice point Bo", "was that my point?"]
)
def test_a_remark_or_a_question_moves_no_point_unasked(text):
    assert not any(asked.claim and asked.claim.is_certain for asked in read(text, NAMES).asked)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("last night Bo beat Cy 7-4, then Dee lost to Eve 5-7", ["last night"] * 2),
        ("Bo beat Cy 7-4 and Dee beat Eve 7-1 last night", ["last night"] * 2),
        ("last night Bo beat Cy 7-4\nDee beat Eve 7-1", ["last night"] * 2),
        (
            "friday Bo beat Cy 7-4, saturday Cy beat Bo 7-1, Dee beat Eve 7-0",
            ["friday"] + ["saturday"] * 2,
        ),
        ("Bo beat Cy 7-3 last night, forgot to log it earlier", ["last night"]),
        ("Bo beat Cy 7-3 last night, tonight we go again", ["last night"]),
        ("I beat Bo 7-3. yesterday I lost to Cy 7-2", [None, "yesterday"]),
        ("yesterday Bo beat Cy 7-4 and today Dee beat Eve 7-1", ["yesterday", None]),
        ("last night:\nBo beat Cy 7-4\ntonight:\nDee beat Eve 7-1", ["last night", None]),
    ],
)
def test_a_day_covers_the_games_that_it_stands_beside(text, days):
    assert [told.day for told in read(text, NAMES).told] == days


@pytest.mark.parametrize(("text", "kind"), [("whose trun", "turn"), ("leaderbaord pls", "top")])
def test_a_request_survives_a_typo(text, kind):
    assert [asked.kind for asked in read(text, NAMES).asked] == [kind]
