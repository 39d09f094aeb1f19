"""Each common job, counted in taps from the message that is already on screen."""

import discord
import pytest

from tests.harness import controls, labels, refusal, text_of

WEEK = 7 * 24 * 3600


async def taps(party, message, *wanted, at_most):
    """Taps each label on whatever the tap before it brought up."""
    assert len(wanted) <= at_most
    for label in wanted:
        message = await party.tap(message, label)
    return message


async def last_play(party):
    play = (await party.game())["plays"][-1]
    return play["what"], play.get("player"), play.get("defender")


async def teams(party):
    return [" ".join(p["name"] for p in team) for team in (await party.game())["teams"]]


async def start(party, preset, tracking):
    await party.run("house preset", name=preset)
    return await party.start(tracking)


@pytest.mark.parametrize(
    ("preset", "path", "score"),
    [
        ("commission", ["Ann & Bo won", "3"], [7, 3]),
        ("commission", ["Cy & Dee won", "5"], [5, 7]),
        ("backyard", ["Cy & Dee won", "10"], [10, 11]),
        ("dye", ["Ann & Bo won", "0"], [11, 0]),
    ],
)
async def test_a_whole_game_is_two_taps(party, preset, path, score):
    board = await start(party, preset, "result")
    await taps(party, board, *path, at_most=2)
    game = await party.game()
    assert (game["status"], game["score"], game["tracking"]) == ("finished", score, "result")
    assert f"{path[0].removesuffix(' won')} win" in text_of(board)
    assert await party.ratings()


async def test_overtime_and_any_other_score_can_be_entered_and_undone(party):
    board = await start(party, "dye", "result")
    await taps(party, board, "Cy & Dee won", "Overtime", "13–11", at_most=3)
    assert await party.score() == [11, 13]
    for typed in ("13-9", "9-13"):
        await party.tap(board, "Undo")
        await party.fill(
            await party.tap(await party.tap(board, "Cy & Dee won"), "Other score"), typed
        )
        assert await party.score() == [9, 13]


@pytest.mark.parametrize("target", [1, 21, 99])
async def test_any_target_has_its_losers_scores(party, target):
    board = await party.start("result", target=target, fives="off")
    asked = await party.tap(board, "Ann & Bo won")
    asked = await party.tap(await party.tap(asked, "Overtime"), f"{target + 2}–{target}")
    assert await party.score() == [target + 2, target]


async def test_a_long_game_takes_its_result_without_being_woken(party):
    board = await party.start("result")
    await party.wait(2 * 3600)
    await taps(party, board, "Ann & Bo won", "4", at_most=2)
    assert await party.score() == [7, 4]


async def test_two_people_entering_a_result_make_one(party):
    board = await party.start("result")
    mine, theirs = [await party.tap(board, "Ann & Bo won", by) for by in (party.ann, party.bo)]
    await party.tap(mine, "3")
    assert "over" in refusal(await party.tap(theirs, "4", party.bo))
    assert await party.score() == [7, 3]


async def test_reopening_a_game_asks_before_it_throws_away_a_result_game(party):
    board = await party.start("result")
    await taps(party, board, "Ann & Bo won", "3", at_most=2)
    await party.tap(board, "Rematch")
    asked = await party.tap(board, "Undo")
    assert "Throw it away" in refusal(asked)
    assert (await party.game())["status"] == "live"
    await party.tap(asked, "Yes")
    assert [game["status"] for game in await party.games()] == ["live", "abandoned"]


@pytest.mark.parametrize(
    ("preset", "tracking", "path", "play", "score"),
    [
        ("dye", "points", ["Tink", "Bo"], ("plink", "Bo", None), [2, 0]),
        ("dye", "points", ["Sink", "Dee"], ("sink", "Dee", None), [0, 3]),
        ("dye", "points", ["Field goal", "Cy"], ("field-goal", "Cy", None), [0, 2]),
        ("dye", "points", ["FIFA", "Dee"], ("fifa", None, "Dee"), [0, 1]),
        ("dye", "tosses", ["Tink"], ("plink", "Ann", None), [2, 0]),
        ("dye", "tosses", ["Sink"], ("sink", "Ann", None), [3, 0]),
        ("dye", "tosses", ["Field goal"], ("field-goal", "Ann", None), [2, 0]),
        ("dye", "tosses", ["FIFA", "Dee"], ("fifa", "Ann", "Dee"), [0, 1]),
        ("backyard", "points", ["Tink", "Cy"], ("plink", "Cy", None), [0, 1]),
        ("commission", "points", ["Plunk", "Cy"], ("sink", "Cy", None), [0, 1]),
        ("commission", "points", ["Plink", "Bo"], ("plink", None, "Bo"), [0, 0]),
        ("commission", "tosses", ["Plunk", "Cy"], ("sink", "Ann", "Cy"), [1, 0]),
        ("commission", "tosses", ["Plink", "Dee"], ("plink", "Ann", "Dee"), [0, 0]),
        ("commission", "tosses", ["Bizz!", "Dee"], ("said-it", "Dee", None), [0, 0]),
        ("commission", "tosses", ["More", "Dead"], ("dead", "Ann", None), [0, 0]),
        ("commission", "tosses", ["More", "Low"], ("low", "Ann", None), [0, 0]),
        ("commission", "tosses", ["More", "Short"], ("short", "Ann", None), [0, 0]),
        ("snappa", "points", ["Plink", "Bo"], ("plink", "Bo", None), [1, 0]),
    ],
)
async def test_a_common_play_with_its_players_is_two_taps(
    party, preset, tracking, path, play, score
):
    await taps(party, await start(party, preset, tracking), *path, at_most=2)
    assert (await last_play(party), await party.score()) == (play, score)


@pytest.mark.parametrize("tracking", ["points", "tosses"])
async def test_every_added_play_is_on_the_board_or_under_more(party, tracking):
    await party.house(fifa="point", left_hand="on", spit_fives="on")
    added = [f"Trick {letter}" for letter in "abcdefghij"]
    for name in added:
        await party.run("house play", name=name, points=1)
    board = await party.start(tracking)
    assert {*added[:5], "FIFA", "Bizz!", "Undo", "More", "Queue"} <= set(labels(board))
    await party.run("play", what="trick j", player="Ann")
    more = await party.tap(board, "More")
    listed = [option["label"] for menu in controls(more) for option in menu.get("options", ())]
    assert {*added, "Two hands", "Wrong hand"} <= {*listed, *labels(more)}
    fix = await party.pick(await party.tap(more, "Fix a play"), "Newest", "Trick j")
    await party.pick(fix, "or one of these", "Trick i")
    assert await last_play(party) == ("trick-i", "Ann", None)


async def test_an_edited_play_gets_a_button_that_says_what_it_is_worth(party):
    await party.run("house play", name="ceiling", points=2)
    await party.run("house play", name="point", points=2)
    board = await party.start()
    await taps(party, board, "Ceiling", "Cy", at_most=2)
    await taps(party, board, "Ann +2", at_most=1)
    assert await party.score() == [2, 2]


async def test_saying_who_is_up_is_two_taps(party):
    board = await party.start("tosses")
    await taps(party, board, "Who's up", "Dee", at_most=2)
    assert "Dee is up" in text_of(board)
    await party.tap(board, "Point")
    assert await last_play(party) == ("point", "Dee", None)


async def test_the_losers_place_is_two_taps_and_the_next_game_one(party):
    board = await party.start("result")
    await party.run("queue join", players="Gus, Hal")
    await taps(party, board, "Ann & Bo won", "3", at_most=2)
    await taps(party, board, "Queue", "Cy & Dee again", at_most=2)
    assert "**Next:** Gus & Hal, then Cy & Dee" in text_of(board)
    board = await taps(party, party.messages()[-1], "Start", at_most=1)
    assert await teams(party) == ["Ann Bo", "Gus Hal"]
    assert "Gus & Hal won" in labels(board)


@pytest.mark.parametrize("on_screen", ["a board", "a result", "the queue"])
async def test_queueing_a_pair_of_known_guests_is_three_taps(party, on_screen):
    await party.log("Gus, Ida", "Jo, Hal")
    await party.wait(WEEK)
    message, opener = await party.start(), "Queue"
    if on_screen == "a result":
        await party.run("game score", score="7-0")
        message = party.board()
    elif on_screen == "the queue":
        message, opener = await party.run("queue show"), "More"
    done = await taps(party, message, opener, "Gus", "Hal", at_most=3)
    assert "Gus & Hal are next up" in refusal(done)
    assert "Gus & Hal" in text_of(message)


async def test_the_queues_picker_offers_tonights_players_first_and_reaches_everyone(party):
    for n in range(6):
        await party.log(f"A{n}, B{n}", f"C{n}, D{n}")
        await party.wait(WEEK)
    await party.log("A1", "Zed")
    board = await party.start()
    picker = await party.tap(board, "Queue")
    assert labels(picker)[:2] == ["A1", "Zed"]
    assert "Ann" not in labels(picker)
    await taps(party, picker, "Zed", "More names", "More names", "D0", at_most=4)
    assert "**Next:** Zed & D0" in text_of(board)


async def test_the_lobby_seats_known_players_by_tapping_their_names(party):
    await party.log("Old, Older", "Oldest")
    await party.wait(WEEK)
    await party.log("Gus", "Hal")
    lobby = (await party.run("game start")).response
    assert [c.get("label") for c in controls(lobby)] == [
        "Join blue",
        "Join red",
        "Start",
        "Add players",
        "Options",
    ]
    await party.tap(lobby, "Add players")
    assert labels(lobby)[3:5] == ["Gus", "Hal"]
    for name in ("Gus", "Old", "Old", "Old", "Hal", "Hal"):  # blue, then red, then out
        await party.tap(lobby, name)
    await party.tap(lobby, "Start")
    assert await teams(party) == ["Gus", "Hal"]


async def test_a_channel_remembers_its_tracking(party):
    async def tracking_of_a_new_game(where=None):
        await party.run("game start", where=where, team_a="Gus", team_b="Hal")
        tracking = (await party.game())["tracking"]
        await party.run("game score", where=where, score="7-0")
        return tracking

    await taps(party, await party.start(), "More", "Result only", at_most=2)
    await taps(party, party.board(), "Ann & Bo won", "3", at_most=2)
    await party.restart()
    assert await tracking_of_a_new_game() == "result"
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    assert await tracking_of_a_new_game(party.channel.threads[0]) == "result"
    assert await tracking_of_a_new_game(party.guild.create_text_channel("other")) == "points"
    lobby = await party.run("game start", team_a="Gus")
    await party.tap(lobby, "Join red")
    assert "Gus won" in labels(await party.tap(lobby, "Start"))


@pytest.mark.parametrize(("tracking", "most"), [("result", 6), ("points", 10), ("tosses", 11)])
@pytest.mark.parametrize("waiting", [False, True])
async def test_a_board_has_few_buttons(party, tracking, most, waiting):
    board = await party.start(tracking)
    if waiting:
        await party.run("queue join", party.eve)
    assert len(controls(board)) <= most
    await party.run("play", what="point", player="Ann")
    assert len(controls(party.board())) <= most


@pytest.mark.parametrize(
    ("tracking", "label", "play"),
    [
        ("points", "Bo +1", ("point", "Bo", None)),
        ("tosses", "Point", ("point", "Ann", None)),
        ("tosses", "Catch Dee", ("catch", "Ann", "Dee")),
        ("tosses", "Miss", ("miss", "Ann", None)),
    ],
)
async def test_a_point_a_catch_and_a_miss_are_one_tap(party, tracking, label, play):
    await party.tap(await party.start(tracking), label)
    assert await last_play(party) == play


async def test_whose_cup_it_was_can_be_named_after_a_plunk(party):
    board = await party.start()
    logged = await taps(party, board, "Plunk", "Cy", at_most=2)
    assert "Ann or Bo finishes their cup" in text_of(board)
    assert "Plunk: Cy. Nobody said whose cup." in text_of(await party.run("drinks"))
    assert labels(logged) == ["Ann's cup", "Bo's cup"]
    await taps(party, board, "More", "Bo's cup", at_most=2)
    assert await last_play(party) == ("sink", "Cy", "Bo")
    assert await party.score() == [0, 1]
    assert "Plunk: 5 drinks" in text_of(await party.run("drinks"))


async def test_an_unnamed_cup_never_tells_a_dry_player_to_drink(party):
    await party.run("player dry", party.bo)
    board = await party.start()
    await taps(party, board, "Plunk", "Cy", at_most=2)
    assert "finishes" not in text_of(board)


@pytest.mark.parametrize(("tracking", "point"), [("points", "Ann +1"), ("tosses", "Point")])
async def test_who_dropped_it_can_be_named_after_the_point(party, tracking, point):
    board = await party.start(tracking)
    await party.tap(board, point)
    await taps(party, board, "More", "Dropped by Dee", at_most=2)
    assert await last_play(party) == ("point", "Ann", "Dee")
    assert "Point: Ann, dropped by Dee" in text_of(board)


@pytest.mark.parametrize(
    "typed", ["me & Bo v Gus & Hal", "me and Bo vs. Gus, Hal", "me, Bo, Gus, Hal"]
)
async def test_a_finished_board_starts_a_game_between_any_names(party, typed):
    await party.start()
    await party.run("game score", score="7-0")
    await party.fill(await party.tap(party.board(), "New game"), typed)
    assert await teams(party) == ["Ann Bo", "Gus Hal"]


async def test_a_new_game_needs_two_teams(party):
    await party.start()
    await party.run("game score", score="7-0")
    told = await party.fill(await party.tap(party.board(), "New game"), "Gus, Hal, Ida")
    assert "Name two teams" in refusal(told)


async def full_lobby(party):
    lobby = (await party.run("game start", team_a="me, Gus")).response
    await party.fill(await taps(party, lobby, "Add players", "Add guests", at_most=2), "Hal, Jo")
    return lobby


async def test_a_full_lobby_goes_round_every_pairing(party):
    lobby = await full_lobby(party)
    for pair in ("Ann & Hal", "Ann & Jo", "Ann & Gus"):
        await party.tap(lobby, "Swap partners")
        assert pair in text_of(lobby)


async def test_joining_a_full_team_from_the_other_one_swaps_two_players(party):
    lobby = await full_lobby(party)
    await taps(party, lobby, "Join red", "Jo", at_most=2)
    await party.tap(lobby, "Start")
    assert await teams(party) == ["Jo Gus", "Hal Ann"]
