"""What a board says, and what it leaves out."""

import discord
import pytest

from tests.harness import controls, labels, refusal, text_of


async def test_a_new_board_has_its_number_and_little_else(party):
    await party.house(skunked="on", left_hand="on")
    board = await party.run("game start", team_a="me", team_b="Gus")
    assert text_of(board).splitlines() == [
        "# 🔵 0–0 🔴",
        "🔵 **Ann**",
        "🔴 **Gus**",
        "-# Plink (hit a cup, fell off uncaught)",
        "-# Plunk (in a defender's cup)",
        "-# Bizz! (said 5 or 7, not bizz or buzz)",
        "",
        "-# Game #1 · Commission rules · to 7, win by 2",
    ]


async def test_odds_take_one_line_once_everyone_has_placed_and_go_at_the_first_play(party):
    for lost in range(5):
        await party.log("me", "Gus", f"7-{lost}")
    board = await party.run("game start", team_a="me", team_b="Gus")
    assert text_of(board).count("% to win") == 1
    await party.tap(board, "Ann +1")
    assert "% to win" not in text_of(board)


async def test_a_result_says_why_the_ratings_moved(party):
    board = await party.start()
    await party.run("game score", score="6-4")
    await party.tap(board, "Ann +1")
    assert "Cy" in refusal(await party.tap(board, "Why?", party.cy))


async def test_a_matchs_board_names_each_team_with_its_players(party, no_brackets_drawn):
    teams = {"Owls": "Jo & Kit", "Bats": "Lu & Max", "Cats": "Oz & Pat"}
    await party.run("tournament create", name="Cup", teams=", ".join(map(": ".join, teams.items())))
    await party.run("tournament start")

    def named(board):
        return [name for name, pair in teams.items() if f"{name} ({pair})" in text_of(board)]

    assert len(named(await party.run("tournament play", match=1))) == 2
    await party.restart()
    await party.run("game score", score="7-0")
    assert len(named(party.board())) == 2


async def test_a_game_just_for_fun_says_so(party):
    board = await party.start(rated="off")
    assert "just for fun" in text_of(board)


async def test_logged_by_appears_only_with_a_second_scorer(party):
    board = await party.start()
    await party.tap(board, "Ann +1")
    assert "logged by" not in text_of(board)
    await party.tap(board, "Cy +1", party.bo)
    assert "logged by Bo" in text_of(board)


@pytest.mark.parametrize(
    ("fix", "said"),
    [("By Dee", "Ann changed Point: Bo to Point: Dee"), ("Remove it", "Ann removed Point: Bo")],
)
async def test_a_fix_far_back_is_named(party, fix, said):
    board = await party.start()
    for label in ("Bo +1", "Cy +1", "Ann +1", "Cy +1", "Ann +1"):
        await party.tap(board, label)
    which = await party.tap(await party.tap(board, "More"), "Fix a play")
    await party.tap(await party.pick(which, "Newest", "Point: Bo"), fix)
    assert said in text_of(board)
    await party.tap(board, "Undo")
    assert "Ann took back a fix" in text_of(board)


async def test_whoever_throws_a_game_away_is_named(party):
    board = await party.start()
    await party.run("game score", score="6-4")
    await party.tap(await party.run("game end", party.eve), "Throw away", party.eve)
    assert "Game #1" in text_of(board)
    assert "thrown away at 6–4 by Eve" in text_of(board)


async def test_a_defenders_play_asks_and_tells_who_did_what(party):
    board = await party.start(fifa="point")
    assert "Who kicked it" in refusal(await party.tap(board, "FIFA"))
    asked = await party.pick(await party.tap(board, "More"), "Log a play", "Two hands")
    assert "Whose toss" in refusal(asked)
    await party.tap(asked, "Dee")
    assert "Two hands on Dee's toss** +1 to Cy & Dee" in text_of(board)


async def test_singles_have_no_fifa_button(party):
    await party.house(fifa="point")
    assert "FIFA" not in labels(await party.run("game start", team_a="me", team_b="Gus"))


async def test_a_sunk_player_refills_and_the_table_is_signed_once(party):
    board = await party.start(target=2)
    await party.tap(await party.tap(await party.tap(board, "Plunk"), "Ann"), "Cy's cup")
    assert "Cy finishes their cup and refills" in text_of(board)
    await party.tap(await party.tap(board, "Plunk"), "Bo")
    assert text_of(board).count("may sign the table") == 1
    assert "refill" not in text_of(board)


async def test_a_self_sink_at_nil_all_has_no_score_and_no_skunk(party):
    await party.start(self_sink_loses="on")
    await party.run("play", what="self-sink", player="Cy")
    said = text_of(party.board())
    assert "Cy & Dee lost by a self-sink" in said
    assert "0–0" not in said
    assert "Skunk" not in said


@pytest.mark.parametrize("board", [False, True])
async def test_joining_the_queue_posts_at_most_one_message(party, board):
    shown = await (party.start() if board else party.run("queue join", party.eve))
    for players in ("Gus, Hal", "Ida, Jo"):
        assert players.replace(",", " &") in refusal(await party.run("queue join", players=players))
    assert len(party.messages()) == 1
    assert "Ida & Jo" in text_of(shown)
    await party.run("queue leave", players="Gus")
    assert text_of(party.last()) == "Ann took Gus out of the queue."


async def test_leaving_the_queue_with_others_is_said_in_public(party):
    await party.run("queue join", party.eve)
    await party.run("queue join", players="Gus, Hal")
    await party.run("queue leave", party.eve, players="me, Gus, Hal")
    assert text_of(party.last()) == "Eve took Gus & Hal out of the queue."


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("game score", {"score": "2-3"}),
        ("game score", {"score": "6-8"}),
        ("game sub", {"player": "Bo", "substitute": "me"}),
    ],
)
@pytest.mark.parametrize("who", ["Eve", "Boss"])
async def test_an_onlooker_who_changes_the_game_is_named(party, command, options, who):
    await party.run("game start", party.boss, team_a=party.bo.mention, team_b="Gus")
    await party.run(command, getattr(party, who.lower()), **options)
    assert (f"ogged by {who}" in text_of(party.board())) == (who == "Eve")


async def test_a_result_leaves_the_queue_to_the_next_board(party):
    await party.start()
    await party.run("queue join", players="Gus, Hal")
    await party.run("game score", score="7-2")
    result = party.board()
    await party.run("queue next")
    assert labels(result) == ["Undo", "Edit", "Why?"]


async def test_a_disputed_games_board_says_so_until_the_ruling(party):
    await party.start()
    await party.run("game score", party.cy, score="7-3")
    board = party.board()
    await party.tap(await party.run("game fix", party.cy, game=1, winners="Cy"), "Dispute")
    assert "set aside until a commissioner rules" in text_of(board)
    await party.tap(party.last("Ann disputed"), "Void it", party.boss)
    assert "was voided" in text_of(board)


async def test_a_call_of_two_teams_tells_them_apart(party):
    await party.start(**{"winners-stay": 1})
    for players in ("Gus, Hal", "Ida, Jo"):
        await party.run("queue join", players=players)
    await party.run("game score", score="7-3")
    assert "Gus & Hal, and Ida & Jo: you're up" in text_of(party.last("you're up"))


async def test_an_erased_player_is_not_seated_again(party):
    await party.start()
    await party.run("game score", score="7-2")
    lobby = await party.run("game start", team_a=party.bo.mention)
    await party.tap(await party.run("player erase", party.bo), "Erase", party.bo)
    assert "erased" in refusal(await party.tap(party.board(), "Rematch"))
    assert "Former" not in text_of(await party.tap(lobby, "Join red"))


async def test_more_says_what_the_boards_odd_words_mean(party):
    more = await party.tap(await party.start(), "More")
    meanings = {o["label"]: o["description"] for c in controls(more) for o in c.get("options", ())}
    assert meanings["Plunk"] == "In a defender's cup"


async def test_only_those_off_the_table_are_suggested_as_substitutes(party):
    await party.start()
    await party.run("queue join", players="Gus")
    assert [c["value"] for c in await party.suggest("game sub", "substitute")] == ["Gus"]


@pytest.mark.parametrize("where", ["a voice channel", "no permission"])
async def test_a_second_table_is_offered_only_where_a_thread_can_be_made(party, where):
    if where == "a voice channel":
        party.channel = party.guild.create_voice_channel("porch")
    else:
        denied = discord.PermissionOverwrite(create_public_threads=False)
        party.channel = party.guild.create_text_channel(
            "x", overwrites={party.guild.default_role: denied}
        )
    await party.start()
    busy = await party.run("game start", team_a="Gus", team_b="Hal")
    assert labels(busy) == ["Enter final score", "Keep playing", "Throw away"]


async def tap_unknown_button(party, message):
    old = {"type": 2, "style": 1, "label": "Old", "custom_id": "lobby-pick:1:1"}
    stored = party.env.backend.get_message(party.channel.id, message.id)
    stored.components = [{"type": 1, "components": [old]}]
    return await party.tap(message, "Old")


async def test_a_button_that_the_bot_no_longer_knows_brings_a_fresh_board(party):
    old = await party.start()
    await party.tap(old, "Cy +1")
    fresh = await tap_unknown_button(party, old)
    await party.tap(fresh, "Ann +1")
    assert "1–1" in text_of(fresh)
    assert not controls(old)


async def test_with_no_game_an_unknown_button_says_what_to_run(party):
    lobby = (await party.run("game start")).response
    assert "/help" in refusal(await tap_unknown_button(party, lobby))


async def test_only_the_latest_private_receipt_stays_under_the_board(party):
    def receipts():
        shown = party.channel.history(viewer=party.ann)
        return [message.content for message in shown if message.flags.ephemeral]

    board = await party.start(rulebook="backyard")
    await party.tap(await party.tap(board, "Tink"), "Bo")
    await party.run("play", what="point", player="Cy")
    await party.tap(await party.tap(board, "Tink"), "Dee")
    assert receipts() == ["Logged Tink: Dee. It's 1–2."]
    await party.tap(board, "Ann +1")
    assert receipts() == []
    assert "2–2" in text_of(board)


async def test_a_receipt_says_why_a_play_scored_nothing(party):
    await party.run("house preset", name="dye")
    board = await party.start()
    await party.run("game score", score="10-6")
    assert "can't win" in refusal(await party.tap(await party.tap(board, "FIFA"), "Ann"))
