"""Many people tap, undo and chat at once, and Discord's answers come back in any order."""

import asyncio
import random
from unittest.mock import patch

import discord
import pytest
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.game.rules import HouseRules
from bot.game.scores import say_score
from tests.harness import NAMES, Party, controls, text_of


@pytest.fixture
def chance(request):
    """Also holds each request to Discord back for some turns of the event loop."""
    lag = random.Random(request.param)

    def lagging(send):
        async def request(*arguments, **options):
            for _ in range(lag.choice([0, 0, 10, 200])):
                await asyncio.sleep(0)
            return await send(*arguments, **options)

        return request

    with (
        patch.object(FakeHTTPClient, "request", lagging(FakeHTTPClient.request)),
        patch.object(FakeWebhookAdapter, "request", lagging(FakeWebhookAdapter.request)),
    ):
        yield random.Random(request.param)


class Crowd:
    """One table's people, and what the bot's answers have led them to believe."""

    def __init__(self, party, channel, chance):
        self.party, self.channel, self.chance = party, channel, chance
        self.players = [party.ann, party.bo, party.cy, party.dee]
        self.points, self.fives, self.refused, self.undone = [], [], 0, 0

    def moves(self, count):
        board, chance = self.party.board(self.channel), self.chance
        for _ in range(count):
            who = chance.choice(self.players[: chance.choice([1, 4])])
            label = chance.choice([*(f"{name} +1" for name in NAMES), "Undo"])
            if chance.random() < 0.6:
                yield self, label, who.click(board, label=label)
            else:
                said = chance.choice(["five", "nice one"])
                yield self, said, who.send(self.channel, said)

    def hear(self, move, answer):
        if move == "five":
            self.fives.append(str(answer.id))
        elif move != "nice one":
            assert answer.acknowledged
            if answer.ephemeral:
                self.refused += 1
            elif move == "Undo":
                self.points.pop()
                self.undone += 1
            else:
                self.points.append(move.split()[0])

    def boards(self):
        return [m for m in self.party.messages(self.channel) if "'undo:" in str(controls(m))]

    async def check(self):
        games = await self.party.games()
        (game,) = (g for g in games if g["channel_id"] == str(self.channel.id))
        assert [p["player"] for p in game["plays"] if p["what"] == "point"] == self.points
        assert [p["message_id"] for p in game["plays"] if p["what"] == "said-it"] == self.fives
        score = [sum(name in team for name in self.points) for team in (NAMES[:2], NAMES[2:])]
        assert game["score"] == score
        assert len(self.boards()) == 1
        assert f" {say_score(tuple(score), HouseRules())} " in text_of(self.boards()[-1])


async def play_at_once(party, crowds, chance, rounds, moves):
    for crowd in crowds:
        await crowd.party.run(
            "house set", crowd.party.boss, crowd.channel, rule="target", value="99"
        )
        await crowd.party.start(where=crowd.channel)
    for _ in range(rounds):
        burst = [move for crowd in crowds for move in crowd.moves(moves)]
        chance.shuffle(burst)
        answers = await party.at_once(*(action for *_, action in burst))
        for (crowd, move, _), answer in zip(burst, answers, strict=True):
            crowd.hear(move, answer)
        await party.wait(chance.choice([0, 6]))
    for crowd in crowds:
        await crowd.check()
    for happened in ("points", "fives", "refused", "undone"):
        assert any(getattr(crowd, happened) for crowd in crowds), happened

    # A board drawn from the disk alone is the board that memory had drawn.
    live = [text_of(crowd.party.board(crowd.channel)) for crowd in crowds]
    await party.restart()
    assert live == [text_of(await c.party.run("game board", where=c.channel)) for c in crowds]


@pytest.mark.parametrize("chance", range(2), indirect=True)
async def test_one_table(party, chance):
    await play_at_once(party, [Crowd(party, party.channel, chance)], chance, rounds=12, moves=12)


@pytest.mark.parametrize("chance", [0], indirect=True)
async def test_tables_on_several_servers(party, chance):
    servers = [party, *(Party(party.env, party.path, f"Yard {n}") for n in range(5))]
    crowds = [Crowd(server, server.channel, chance) for server in servers]
    await party.env.settle()
    await play_at_once(party, crowds, chance, rounds=4, moves=8)


async def test_a_slow_redraw_does_not_revive_a_board_that_has_moved(party):
    old, moved = await party.start(), asyncio.Event()
    edit, retire = discord.InteractionResponse.edit_message, discord.PartialMessage.edit

    async def slow_edit(*arguments, **parts):
        await moved.wait()
        return await edit(*arguments, **parts)

    async def noted_retire(*arguments, **parts):
        message = await retire(*arguments, **parts)
        moved.set()
        return message

    with (
        patch.object(discord.InteractionResponse, "edit_message", slow_edit),
        patch.object(discord.PartialMessage, "edit", noted_retire),
    ):
        await party.at_once(
            party.tap_later(old, "Ann +1"), party.bo.slash(party.channel, "game board")
        )
    assert "1–0" in text_of(party.board())
    assert not controls(old)
