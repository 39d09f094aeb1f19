"""The queue, fair teams and the recap."""

import re

import discord
import pytest

from tests.harness import labels, refusal, text_of

HOUR = 3600


def pings(party):
    sent = (r.json.get("data", r.json) for r in party.env.http_requests if isinstance(r.json, dict))
    return [
        int(user) for data in sent for user in (data.get("allowed_mentions") or {}).get("users", [])
    ]


async def teams(party):
    return [" ".join(p["name"] for p in team) for team in (await party.game())["teams"]]


async def number(party):
    return str((await party.game())["id"])


async def queue(party, *entries):
    for players in entries:
        await party.run("queue join", players=players)


async def test_singles_are_paired_in_order(party):
    await queue(party, "Gus", "Hal & Ida", "Jo", "Kit")
    assert text_of(await party.run("queue show")).splitlines()[1:] == [
        "`1` Gus & Jo",
        "`2` Hal & Ida",
        "`3` Kit, waiting for a partner",
    ]
    assert "Already" in refusal(await party.run("queue join", players="Jo"))
    await party.run(
        "queue leave", players=(await party.suggest("queue leave", "players", "jo"))[0]["value"]
    )
    await party.run("queue next")
    assert await teams(party) == ["Gus Kit", "Hal Ida"]


async def test_the_next_team_is_pinged_once_and_one_tap_starts_them(party):
    board = await party.start()
    await party.tap(await party.tap(board, "Queue", party.eve), "I got next", party.eve)
    await party.run("queue join", players="Gus")
    await party.run("game score", score="3-7")
    await party.run("undo")
    await party.run("game score", score="4-7")
    assert pings(party) == [party.eve.id]
    call = party.last("you're up")
    await party.tap(call, "Start", party.eve)
    assert await teams(party) == ["Cy Dee", "Eve Gus"]
    assert "Eve +1" in labels(call)
    assert "Nobody yet" in text_of(await party.run("queue show"))


async def test_a_team_that_is_not_there_goes_to_the_back(party):
    await party.start()
    await queue(party, "Gus, Hal", f"{party.eve.mention}, Ida")
    await party.run("game score", score="7-0")
    await party.tap(party.last("you're up"), "Skip Gus & Hal")
    assert pings(party) == [party.eve.id]
    stale = party.last("you're up")
    await party.run("queue skip")
    assert not labels(stale)
    await party.run("queue next")
    assert await teams(party) == ["Ann Bo", "Gus Hal"]
    assert not labels(party.last("call is over"))


async def test_winners_stay_on_only_up_to_the_cap(party):
    await party.start(winners_stay=2)
    await queue(party, "Gus, Hal", "Ida, Jo", "Kit, Lu")
    for expected in (["Ann Bo", "Gus Hal"], ["Ida Jo", "Kit Lu"]):
        await party.run("game score", score="7-0")
        await party.run("queue next")
        assert await teams(party) == expected


async def test_a_channels_tables_share_one_queue(party):
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    (thread,) = party.channel.threads
    await party.start()
    await party.run("game start", where=thread, team_a="Max, Ned", team_b="Oz, Pia")
    await queue(party, "Gus, Hal", "Ida, Jo")
    await party.run("game score", where=thread, score="7-0")
    await party.run("game score", score="7-0")
    assert "Gus & Hal:" in text_of(party.last("you're up", thread))
    assert "Ida & Jo:" in text_of(party.last("you're up"))
    elsewhere = party.guild.create_text_channel("other")
    assert "Nobody yet" in text_of(await party.run("queue show", where=elsewhere))


async def test_only_they_or_a_commissioner_take_a_member_out(party):
    await party.run("queue join", party.eve)
    assert "commissioner" in refusal(await party.run("queue leave", players="Eve"))
    assert "aren't in" in refusal(await party.run("queue leave"))
    card = await party.run("queue show")
    await party.tap(await party.tap(card, "More", party.eve), "Leave queue", party.eve)
    assert "Nobody yet" in text_of(card)


async def test_the_queue_has_a_limit_and_empties_when_the_night_is_over(party):
    await queue(party, *(f"A{n}, B{n}" for n in range(20)))
    assert "40" in refusal(await party.run("queue join"))
    await party.wait(5 * HOUR)
    await party.run("queue next")
    await party.wait(5 * HOUR)
    assert "A2 & B2" in text_of(await party.run("queue show"))
    await party.wait(HOUR)
    assert "Nobody yet" in text_of(await party.run("queue show"))


async def test_fair_teams_split_the_strong_players(party):
    for lost in range(5):
        await party.log("Gus, Hal", "Ida, Jo", f"7-{lost}")
    suggested = await party.run("teams", players="Gus, Hal, Ida, Jo")
    assert "50%" in text_of(suggested)
    await party.tap(suggested, "Start")
    assert all(("Gus" in team) != ("Hal" in team) for team in await teams(party))

    await party.run("game score", score="7-5")
    lobby = (await party.run("game start", team_a="Gus, Hal")).response
    for label in ("Add players", "Ida", "Jo", "Back", "Options", "Fair teams"):
        await party.tap(lobby, label)
    assert "Gus & Hal" not in text_of(lobby)
    assert "%" in text_of(lobby)
    crowd = await party.run("teams", players="Gus, Hal, Ida, Jo, A1, A2, A3, A4, A5")
    assert labels(crowd) == ["Start game 1", "Start game 2"]
    assert "Waiting" in text_of(crowd)


async def test_midnight_does_not_split_a_night(party):
    await party.wait(22 * HOUR)
    await party.log("Gus", "Hal")
    await party.wait(5 * HOUR)
    await party.log("Gus", "Ida")
    await party.wait(17 * HOUR)
    await party.log("Jo", "Kit")
    assert "Friday 2 January 2026 · 1 game" in text_of(await party.run("recap"))
    for when in ("yesterday", "thursday", "1 Jan"):
        assert "Thursday 1 January 2026 · 2 games" in text_of(await party.run("recap", when=when))
    assert "No games" in refusal(await party.run("recap", when="2025-06-13"))


async def test_a_twelve_player_night(party):
    fay, gil = party.member("Fay"), party.member("Gil")
    board = await party.start()
    await party.tap(await party.tap(board, "Queue", party.eve), "I got next", party.eve)
    await party.run("queue join", fay)
    await party.run("queue join", gil, players="me, Hal")
    await queue(party, "Ida, Jo", "Kit, Lu")
    await party.run("game score", score="0-4")
    await party.run("play", what="sink", player="Ann", defender="Cy")
    await party.cy.send(party.channel, "you were down five")
    await party.tap(await party.run("game score", score="7-4"), "Yes")

    await party.tap(party.last("you're up"), "Start")
    await party.tap(party.board(), "Bo +1")
    await party.run("game sub", player="Bo", substitute="Kit")
    await party.restart()
    await party.run("game score", score="1-6")
    await party.tap(party.board(), "Eve +1")
    game = await party.game()
    assert await teams(party) == ["Ann Kit", "Eve Fay"]
    assert game["plays"][0]["player"] == "Bo"
    assert pings(party) == [party.eve.id, fay.id, gil.id]

    entries = "Ann & Bo, Cy & Dee, Eve & Fay, Gil & Hal, Ida & Jo, Kit & Lu"
    await party.tap(await party.run("tournament create", name="Porch Cup", teams=entries), "Start")
    await party.tap(party.last("Porch Cup"), "Play match 1")
    await party.run("game score", score="7-5")

    async def sides(match):
        return [c["value"] for c in await party.suggest("tournament result", "winner", match=match)]

    upper, lower = await sides(2)
    await party.run("tournament result", match=2, winner=upper, score="7-3")
    await party.run("tournament result", match=2, winner=lower, score="7-3")
    assert lower in await sides(4)
    for match in (3, 4, 5):
        champion = (await sides(match))[1]
        await party.run("tournament result", match=match, winner=champion, score="7-2")
    assert champion == lower
    assert f"👑 {champion}" in text_of(party.last("Porch Cup"))

    (picture,) = (await party.run("recap")).response.attachments
    for said in (
        "7 games",
        "Ann & Bo, from 0–4 down",
        "Most sinks: Ann, with 1",
        "Most fives: Cy, with 1",
    ):
        assert said in picture.description
    assert len(re.findall(r"\w: [+−]?\d+ \(\d–\d\)", picture.description)) == 12


async def test_a_mistaken_start_or_substitution_gives_places_back(party):
    await party.start()
    await queue(party, "Gus, Hal", "Ida, Jo")
    await party.run("game sub", player="Ann", substitute="Gus")
    await party.run("undo")
    await party.run("game score", score="7-0")
    await party.run("queue next")
    await party.tap(await party.run("game end"), "Throw away")
    assert "`1` Gus & Hal" in text_of(await party.run("queue show"))


async def test_winners_can_step_off_and_a_team_that_leaves_is_replaced(party):
    await party.start()
    await queue(party, "Gus, Hal", "Ida, Jo", "Kit, Lu")
    await party.run("game score", score="7-0")
    await party.run("queue leave", players="Gus, Hal")
    await party.tap(party.last("Ida & Jo: you're up"), "Winners step off")
    assert await teams(party) == ["Ida Jo", "Kit Lu"]


async def test_singles_play_alone_at_a_table_of_one_against_one(party):
    await party.run("game start", team_a="Gus", team_b="Hal")
    await queue(party, "Ida", "Jo")
    await party.run("game score", score="7-0")
    await party.run("queue next")
    assert await teams(party) == ["Gus", "Ida"]


async def test_no_button_seats_someone_who_is_at_another_table(party):
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    await party.start()
    await party.run("game score", score="7-0")
    offers = {"Rematch": party.board(), "Start": await party.run("teams", players="Cy, Hal")}
    await party.run("game start", where=party.channel.threads[0], team_a="Gus", team_b="Cy")
    for label, offer in offers.items():
        assert "Cy is still playing game 2" in refusal(await party.tap(offer, label))
    assert len(await party.games()) == 2


def call(party):
    return text_of(party.last("you're up"))


async def test_a_fixed_score_calls_the_substitute_who_finished(party):
    await party.start()
    await queue(party, "Gus, Hal")
    await party.run("game score", score="6-3")
    await party.run("game sub", player="Bo", substitute="Kit")
    await party.run("game score", score="7-3")
    await party.run("game fix", game=await number(party), score="7-4")
    assert call(party) == "Gus & Hal: you're up against Ann & Kit."


@pytest.mark.parametrize(("score", "called"), [(None, "Gus & Hal"), ("2-1", "Ida & Jo")])
async def test_throwing_a_game_away_calls_whoever_is_next(party, score, called):
    await party.start()
    await queue(party, "Gus, Hal", "Ida, Jo")
    await party.run("game score", score="7-0")
    await party.tap(party.last("you're up"), "Start")
    if score:
        await party.run("game score", score=score)
    await party.tap(await party.run("game end"), "Throw away")
    assert call(party) == f"{called}: you're up against Ann & Bo."


async def test_the_only_team_cannot_be_skipped_and_keeps_its_call(party):
    await party.start()
    await queue(party, "Gus, Hal")
    await party.run("game score", score="7-0")
    assert "still Gus & Hal's turn" in refusal(await party.run("queue skip"))
    assert labels(party.last("you're up")) == ["Start"]


async def test_voiding_the_last_game_does_not_call_back_earlier_winners(party):
    await party.start()
    await queue(party, "Gus, Hal", "Ida, Jo", "Kit, Lu")
    await party.run("game score", score="7-0")
    await party.run("queue next")
    await party.run("game score", score="0-7")
    await party.run("game void", party.boss, game=await number(party))
    assert call(party) == "Ida & Jo, and Kit & Lu: you're up."


async def test_a_pair_that_is_playing_in_another_channel_is_called_when_it_is_free(party):
    await party.start()
    await queue(party, "Gus, Hal")
    await party.run("game start", where=party.general, team_a="Gus, Hal", team_b="Ida, Jo")
    await party.run("game score", score="7-0")
    assert not any("you're up" in text_of(message) for message in party.messages())
    await party.run("game score", where=party.general, score="0-7")
    assert call(party) == "Gus & Hal: you're up against Ann & Bo."


async def test_a_single_without_a_partner_is_listed_behind_the_pair_who_will_be_called(party):
    await queue(party, "Gus", "Hal, Ida")
    shown = text_of(await party.run("queue show")).splitlines()[1:]
    assert shown == ["`1` Hal & Ida", "`2` Gus, waiting for a partner"]


async def test_a_single_who_finds_a_partner_keeps_their_place(party):
    await queue(party, "Gus", "Hal, Ida")
    menu = await party.tap(await party.tap(await party.start(), "Queue"), "Gus")
    await party.fill(await party.tap(menu, "Type names"), "Jo")
    shown = text_of(await party.run("queue show")).splitlines()[1:]
    assert shown == ["`1` Gus & Jo", "`2` Hal & Ida"]


async def test_winners_are_not_offered_next_and_losers_queue_again_together(party):
    await party.start()
    await party.run("game score", score="7-0")
    menu = await party.tap(party.board(), "Queue", party.ann)
    assert not {"I got next", "Ann", "Bo"} & set(labels(menu))
    assert "Cy & Dee are next up" in refusal(await party.tap(menu, "Cy & Dee again"))


async def test_a_guest_is_taken_out_from_the_menu(party):
    await queue(party, "Gus, Hal")
    menu = await party.tap(await party.tap(await party.start(), "Queue"), "Take someone out")
    await party.tap(menu, "Hal")
    assert text_of(party.last("out of the queue")) == "Ann took Hal out of the queue."


async def test_a_claimed_guest_who_is_called_plays_under_the_name_that_was_queued(party):
    await party.log("Gus", "Hal")
    await party.pick(await party.run("player claim", party.eve), "That's me", "Gus", by=party.eve)
    await party.start()
    await queue(party, "Gus, Hal")
    assert "Already" in refusal(await party.run("queue join", party.eve))
    await party.run("game score", score="7-0")
    await party.run("queue next")
    await party.run("commissioner unmerge", party.boss, player="Gus")
    assert await teams(party) == ["Ann Bo", "Gus Hal"]


async def order(party):
    return [line[4:] for line in text_of(await party.run("queue show")).splitlines()[1:]]


@pytest.mark.parametrize("leaving", ["Ida, Jo", "Jo", "Gus", "Hal, Kit"])
async def test_undo_gives_a_lost_place_back(party, leaving):
    await queue(party, "Gus", "Ida, Jo", "Hal", "Kit, Lu")
    notice = await party.run("queue leave", players=leaving)
    await queue(party, "Max, Ned")
    await party.restart()
    await party.tap(notice, "Undo")
    assert await order(party) == ["Gus & Hal", "Ida & Jo", "Kit & Lu", "Max & Ned"]
    assert not labels(notice)


async def test_undoing_a_skip_calls_that_team_again(party):
    await party.start()
    await queue(party, "Gus, Hal", "Ida, Jo")
    await party.run("game score", score="7-0")
    card = party.last("you're up")
    await party.tap(card, "Skip Gus & Hal")
    await party.tap(card, "Undo", party.bo)
    assert call(party) == "Gus & Hal: you're up against Ann & Bo."
    assert await order(party) == ["Gus & Hal", "Ida & Jo"]


async def test_undo_does_not_queue_someone_who_has_sat_down_since(party):
    await party.run("queue join", party.bo)
    left = await party.run("queue leave", party.bo)
    await party.start()
    assert "sat down" in refusal(await party.tap(left, "Undo", party.bo))


async def test_long_names_in_the_queues_menus_are_short_and_distinct(party):
    await queue(party, "Alexandria Ocampo Reyes, Alexandria Ocampo Vidal")
    menu = await party.tap(await party.tap(await party.start(), "Queue"), "Take someone out")
    assert labels(menu) == ["Alexandria R.", "Alexandria V."]


async def test_a_private_thread_calls_nobody_away_from_the_channel(party):
    made = await party.bot.get_channel(party.channel.id).create_thread(name="secret")
    await made.add_user(discord.Object(party.ann.id))
    (thread,) = party.channel.threads
    await party.start()
    await party.run("game start", where=thread, team_a="Max, Ned", team_b="Oz, Pia")
    await queue(party, f"{party.eve.mention}, Gus")
    await party.run("game score", where=thread, score="7-0")
    assert text_of(party.last("you're up", thread)).startswith("Eve & Gus")
    assert pings(party) == []
    await party.run("game score", score="7-0")
    assert call(party).endswith("Gus: you're up against Ann & Bo.")
    assert pings(party) == [party.eve.id]
