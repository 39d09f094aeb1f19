"""A replay or Discord takes longer than Discord waits, and people still get their answer."""

import asyncio
from unittest.mock import patch

import discord
import pytest

from bot.league import kept_in_memory as league_cache
from cogs.kit import gate
from tests.harness import held_back, text_of


def first_response(party, since):
    return next(r.json for r in party.env.http_requests[since:] if r.path.endswith("/callback"))


def forget_the_league(party):
    """A restart or a correction wouldn't do, since either begins the replay at once."""
    party.bot.services.leaderboards._leagues._built.clear()


@pytest.fixture
def slow(monkeypatch):
    """Makes a function outlast the bot's patience. The simulator fires timers in order, so this
    doesn't depend on the machine's speed."""

    def slow_down(owner, name, patience=0.05):
        function = getattr(owner, name)

        async def held(*arguments):
            await asyncio.sleep(0.2)
            return await function(*arguments)

        monkeypatch.setattr(owner, name, held)
        monkeypatch.setattr(gate, "PATIENCE", patience)

    return slow_down


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("leaderboard", {}, "Jo **"),
        ("stats", {"player": "Jo"}, "1W 0L"),
        ("game history", {}, "beat Kit"),
        ("game start", {"team_a": "me", "team_b": "Jo"}, "0–0"),
    ],
)
async def test_a_command_outlasts_a_long_replay(party, slow, command, options, answer):
    await party.log("Jo", "Kit")
    forget_the_league(party)
    slow(league_cache, "build_league")
    since = len(party.env.http_requests)
    reply = await party.run(command, **options)
    assert first_response(party, since)["type"] == 5
    assert answer in text_of(reply)
    assert not reply.response.ephemeral


async def test_the_wait_before_deferring_runs_from_when_the_command_was_sent(party, slow):
    await party.log("Jo", "Kit")
    forget_the_league(party)
    slow(league_cache, "build_league", patience=1.3)
    since = len(party.env.http_requests)
    with held_back(party) as on_its_way:
        await party.ann.slash(party.channel, "leaderboard")
        await party.wait(1.25)
    await party.deliver(*on_its_way[0])
    assert first_response(party, since)["type"] == 5


async def test_a_slow_reply_still_notifies_those_whom_it_mentions(party, slow):
    slow(league_cache, "build_league")
    reply = await party.log("me", party.bo.mention)
    assert "Ann beat Bo" in text_of(reply)
    ping = next(r for r in reversed(party.env.http_requests) if r.method == "POST")
    assert party.bo.mention in ping.json["content"]
    assert list(map(int, ping.json["allowed_mentions"]["users"])) == [party.bo.id]


async def test_a_slow_refusal_is_still_private(party, slow):
    slow(league_cache, "build_league")
    reply = await party.run("stats", player="Zed")
    (told,) = reply.followups
    assert told.ephemeral
    assert "hasn't played" in text_of(told)
    assert reply.response is None


async def test_an_autocomplete_answers_with_nothing_until_the_replay_is_done(party, slow):
    await party.log("Jo", "Kit")
    forget_the_league(party)
    slow(league_cache, "build_league")
    assert await party.suggest("game show", "game") == []
    with patch.object(gate, "PATIENCE", 2):
        assert len(await party.suggest("game show", "game")) == 1


async def test_a_command_outlasts_fetching_its_members(party, slow):
    slow(discord.Guild, "fetch_member")
    since = len(party.env.http_requests)
    board = await party.start()
    assert first_response(party, since)["type"] == 5
    await party.tap(board, "Dee +1")
    assert "0–1" in text_of(board)


async def test_edits_of_a_board_never_line_up(party):
    board = await party.start()
    edit, waiting, most, called = discord.PartialMessage.edit, [], [], asyncio.Event()
    send = discord.abc.Messageable.send

    async def slow_edit(message, **parts):
        waiting.append(message)
        most.append(len(waiting))
        await asyncio.wait_for(called.wait(), 4)
        return await edit(waiting.pop(), **parts)

    async def noted_send(*arguments, **parts):
        message = await send(*arguments, **parts)
        if sum("forbidden" in text_of(shown) for shown in party.messages()) == 3:
            called.set()
        return message

    with (
        patch.object(discord.PartialMessage, "edit", slow_edit),
        patch.object(discord.abc.Messageable, "send", noted_send),
    ):
        await party.at_once(
            *(who.send(party.channel, "five") for who in (party.bo, party.cy, party.dee))
        )
    assert max(most) == 1
    assert "Dee drinks" in text_of(board)
