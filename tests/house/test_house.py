import discord
import pytest
from discord.utils import utcnow

from bot.core.request import Request
from bot.game.rules import POINTS_RULES, PRESETS, PROHIBITED, RULES, verdict
from bot.house.logic.changes import preset_taken
from bot.house.logic.editing import MAX_HOUSE_PLAYS
from bot.house.logic.wording import differences
from tests.harness import labels, refusal, text_of


async def shown(party, where=None):
    return text_of(await party.run("house show", where=where))


async def test_a_thread_inherits_its_channels_rules_and_a_channel_the_servers(party):
    await party.run("house set", party.boss, rule="win-by", value="3", scope="server")
    announced = await party.run("house set", rule="Sink Points", value="2")
    assert "Ann changed a play for this channel. **Plunk**: 2 points" in text_of(announced)
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    (thread,) = party.channel.threads
    await party.run("house set", where=thread, rule="target", value="11")
    await party.restart()
    await party.start(where=thread)
    await party.run("game start", team_a="Gus", team_b="Hal")
    rules = [
        [game["rules"][rule] for rule in ("target", "win-by", "sink-points")]
        for game in await party.games()
    ]
    assert rules == [[11, 3, 2], [7, 3, 2]]


async def test_a_game_keeps_the_rules_it_began_with(party):
    await party.start()
    assert "keeps the rules" in text_of(await party.run("house set", rule="target", value="21"))
    assert (await party.game())["rules"]["target"] == 7
    assert "The game in progress" in text_of(await party.run("house show"))


async def test_picking_a_book_resets_the_rest_but_not_a_commissioners_limit(party):
    await party.house(fifa="point", scorers="players")
    await party.run("house set", rule="rulebook", value="backyard")
    rules = await shown(party)
    assert "First to 11" in rules
    assert "Only a game's players" in rules
    assert "FIFA" not in rules


@pytest.mark.parametrize("scope", ["server", "channel"])
async def test_a_commissioners_new_book_lifts_neither_scorers_nor_the_lock(party, scope):
    for rule, value in [("scorers", "players"), ("locked", "on"), ("rulebook", "backyard")]:
        await party.run("house set", party.boss, rule=rule, value=value, scope=scope)
    await party.run("house preset", party.boss, name="snappa")
    await party.restart()
    rules = await shown(party)
    assert "Only a game's players" in rules
    assert "Only commissioners change the rules" in rules
    assert "Snappa" in rules


async def test_the_commissioner_role(party):
    role = party.guild.create_role("Commish")
    holder = party.member("Fay", roles=[role])
    assert "commissioner" in refusal(
        await party.run("house set", holder, rule="two-hands", value="on")
    )
    await party.run("commissioner role", party.boss, role=role)
    assert "Discretion" in text_of(
        await party.run("house set", holder, rule="two-hands", value="on")
    )


async def test_values_are_suggested_for_the_rule(party):
    assert [c["value"] for c in await party.suggest("house set", "value", rule="fifa")] == [
        "off",
        "point",
        "sit-out",
    ]
    assert (await party.suggest("house set", "rule", "redem"))[0]["value"] == "redemption"


async def test_help_names_only_commands_that_exist(party):
    named = text_of(await party.run("help")).split("`")[1::2]
    available = party.ann.available_commands(party.channel)
    assert named[0] == "/game start"
    assert all(any(f"/{command}".startswith(name) for command in available) for name in named)


async def test_the_rules_are_shown_in_sentences_and_digits(party):
    assert (await shown(party)).splitlines()[1] == (
        "First to 7 points, win by 2. The teams take turns to toss. A toss must go as high as the "
        "tallest player's head. A cup holds 5 drinks. Players say bizz for 5 and buzz for 7, in "
        "chat too."
    )
    assert (await shown(party)).endswith("All as the Commission book has it.")
    await party.house(target=11, redemption="on")
    assert (await shown(party)).endswith(
        "**Unlike the Commission book**\n- The game is to 11, not 7. (Approved)\n"
        "- The losers get one last toss each."
    )


@pytest.mark.parametrize("book", PRESETS.values(), ids=PRESETS)
def test_every_departure_from_a_book_has_a_sentence(book):
    for rule in RULES.keys() - {"rulebook", *POINTS_RULES}:
        for value in RULES[rule].values or ["the roof"]:
            if value != book.value(rule) and verdict(book.rulebook, rule, value) != PROHIBITED:
                assert len(differences(book.with_rule(rule, str(value)))) == 1, (rule, value)


async def test_a_preset_keeps_the_tables_own_plays_and_says_so(party):
    await party.run("house play", name="hole in one", points=4)
    told = await party.run("house preset", name="dye")
    assert "Your own plays stay: Hole in one" in text_of(told)
    await party.run("house preset", name="snappa")
    await party.restart()
    assert "**Hole in one**: 4 points" in await shown(party)
    assert "Field goal" not in await shown(party)


@pytest.mark.parametrize(("name", "like"), [("Bounce", "point"), ("Airball", "miss")])
async def test_a_new_name_makes_a_new_play(party, name, like):
    await party.start()
    await party.run("play", what=name, player="Ann")
    await party.run("game score", score="7-0")
    assert "added a play" in text_of(await party.run("house play", name=name, points=3))
    await party.start()
    await party.run("play", what=name, player="Ann")
    assert [game["plays"][0]["what"] for game in await party.games()] == [like, name.lower()]
    assert (await party.game())["house_plays"].keys() == {name.lower()}


async def test_a_call_out_before_the_first_play_does_not_lock_the_rules(party):
    await party.start()
    await party.ann.send(party.channel, "five")
    game = (await party.game())["id"]
    async with party.as_the_bot():
        request = Request(party.guild.id, party.channel.id, None, party.bo.id, "Bo", 1, utcnow())
        await party.bot.services.rule_changes.change_game(request, preset_taken("backyard"), game)
    await party.restart()
    assert (await party.game())["rules"]["rulebook"] == "backyard"


async def test_the_dye_preset(party):
    told = text_of(await party.run("house preset", name="dye"))
    assert "Ann set the rules to **Dye**" in told
    assert "common house rules, not a book" in told
    assert (await shown(party)).partition("**Unlike the Backyard book**\n")[2].splitlines() == [
        "- A win takes a lead of 2, not 1.",
        "- Partners toss back to back.",
        "- A FIFA is a point to the defenders.",
        "- **Field goal**: 2 points",
        "- **FIFA** (a miss, kicked up and caught): 1 point to the defenders, can't win, both "
        "throwers drink",
        "- **Tink** (hit a cup, fell off uncaught): 2 points",
    ]
    assert "not a book" not in text_of(await party.run("house preset", name="backyard"))
    assert "Field goal" not in await shown(party)


async def test_the_snappa_preset(party):
    await party.run("house preset", name="snappa")
    await party.start("tosses")
    for what in ("point", "side out", "plink", "miss", "sink"):
        await party.run("play", what=what)
    game = await party.game()
    assert (game["score"], game["rules"]["snappa"]) == ([3, 0], "on")
    # Red drank for the point, the plink and the miss, which emptied a cup, and were then sunk.
    assert [p["drinks"] for team in game["teams"] for p in team] == [0, 0, 6, 6]


async def test_a_play_is_added_changed_and_removed(party):
    added = await party.run("house play", name="Trick Shot", points=4)
    assert "Ann added a play for this channel. **Trick Shot**: 4 points" in text_of(added)
    changed = await party.run("house play", name="trick-shot", drinkers="defenders", drinks="2")
    assert "4 points, both defenders take 2 drinks" in text_of(changed)
    await party.start()
    assert "removed" in text_of(await party.run("house play", name="trick shot", remove=True))
    await party.restart()
    await party.run("play", what="trick shot", player="Cy")
    assert await party.score() == [0, 4]
    assert "Trick Shot" not in (await shown(party)).partition("The game in progress")[0]


async def test_an_added_play_is_like_any_other(party):
    await party.run("house play", name="hole in one", points=8, drinkers="defenders")
    await party.start()
    assert (await party.suggest("play", "what", "hole"))[0]["value"] == "hole-in-one"
    assert "8 points" in text_of(await party.run("ruling", question="what is a hole in one"))
    await party.tap(await party.tap(party.board(), "Hole in one"), "Bo")
    await party.run("undo")
    await party.run("play", what="Hole in one", player="Bo")
    game = await party.game()
    assert (game["score"], game["plays"][0]["what"]) == ([8, 0], "hole-in-one")
    assert game["house_plays"]["hole-in-one"]["points"] == 8
    (plays,) = (await party.tap(await party.run("game show"), "Plays")).followups
    assert "Hole in one" in text_of(plays)
    assert "Hole in one: 1 drink" in text_of(await party.run("drinks"))
    assert "8 points" in text_of(await party.run("stats", party.bo)).replace("*", "")


async def test_a_channel_can_drop_or_reset_a_play_of_the_servers(party):
    await party.run("house preset", party.boss, name="dye", scope="server")
    await party.run("house play", name="field goal", remove=True)
    await party.run("house play", name="tink", remove=True)
    await party.restart()
    rules = await shown(party)
    assert "Field goal" not in rules
    assert "uncaught): 1 point\n**Sink**" in rules
    assert "Field goal" in await shown(party, party.general)
    overridden = await party.run("house play", party.boss, name="tink", points=3, scope="server")
    assert "This channel has its own setting" in text_of(overridden)


async def test_sink_points_never_disagrees_with_the_sink(party):
    await party.run("house play", name="sink", points=0)
    assert "cup): no point" in await shown(party)
    await party.house(sink_points=2)
    await party.restart()
    assert "cup): 2 points" in await shown(party)


async def test_a_senseless_edit_is_refused_in_private_and_changes_nothing(party):
    await party.run("house play", name="sink", points=0)
    await party.house(plink_points=1)
    await party.run("house play", name="point", can_win=False)
    before = await shown(party)
    for reason, edit in {
        "0 to 9": {"name": "point", "points": -1},
        "or finish": {"name": "sink", "drinks": "lots"},
        "Nobody would drink": {"name": "catch", "drinks": "2"},
        "not both": {"name": "sink", "points": 2, "remove": True},
        "can't be removed": {"name": "catch", "remove": True},
        "no play “snk” to remove": {"name": "snk", "remove": True},
        "letters, digits": {"name": "@everyone", "points": 1},
        "no play could win": {"name": "plink", "points": 0},
    }.items():
        assert reason in refusal(await party.run("house play", **edit))
    no_way = await party.run("house set", rule="plink-points", value="0")
    assert "no play could win" in refusal(no_way)
    assert await shown(party) == before


async def test_the_longest_rules_fit_their_messages(party):
    longest = {"points": 9, "to": "defenders", "drinkers": "defenders", "drinks": "finish"}
    longest |= {"can_win": False, "turn": "again"}
    names = [f"{'w' * 19}{letter}" for letter in "abcdefghijk"]
    for name in [*names[:MAX_HOUSE_PLAYS], "catch", "miss", "dead", "low", "short", "trap", "foul"]:
        await party.run("house play", name=name, **longest)
    assert "can add 10" in refusal(await party.run("house play", name=names[-1], points=1))
    everything = await party.run("house show")
    assert "Wwwwwwwwwwwwwwwwwwwj" in text_of(everything)
    assert "take a preset" in text_of(await party.tap(everything, "Change rules"))


async def test_locked_rules_are_the_commissioners_alone(party):
    assert "commissioner" in refusal(await party.run("house set", rule="locked", value="on"))
    earlier = await party.run("house set", rule="target", value="11")
    screen = await party.tap(await party.run("house show"), "Change rules")
    await party.run("house set", party.boss, rule="locked", value="on", scope="server")
    for refused in (
        await party.tap(await party.run("house show"), "Change rules"),
        await party.run("house set", rule="target", value="21"),
        await party.run("house set", rule="locked", value="off"),
        await party.run("house preset", name="dye"),
        await party.run("house play", name="sink", points=9),
        await party.tap(screen, "Dye"),
        await party.tap(earlier, "Undo"),
    ):
        assert "while they are locked" in refusal(refused)
    assert "Dye" in text_of(await party.run("house preset", party.boss, name="dye"))


async def test_undo_brings_back_all_that_a_preset_replaced(party):
    await party.house(target=21, two_hands="on")
    await party.run("house play", name="bomb", points=4)
    before = await shown(party)
    wiped = await party.run("house preset", party.eve, name="dye")
    await party.restart()
    await party.tap(wiped, "Undo", party.boss)
    assert "Boss undid Eve's change" in text_of(wiped)
    assert not labels(wiped)
    assert await shown(party) == before


async def test_undo_leaves_other_rules_and_asks_about_later_changes_of_its_own(party):
    first = await party.run("house set", party.eve, rule="target", value="99")
    await party.run("house set", rule="win-by", value="3")
    await party.run("house set", party.eve, rule="target", value="98")
    question = await party.tap(first, "Undo", party.boss)
    assert "changed again" in refusal(question)
    assert "to 98" in await shown(party)
    await party.tap(question, "Undo both", party.boss)
    assert "to 7 points, win by 3" in await shown(party)
    assert "Boss undid" in text_of(first)


async def test_only_a_commissioner_undoes_what_only_a_commissioner_can_do(party):
    for options in (
        {"rule": "scorers", "value": "players"},
        {"rule": "target", "value": "9", "scope": "server"},
    ):
        made = await party.run("house set", party.boss, **options)
        assert "Only a commissioner" in refusal(await party.tap(made, "Undo"))


async def test_values_are_taken_as_people_would_put_them(party):
    await party.house(rulebook="Dye", redemption="knock down", finish_every=4)
    await party.house(finish_every="off")
    rules = await shown(party)
    assert "Dye rules" in rules
    assert "come off the leaders" in rules
    assert "conceded" not in rules


@pytest.mark.parametrize("name", ["MVP shot", "Big Dave special", "Behind-the-back"])
async def test_an_added_play_keeps_the_name_that_it_was_given(party, name):
    await party.run("house play", name=name, points=1)
    await party.run("house play", name=name.lower(), points=2)
    await party.run("house preset", name="backyard")
    await party.restart()
    board = await party.start()
    await party.tap(await party.tap(board, name), "Ann")
    assert f"{name}: Ann" in text_of(board)
    assert await party.score() == [2, 0]


async def test_the_servers_plays_count_towards_each_channels_limit(party):
    for number in range(MAX_HOUSE_PLAYS):
        await party.run("house play", name=f"Trick {number}", points=1)
    one_more = {"where": party.general, "points": 1, "scope": "server"}
    refused = await party.run("house play", party.boss, name="Lob", **one_more)
    assert "another table would have 11" in refusal(refused)
    shared = await party.run("house play", party.boss, name="Trick 1", **one_more)
    assert "added a play" in text_of(shared)


@pytest.mark.parametrize("rule", [{"locked": "on"}, {"scorers": "players"}])
async def test_rules_that_one_may_not_change_are_shown_without_the_editor(party, rule):
    board = await party.start(**rule)
    shown = await party.tap(await party.tap(board, "More", party.eve), "Rules", party.eve)
    assert "First to 7" in refusal(shown)
    assert not labels(shown)
    editor = await party.tap(await party.tap(board, "More", party.boss), "Rules", party.boss)
    assert "Backyard" in labels(editor)
