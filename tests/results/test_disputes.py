"""A typed result pings its losers, who can set it aside until a commissioner rules."""

import pytest

from tests.harness import labels, refusal, text_of


def pinged(party):
    """The players whom the bot's messages have notified, in order."""
    names = {actor.id: name for name in ("ann", "bo", "cy", "dee") for actor in [vars(party)[name]]}
    sent = (request.json or {} for request in party.env.http_requests if request.method == "POST")
    allowed = ((body.get("data") or body).get("allowed_mentions", {}) for body in sent)
    users = (int(user) for mentions in allowed for user in mentions.get("users", ()))
    return [names[user] for user in users if user in names]


async def log_a_win(party, by=None):
    losers = f"{party.cy.mention} {party.dee.mention}"
    return await party.log(f"{party.ann.mention} {party.bo.mention}", losers, by=by)


async def disputed(party):
    await party.tap(await log_a_win(party), "Dispute", party.cy)
    return party.last()


async def standing(party):
    game = await party.game()
    return game["status"], game["disputed"]


async def test_the_losers_are_pinged_once_in_the_commands_own_reply(party):
    logged = await log_a_win(party)
    assert len(party.messages()) == 1
    assert labels(logged) == ["Undo", "Edit", "Dispute", "Why?"]
    assert logged.response.message.edited_at is None  # an edit would notify nobody
    await party.run("game fix", game=1, score="7-5")
    await party.run("game void", game=1)
    await party.run("game restore", game=1)
    assert pinged(party) == ["cy", "dee"]


async def test_nobody_is_pinged_about_what_they_typed_themselves(party):
    await log_a_win(party, by=party.cy)
    assert pinged(party) == ["dee"]


async def test_a_fix_pings_those_whom_it_turns_into_losers(party):
    await party.start()
    await party.run("game score", party.cy, score="7-3")
    assert "Dispute" not in labels(await party.run("game show"))
    fixed = await party.run("game fix", party.cy, game=1, winners="Cy")
    assert pinged(party) == ["ann", "bo"]
    await party.tap(fixed, "Dispute", party.bo)
    await party.run("game restore", party.boss, game=1, version=1)
    assert (await party.game())["winner"] == 0
    assert await standing(party) == ("finished", False)


async def test_a_disputed_game_moves_nothing_and_the_leaderboard_says_so(party):
    card = await disputed(party)
    assert "Cy disputed game #1" in text_of(card)
    assert await standing(party) == ("void", True)
    assert await party.ratings() == {}
    assert "Disputed, and left out" in text_of(await party.run("leaderboard"))
    assert "Dispute" not in labels(party.messages()[0])


async def test_a_dispute_pings_the_servers_owner_once(party):
    card = await disputed(party)
    assert [user.id for user in card.message.mentions] == [party.guild.owner.id]
    await party.tap(card, "Withdraw", party.cy)
    await party.tap(party.last("Cy withdrew"), "Dispute", party.cy)
    assert party.last("Cy disputed").message.mentions == []


@pytest.mark.parametrize("trouble", ["can't be mentioned", "can't see the channel", "is deleted"])
async def test_a_dispute_pings_the_owner_if_the_role_would_not_hear(party, trouble):
    role = party.guild.create_role("Refs", mentionable=trouble != "can't be mentioned")
    await party.run("commissioner role", party.boss, role=role)
    async with party.as_the_bot():
        channel = party.bot.get_channel(party.channel.id)
        if trouble == "is deleted":
            await channel.guild.get_role(role.id).delete()
        elif trouble == "can't see the channel":
            await channel.set_permissions(channel.guild.get_role(role.id), view_channel=False)
        else:
            await channel.set_permissions(channel.guild.me, mention_everyone=False)
    card = await disputed(party)
    assert [user.id for user in card.message.mentions] == [party.guild.owner.id]


async def test_a_dispute_pings_the_commissioner_role_if_there_is_one(party):
    role = party.guild.create_role("Refs", mentionable=True)
    await party.run("commissioner role", party.boss, role=role)
    card = await disputed(party)
    assert card.content.startswith(f"<@&{role.id}>")
    assert card.message.mentions == []
    assert [pinged_role.id for pinged_role in card.message.role_mentions] == [role.id]


async def test_logging_a_disputed_win_again_is_asked_about(party):
    await disputed(party)
    asked = await log_a_win(party)
    assert "Game 1 is disputed" in refusal(asked)
    await party.tap(asked, "Another game")
    assert len(await party.games()) == 2


async def test_only_a_commissioner_ends_a_dispute(party):
    card = await disputed(party)
    await party.restart()
    for command, options in [
        ("game restore", {}),
        ("game void", {}),
        ("game fix", {"score": "7-6"}),
    ]:
        assert "commissioner" in refusal(await party.run(command, game=1, **options))
    assert "commissioner" in refusal(await party.tap(card, "It stands"))
    assert "who disputed" in refusal(await party.tap(card, "Withdraw"))
    assert await standing(party) == ("void", True)


@pytest.mark.parametrize(("ruling", "status"), [("It stands", "finished"), ("Void it", "void")])
async def test_a_ruling_is_final_for_the_players_and_its_undo_reopens_the_dispute(
    party, ruling, status
):
    card = await disputed(party)
    await party.tap(card, ruling, party.boss)
    ruled = party.last("Boss ruled on game #1")
    assert await standing(party) == (status, False)
    assert {"Dispute", "Withdraw"}.isdisjoint(labels(card) + labels(ruled))
    assert "commissioner" in refusal(await party.tap(ruled, "Undo", party.cy))
    await party.tap(ruled, "Undo", party.boss)
    assert await standing(party) == ("void", True)
    await party.tap(party.last("Boss reopened"), "Withdraw", party.cy)
    assert await standing(party) == ("finished", False)


@pytest.mark.parametrize("live", [False, True])
async def test_a_losers_undo_is_a_dispute(party, live):
    if live:
        await party.start()
    await party.tap(await log_a_win(party), "Undo", party.cy)
    assert await standing(party) == ("void", True)


async def test_a_loser_cannot_reopen_a_board_that_a_typed_result_ended(party):
    board = await party.start()
    await log_a_win(party)
    assert "alone" in refusal(await party.tap(board, "Undo", party.cy))
    await party.tap(board, "Undo", party.bo)
    assert await standing(party) == ("live", False)


async def test_undoing_a_withdrawal_raises_the_dispute_again(party):
    await party.tap(await disputed(party), "Withdraw", party.cy)
    await party.tap(party.last("Cy withdrew"), "Undo", party.cy)
    assert await standing(party) == ("void", True)


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("game void", {}),
        ("game fix", {"winners": "Cy"}),
        ("game fix", {"losers": "Gus, Dee"}),
        ("game fix", {"winners": "Gus, Hal"}),
    ],
)
async def test_a_loser_cannot_overturn_a_typed_result_alone(party, command, options, live):
    if live:
        await party.start()
    await log_a_win(party)
    await party.run("game fix", party.cy, game=1, score="7-5")  # which doesn't make it theirs
    asked = await party.run(command, party.cy, game=1, **options)
    assert "can't overturn it alone" in refusal(asked)
    assert await standing(party) == ("finished", False)
    await party.tap(asked, "Dispute it", party.cy)
    assert await standing(party) == ("void", True)


async def test_a_loser_cannot_restore_their_way_out_of_a_loss(party):
    await party.log(party.cy.mention, "me")
    await party.run("game fix", game=1, winners="Ann")
    assert "alone" in refusal(await party.run("game restore", party.cy, game=1))


@pytest.mark.parametrize("last_tap", ["ann", "cy"])
@pytest.mark.parametrize(
    ("command", "options"),
    [("game void", {"game": 1}), ("game fix", {"game": 1, "winners": "Cy"}), ("undo", {})],
)
async def test_a_loser_cannot_overturn_a_boards_result_alone(party, last_tap, command, options):
    await party.start()
    await party.run("game score", score="6-3")
    await party.wait(60)
    await party.run("play", vars(party)[last_tap], what="point", player="Ann")
    await party.wait(15 * 60)
    asked = await party.run(command, party.cy, **options)
    assert "can't overturn it alone" in refusal(asked)
    assert await party.score() == [7, 3]
    await party.tap(asked, "Dispute it", party.cy)
    assert await standing(party) == ("void", True)


async def test_a_loser_can_take_back_a_boards_last_tap_at_the_table(party):
    await party.start()
    await party.run("game score", score="7-3")
    await party.wait(60)
    await party.tap(party.board(), "Undo", party.cy)
    assert await standing(party) == ("live", False)


async def test_the_winners_can_put_back_a_boards_result_that_its_only_scorer_has_flipped(party):
    await party.start()
    await party.run("game score", party.cy, score="7-3")
    await party.tap(await party.run("game fix", party.cy, game=1, winners="Cy"), "Undo", party.bo)
    assert await party.score() == [7, 3]


async def test_a_loser_can_undo_what_they_typed_themselves(party):
    await party.tap(await log_a_win(party, by=party.cy), "Undo", party.cy)
    assert await standing(party) == ("void", False)


async def test_a_commissioner_can_rule_with_a_fix(party):
    await disputed(party)
    await party.run("game fix", party.boss, game=1, winners="Cy")
    assert await party.ratings() == {"Ann": 1484, "Bo": 1484, "Cy": 1516, "Dee": 1516}
    assert [c["change"] for c in (await party.game())["changes"]] == [
        "recorded",
        "disputed",
        "fixed",
    ]


async def test_a_dispute_can_be_withdrawn_and_raised_again(party):
    await party.tap(await disputed(party), "Withdraw", party.cy)
    assert await standing(party) == ("finished", False)
    await party.tap(party.last("Cy withdrew"), "Dispute", party.dee)
    assert await standing(party) == ("void", True)
    assert pinged(party) == ["cy", "dee"]


async def test_a_dispute_is_for_the_games_players_and_for_a_week(party):
    logged = await log_a_win(party)
    assert "Only the players" in refusal(await party.tap(logged, "Dispute", party.eve))
    party.env.backend.advance_clock(8 * 86_400)
    assert "for 7 days" in refusal(await party.tap(logged, "Dispute", party.cy))


async def test_a_season_asks_before_it_closes_over_a_dispute(party):
    await disputed(party)
    await party.log("me", "Gus")
    asked = await party.run("commissioner season", party.boss, name="Spring")
    assert "still disputed" in refusal(asked)


async def test_a_typed_tournament_result_can_be_disputed(party):
    teams = f"Gus & Hal, {party.ann.mention} & {party.bo.mention}, {party.cy.mention} & Ida"
    await party.run("tournament create", name="Cup", teams=teams)
    await party.run("tournament start")
    called = len(pinged(party))
    typed = await party.run("tournament result", match=1, winner="Ann", score="7-3")
    assert pinged(party)[called:].count("cy") == 1
    assert "alone" in refusal(await party.run("tournament undo", party.cy, match=1))
    flip = await party.run("tournament result", party.cy, match=1, winner="Cy")
    assert "alone" in refusal(flip)
    await party.tap(typed, "Dispute", party.cy)
    assert "It stands" in labels(typed)
    assert await standing(party) == ("void", True)
    afresh = await party.run("tournament result", party.cy, match=1, winner="Cy", score="7-3")
    assert "while game 1 is disputed" in refusal(afresh)
    await party.tap(party.last("Cy disputed"), "It stands", party.boss)
    assert await standing(party) == ("finished", False)
