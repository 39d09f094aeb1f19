"""Whatever shows a game, the queue or a bracket follows it, however it was changed."""

import asyncio
import copy
from itertools import count

import discord
import pytest

from bot.core.request import Request
from bot.game.state import Play
from cogs.kit import redraws
from tests.harness import labels, text_of

_events = count(1)


async def teams(party):
    return [" ".join(p["name"] for p in team) for team in (await party.game())["teams"]]


async def queue(party, *entries):
    for players in entries:
        await party.run("queue join", players=players)


async def first_game_won_by_ann_and_bo(party, *waiting):
    await party.start()
    await queue(party, *waiting)
    await party.run("game score", score="7-3")
    return party.last("you're up")


def outside_discord(party):
    return Request(
        party.guild.id, party.channel.id, None, party.ann.id, "Ann", next(_events), party.env.now()
    )


@pytest.mark.parametrize("how", ["undo", "fix"])
async def test_the_next_game_card_follows_a_new_winner(party, how):
    card = await first_game_won_by_ann_and_bo(party, "Gus, Hal")
    if how == "undo":
        await party.run("undo")
        assert not labels(card)
        await party.run("game score", score="3-7")
    else:
        await party.run("game fix", game=1, winners="Cy")
    assert "Cy & Dee" in text_of(card)
    assert "Ann & Bo" not in text_of(card)
    await party.tap(card, "Start")
    assert await teams(party) == ["Cy Dee", "Gus Hal"]


async def test_the_next_game_card_follows_a_void_and_a_late_join(party):
    card = await first_game_won_by_ann_and_bo(party, "Gus, Hal")
    assert "Winners step off" not in labels(card)
    await queue(party, "Ida, Jo")
    assert "Winners step off" in labels(card)
    await party.run("game void", game=1)
    card = party.last("you're up")
    assert "Ann & Bo" not in text_of(card)
    await party.tap(card, "Start")
    assert await teams(party) == ["Gus Hal", "Ida Jo"]


async def test_the_next_game_card_follows_a_new_cap_on_winners_and_its_undo(party):
    await first_game_won_by_ann_and_bo(party, "Gus, Hal", "Ida, Jo")
    changed = await party.run(
        "house set", party.boss, party.general, rule="winners-stay", value="1", scope="server"
    )
    assert "Ida & Jo" in text_of(party.last("you're up"))
    await party.tap(changed, "Undo", party.boss)
    await party.tap(party.last("you're up"), "Start")
    assert await teams(party) == ["Ann Bo", "Gus Hal"]


async def test_cards_follow_a_rename_a_merge_and_an_erasure_made_in_another_channel(party):
    away = party.general
    await party.log("Zed", "Yan", where=away)
    card = await first_game_won_by_ann_and_bo(party, "Eve, Hal", "Ida, Jo")
    shown = [card, party.board(), await party.run("queue show")]
    await party.run("player rename", where=away, guest="Hal", name="Harold")
    for message in shown:
        assert "& Harold" in text_of(message)
    await party.run("commissioner merge", party.boss, away, player="Harold", into="Zed")
    assert all("& Zed" in text_of(message) for message in shown)
    await party.tap(await party.run("player erase", party.eve, away), "Erase", party.eve)
    assert not any("Eve" in text_of(m) or party.eve.mention in text_of(m) for m in shown)


async def test_start_refuses_a_matchup_that_its_card_did_not_name(party):
    card = await first_game_won_by_ann_and_bo(party, "Gus, Hal")
    as_seen = copy.deepcopy(card.components)
    await party.run("game fix", game=1, winners="Cy")
    party.env.backend.get_message(party.channel.id, card.id).components = as_seen
    assert "changed" in text_of(await party.tap(card, "Start", party.bo))
    assert len(await party.games()) == 1


async def test_a_rematch_seats_the_teams_that_its_board_names(party):
    await party.start()
    await party.run("game score", score="7-3")
    await party.run("game fix", game=1, losers="Cy, Gus")
    await party.tap(party.board(), "Rematch")
    assert await teams(party) == ["Ann Bo", "Cy Gus"]


async def test_a_game_logged_by_hand_moves_the_queue_and_its_undo_moves_it_back(party):
    await first_game_won_by_ann_and_bo(party, "Gus, Hal", "Ida, Jo")
    logged = await party.log("Gus, Hal", "Ann, Bo")
    assert all(team in text_of(party.last("you're up")) for team in ("Gus & Hal", "Ida & Jo"))
    await party.tap(logged, "Undo")
    assert all(team in text_of(party.last("you're up")) for team in ("Ann & Bo", "Gus & Hal"))
    await party.log("Gus, Hal", "Ann, Bo")
    await party.run("queue next")
    assert await teams(party) == ["Gus Hal", "Ida Jo"]


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_an_unplayed_game_gives_its_places_back_after_a_restart(party, elsewhere):
    await queue(party, "Gus, Hal", "Ida, Jo", "Kit, Lu")
    await party.run("queue next")
    await party.restart()
    where = party.guild.create_text_channel("other") if elsewhere else None
    await party.tap(await party.run("game void", party.boss, where, game=1), "Yes", party.boss)
    shown = text_of(await party.run("queue show"))
    assert all(line in shown for line in ("`1` Gus & Hal", "`2` Ida & Jo", "`3` Kit & Lu"))


async def test_a_board_names_next_those_who_will_be_called(party):
    await first_game_won_by_ann_and_bo(party, "Ann, Max", "Gus, Hal")
    assert "**Next:** Gus & Hal\n" in text_of(party.board())


async def test_singles_wait_alone_on_a_singles_board(party):
    board = await party.run("game start", team_a="Gus", team_b="Hal")
    await queue(party, "Ida", "Jo")
    assert "**Next:** Ida, then Jo" in text_of(board)


async def test_a_threads_board_and_the_queues_card_follow_a_join(party):
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    (thread,) = party.channel.threads
    board, card = await party.start(where=thread), await party.run("queue show")
    await party.tap(card, "I got next", party.eve)
    assert "**Next:** Eve" in text_of(board)
    await party.tap(await party.tap(board, "Queue", party.eve), "Leave queue", party.eve)
    assert "Nobody yet" in text_of(card)


async def test_a_board_stops_naming_a_cancelled_cup(party):
    await party.run("tournament create", name="Porch Cup", teams="Jo & Kit, Lu & Max, Oz & Pat")
    await party.run("tournament start")
    board = await party.run("tournament play", match=1)
    assert "Porch Cup" in text_of(board)
    await party.tap(await party.run("tournament cancel"), "Call it off")
    assert "Porch Cup" not in text_of(board)


@pytest.fixture
def quick_pauses(monkeypatch):
    monkeypatch.setattr(redraws, "PAUSE_SECONDS", 0.05)


async def test_a_change_made_with_no_interaction_is_drawn_in_few_edits(party, quick_pauses):
    board = await party.start()
    await queue(party, "Gus, Hal")
    ann, since = (await party.game())["teams"][0][0]["id"], len(party.env.http_requests)
    async with party.as_the_bot():
        for _ in range(7):
            await party.bot.services.scoring.play(outside_discord(party), Play("point", ann), None)
    assert "Ann & Bo win" in text_of(board)
    assert "Gus & Hal" in text_of(party.last("you're up"))
    assert len(party.env.http_requests) - since < 7


async def test_a_board_catches_up_once_discord_is_back(party, quick_pauses):
    board = await party.start()
    ann = (await party.game())["teams"][0][0]["id"]
    party.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=2)
    async with party.as_the_bot():
        await party.bot.services.scoring.play(outside_discord(party), Play("point", ann), None)
    assert "1–0" in text_of(board)


async def test_a_reply_that_is_overtaken_leaves_no_old_score_showing(party, monkeypatch):
    board, edit = await party.start(), discord.InteractionResponse.edit_message

    async def slow_at_first(response, **parts):
        await asyncio.sleep(0.2 if "1–0" in parts["content"] else 0)
        return await edit(response, **parts)

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", slow_at_first)
    await party.at_once(party.tap_later(board, "Ann +1"), party.tap_later(board, "Cy +1"))
    assert "1–1" in text_of(board)


async def test_a_score_only_fix_after_a_late_substitution_keeps_who_finished(party):
    await party.start()
    await party.run("game score", score="6-3")
    await party.run("game sub", player="Bo", substitute="Gus")
    await party.run("game score", score="7-3")
    await party.run("game fix", game=1, score="7-4")
    await party.tap(party.board(), "Rematch")
    assert await teams(party) == ["Ann Gus", "Cy Dee"]


async def test_only_the_last_board_at_a_table_offers_a_rematch(party):
    first = await party.start("result")
    await party.tap(await party.tap(first, "Ann & Bo won"), "3")
    await party.tap(first, "Rematch")
    assert "Rematch" not in labels(first)
    second = party.board()
    await party.tap(await party.run("game end"), "Throw away")
    assert "Rematch" in labels(first)
    await party.tap(second, "Undo")
    assert "Rematch" not in labels(first)


async def test_an_undo_that_comes_too_late_leads_to_edit(party):
    board = await party.start("result")
    await party.tap(await party.tap(board, "Ann & Bo won"), "3")
    await party.wait(2 * 3600)
    assert labels(await party.tap(board, "Undo")) == ["Edit"]


async def test_undo_works_on_a_sleeping_board(party):
    board = await party.start()
    await party.tap(board, "Ann +1")
    await party.wait(2 * 3600)
    await party.tap(board, "Undo")
    assert await party.score() == [0, 0]
