import json
from pathlib import Path

import discord
import pytest

from bot.app import create_bot
from bot.storage.connection import Tx
from cogs.fives import watch as fives
from tests.harness import labels, open_party, refusal, text_of

LINES = Path(__file__).parents[1] / "cases" / "fives.jsonl"


@pytest.fixture(autouse=True)
def gather_quickly(monkeypatch):
    monkeypatch.setattr(fives, "GATHER_SECONDS", 0.01)


async def offenders(party):
    return [p["player"] for p in (await party.game())["plays"] if "message_id" in p]


async def test_every_case_through_chat(party):
    await party.start()
    expected = []
    for case in map(json.loads, LINES.read_text("utf-8").splitlines()):
        message = await party.ann.send(party.channel, case["text"])
        expected += [str(message.id)] * case["violation"]
    assert [play["message_id"] for play in (await party.game())["plays"]] == expected


async def test_a_message_costs_one_drink_however_it_arrives(party):
    await party.start()
    message = await party.bo.send(party.channel, "bizz")
    await party.restart()
    await party.bo.edit(message, "five")
    assert await offenders(party) == ["Bo"]
    await party.deliver_again("MESSAGE_UPDATE")
    await party.bo.edit(message, "seven, five, seven")
    await party.cy.send(party.channel, "five https://example.com")
    said = next(p for _, n, p in party.env.backend.transcript if "example" in f"{n}{p}")
    await party.deliver("MESSAGE_CREATE", said)
    await party.deliver("MESSAGE_UPDATE", said)
    assert await offenders(party) == ["Bo", "Cy"]
    assert (await party.game())["teams"][0][1]["cup"] == 4


async def test_the_bots_own_words_and_command_options_never_count(party):
    await party.start(fives="always")
    await party.run("game score", score="5-3")
    answer = await party.run("ruling", question="can I say five")
    await answer.response.message.edit(content="five")
    await party.env.settle()
    assert await offenders(party) == []


async def test_fifty_gets_a_look(party):
    await party.start()
    await party.ann.send(party.channel, "fifty")
    assert [str(r.emoji) for r in party.channel.history()[-1].reactions] == ["👀"]
    assert await offenders(party) == []


@pytest.mark.parametrize(
    ("house", "called"),
    [
        ({"fives": "off"}, []),
        ({"fives": "players"}, ["Ann", "Bo"]),
        ({"fives": "everyone"}, ["Ann", "Eve", "Bo"]),
        ({"fives_digits": "off"}, ["Ann"]),
    ],
)
async def test_who_is_watched(party, house, called):
    await party.start(**house)
    for member, text in [(party.ann, "five"), (party.eve, "seven"), (party.bo, "5")]:
        await member.send(party.channel, text)
    assert await offenders(party) == called


async def test_always_needs_no_game_and_anyone_but_the_offender_can_pardon(party):
    await party.house(fives="always")
    await party.eve.send(party.channel, "high five")
    notice = party.last("forbidden")
    assert "Eve **1×**" in text_of(await party.run("leaderboard", by="fives"))
    assert "yourself" in refusal(await party.tap(notice, "Pardon", party.eve))
    await party.restart()
    await party.tap(notice, "Pardon")
    assert "pardoned" in text_of(notice)
    assert (await party.export())["servers"][0]["callouts"] == []


async def test_call_outs_neither_stale_a_button_nor_get_undone_nor_keep_a_game_awake(party):
    board = await party.start("tosses")
    await party.at_once(party.cy.send(party.channel, "five"), party.tap_later(board, "Point"))
    await party.wait(3000)
    await party.dee.send(party.channel, "seven")
    assert await party.score() == [1, 0]
    await party.wait(601)
    await party.bo.send(party.channel, "five")
    await party.tap(await party.run("undo"), "Keep playing")
    await party.run("undo")
    assert await party.score() == [0, 0]
    assert await offenders(party) == ["Cy", "Dee"]
    await party.tap(party.last("**Dee** said"), "Pardon")
    assert "Dee ●●●●●" in text_of(party.board())


async def test_chat_that_comes_late_is_ignored(party):
    await party.ann.send(party.channel, "five")
    await party.wait(2)
    await party.start()
    early = next(p for _, name, p in party.env.backend.transcript if name == "MESSAGE_CREATE")
    await party.deliver("MESSAGE_CREATE", early)
    assert await offenders(party) == []


async def test_a_flood_is_gathered_and_taps_are_answered_meanwhile(party):
    board = await party.start()
    flood = [party.cy.send(party.channel, "five") for _ in range(200)]
    *_, tap = await party.at_once(*flood, party.tap_later(board, "Ann +1"))
    plays = (await party.game())["plays"]
    assert tap.acknowledged
    assert len(plays) == 201
    assert [play["what"] for play in plays].index("point") < 5
    notices = [m for m in party.messages() if "forbidden" in text_of(m)]
    assert len(notices) == 4
    assert "197 drinks" in text_of(notices[-1])
    assert labels(notices[-1]) == ["Pardon"]


async def test_unwatched_chat_makes_no_database_call(party, monkeypatch):
    await party.start(fives="off")
    monkeypatch.setattr(party.bot.services.database, "transaction", None)
    monkeypatch.setattr(Tx, "all", None)
    await party.ann.send(party.channel, "five")
    await party.ann.send(party.guild.create_voice_channel("voice"), "five")
    assert party.env.errors == []


async def test_chat_is_neither_stored_nor_logged(party, caplog):
    caplog.set_level("INFO")
    await party.start()
    party.env.inject_error("POST", "/channels/*/messages")
    await party.ann.send(party.channel, "five platypuses")
    assert await offenders(party) == ["Ann"]
    stored = b"".join(path.read_bytes() for path in party.path.parent.glob("beerdie.db*"))
    assert b"platypus" not in stored
    assert "platypus" not in caplog.text


async def test_everything_else_works_without_the_intent(tmp_path):
    path = tmp_path / "beerdie.db"
    bot = create_bot(path, message_content=False)
    async with open_party(path, bot, approved_intents=discord.Intents.none()) as party:
        await party.start()
        await party.ann.send(party.channel, "five")
        await party.run("play", what="said-it", player="Bo")
        assert [play["player"] for play in (await party.game())["plays"]] == ["Bo"]


async def test_mending_a_message_from_before_the_game_is_not_saying_it(party):
    old = await party.ann.send(party.channel, "come ovr at 5")
    await party.wait(60)
    await party.start()
    await party.ann.edit(old, "come over at 5")
    assert await offenders(party) == []


async def test_a_flood_has_its_own_limit_and_never_fills_the_game(party, monkeypatch):
    monkeypatch.setattr("bot.play.scoring.MAX_PLAYS", 1)
    monkeypatch.setattr("bot.fives.callouts.MAX_CALLOUTS", 2)
    await party.start()
    for _ in range(3):
        await party.bo.send(party.channel, "five")
    await party.tap(party.board(), "Ann +1")
    assert [p["what"] for p in (await party.game())["plays"]] == ["said-it", "said-it", "point"]
    assert "at most 1 plays" in refusal(await party.tap(party.board(), "Ann +1"))
