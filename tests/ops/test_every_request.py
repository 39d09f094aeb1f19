"""Each request of each scenario fails in turn, and the night must come out the same.

The people in a scenario do what real ones would: when a message that they need never came, they
ask for it again.
"""

import itertools

import aiohttp
import pytest
from simcord.backend.errors import BackendError

from bot.league.pictures import rating
from bot.pictures import Picture, card
from bot.tournament.pictures import drawing as bracket
from tests.harness import Party, labels, text_of
from tests.ops.support import intercepting, record, sheet

FAULTS = {
    "403": lambda: BackendError(403, 50013, "Missing Permissions"),
    "404": lambda: BackendError(404, 10008, "Unknown Message"),
    "429": lambda: BackendError(429, 0, "You are being rate limited."),
    "500": lambda: BackendError(500, 0, "Internal Server Error"),
    "reset": ConnectionResetError,
    "disconnected": aiohttp.ServerDisconnectedError,
}


class Patient(Party):
    """Carries on when an answer never comes."""

    async def run(self, command, actor=None, /, where=None, **options):
        return await (actor or self.ann).slash(self.channel, command, **options)

    async def press(self, label, by=None, or_else=None):
        """Taps the newest button so labelled; `or_else` asks for it again if there is none."""
        if not self.showing(label):
            await or_else()
        await (by or self.ann).click(self.showing(label)[-1], label=label)

    def showing(self, label):
        return [message for message in self.messages() if label in labels(message)]

    async def begin(self):
        await self.start()
        if not await self.games():  # a member's name couldn't be fetched
            await self.start()

    async def score_for(self, name):
        await self.press(f"{name} +1", or_else=lambda: self.run("game board"))


async def game(party):
    await party.begin()
    await party.score_for("Ann")
    await party.run("play", what="point", player="Cy")
    await party.run("undo")
    await party.run("game score", score="6-2")
    await party.run("game board")
    await party.score_for("Bo")


async def lobby(party):
    def open_lobby():
        return party.run("game start", team_a="Jo")

    await open_lobby()
    await party.press("Join red", party.cy, or_else=open_lobby)
    await party.press("Start")
    await party.score_for("Cy")


async def call_out(party):
    await party.run("game start", team_a="me", team_b="Jo")
    await party.ann.send(party.channel, "five")
    await party.ann.send(party.channel, "fifty")
    await party.score_for("Jo")


async def queue_ping(party):
    await party.run("game start", team_a="me, Jo", team_b="Kit, Lu")
    await party.run("queue join", party.eve, players="me, Max")
    await party.run("game score", score="7-1")
    assert sum(party.eve.mention in text_of(message) for message in party.messages()) <= 1
    if party.showing("Start"):
        await party.press("Start")
    else:
        await party.run("queue next")


async def tournament(party):
    await party.run("tournament create", teams="Jo & Kit, Lu & Max, Oz & Pat, Quin & Ray")
    await party.run("tournament start")
    await party.press("Play match 1", or_else=lambda: party.run("tournament show"))
    await party.run("game score", score="7-2")


async def importing(party):
    def upload():
        return party.run("commissioner import", party.boss, file=sheet(3))

    for _ in range(2):
        preview = await upload()
        if preview.response and "Import" in labels(preview):
            await party.boss.click(preview.response, label="Import")
        if await party.games():
            break


async def chart(party):
    await party.log("me", "Jo")
    await party.run("stats")
    await party.run("recap")


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    """Drawing is slow, and what a picture shows doesn't matter here."""
    for module in (rating, card, bracket):
        monkeypatch.setattr(module, "picture", lambda *_: Picture(b"png", "A picture"))


async def outcome(host, scenario, failing=None, fault=None):
    """Plays the scenario on a new server. Gives its record, and the requests that it made."""
    party, requests, numbers = Patient(host.env, host.path), [], itertools.count()
    await host.env.settle()

    def around(method, path, send):
        requests.append(f"{method} {path}")
        if next(numbers) == failing:
            raise fault()
        return send()

    with intercepting(around):
        await scenario(party)
    assert (await party.run("queue show")).response, "the bot no longer answers"
    games = await record(host.path, party.guild.id)
    if scenario is tournament:  # the seeds are drawn
        games = [(status, sorted(score)) for status, score, *_ in games]
    return games, requests


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(
    "scenario", [game, lobby, call_out, queue_ping, tournament, importing, chart]
)
async def test_any_one_request_can_fail(party, errors, scenario, fault):
    expected, requests = await outcome(party, scenario)
    assert expected
    assert len(requests) >= 4
    for number, sent in enumerate(requests):
        found, _ = await outcome(party, scenario, number, FAULTS[fault])
        logged, errors[:] = [*errors, *party.env.errors], []
        assert not logged, f"request {number}, {sent}: {logged}"
        assert found == expected, f"request {number}, {sent}"
