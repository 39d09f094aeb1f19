"""A simulated server with the real bot in it, on a real database."""

import asyncio
import functools
import json
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord.results import ResponseMessage

from bot.app import create_bot
from bot.sheets.export_json import export_json
from tests.limits import check_request

NAMES = ("Ann", "Bo", "Cy", "Dee")


def text_of(thing):
    """All that a message or a reply says."""
    message = getattr(thing, "response", thing)
    embeds = [f"{e.description}\n{e.footer.text or ''}" for e in message.embeds]
    return "\n".join([message.content or "", *embeds]).strip()


def controls(message):
    message = getattr(message, "response", message)
    return [control for row in message.components for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def refusal(reply):
    """The text of a reply that must be private."""
    assert reply.response.ephemeral, text_of(reply)
    return text_of(reply)


class Party:
    """Ann, Bo, Cy and Dee, a spectator called Eve, and Boss, who has Manage Server."""

    def __init__(self, env, path, name="Porch"):
        self.env, self.path = env, path
        self._last_taps = {}
        self.guild = env.create_guild(name)
        self.general = self.guild.create_text_channel("general")  # where the welcome card lands
        self.channel = self.guild.create_text_channel("die")
        self.ann, self.bo, self.cy, self.dee, self.eve = map(self.member, (*NAMES, "Eve"))
        role = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.boss = self.member("Boss", roles=[role])

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def run(self, command, actor=None, /, where=None, **options):
        self._last_taps.pop((actor or self.ann).id, None)
        if command.startswith("game ") and "game" in options:  # a text, so that names suggest it
            options["game"] = str(options["game"])
        reply = await (actor or self.ann).slash(where or self.channel, command, **options)
        assert reply.acknowledged
        return reply

    async def say(self, text, by=None, where=None):
        """Mentions the bot, and gives its first answer, if any."""
        before = len(self.messages(where))
        await (by or self.ann).send(where or self.channel, f"{self.bot.user.mention} {text}")
        return next(iter(self.messages(where)[before:]), None)

    def pause_if_repeated(self, *tap):
        """The same tap twice in an instant would be a double tap, so a repeat waits a second."""
        by, *what = tap
        if self._last_taps.get(by.id) == what:
            self.env.backend.advance_clock(1.002)
        self._last_taps[by.id] = what

    async def tap(self, message, label, by=None):
        message = getattr(message, "response", message)
        self.pause_if_repeated(by or self.ann, message.id, label)
        reply = await (by or self.ann).click(message, label=label)
        assert reply.acknowledged
        return reply

    def tap_later(self, message, label, by=None):
        """For `at_once`."""
        return (by or self.ann).click(message, label=label)

    async def pick(self, message, placeholder, *wanted, by=None):
        """Picks options by the start of their labels, or members, in the menu so prompted."""
        message = getattr(message, "response", message)
        menu = next(c for c in controls(message) if placeholder in c.get("placeholder", ""))
        if "options" in menu:
            options = menu["options"]
            wanted = [next(o["value"] for o in options if o["label"].startswith(w)) for w in wanted]
        self.pause_if_repeated(by or self.ann, message.id, wanted)
        return await (by or self.ann).select(message, wanted, custom_id=menu["custom_id"])

    async def fill(self, shown, text, by=None):
        return await (by or self.ann).submit_modal(shown, {"text": text})

    async def suggest(self, command, option, typed="", by=None, **filled):
        return await (by or self.ann).autocomplete(self.channel, command, option, typed, **filled)

    async def house(self, **rules):
        for rule, value in rules.items():
            reply = await self.run("house set", self.boss, rule=rule, value=str(value))
            assert not reply.response.ephemeral, text_of(reply)

    async def start(self, tracking="points", where=None, **house):
        await self.house(**house)
        teams = {
            "team_a": f"{self.ann.mention} {self.bo.mention}",
            "team_b": f"{self.cy.mention}, {self.dee.mention}",
        }
        return (await self.run("game start", where=where, tracking=tracking, **teams)).response

    async def log(self, winners, losers, score="7-3", by=None, **options):
        options |= {"score": score} if score else {}
        return await self.run("game log", by, winners=winners, losers=losers, **options)

    def messages(self, where=None):
        """The bot's public messages, oldest first, as live views."""
        channel_id = (where or self.channel).id
        stored = (
            self.env.backend.get_message(channel_id, m.id)
            for m in (where or self.channel).history()
        )
        return [ResponseMessage(self.env, m) for m in stored if m.author_id == self.bot.user.id]

    def last(self, containing="", where=None):
        return next(m for m in reversed(self.messages(where)) if containing in text_of(m))

    def board(self, where=None):
        def is_board(message):
            return any(c["custom_id"].startswith("undo:") for c in controls(message))

        return next(filter(is_board, reversed(self.messages(where))))

    async def export(self):
        return json.loads("".join([piece async for piece in export_json(self.path, self.guild.id)]))

    async def games(self):
        return (await self.export())["games"]

    async def game(self):
        return max(await self.games(), key=lambda game: game["id"])

    async def score(self):
        return (await self.game())["score"]

    async def ratings(self):
        (server,) = (await self.export())["servers"]
        return {p["name"]: p["rating"] for p in server["players"] if p["rating"]}

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self):
        await self.bot.close()
        await self.env.restart_bot(create_bot(self.path))

    async def at_once(self, *actions):
        """Sends every event before the bot has handled any."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            replies = [await action for action in actions]
        await self.env.settle()
        return replies

    @asynccontextmanager
    async def as_the_bot(self):
        """For calling services directly. The simulator then waits for the tasks that they start."""
        with self.env._bot_scope():
            yield
        await self.env.settle()

    async def deliver_again(self, event):
        payload = next(p for _, name, p in reversed(self.env.backend.transcript) if name == event)
        await self.deliver(event, payload)

    async def deliver(self, event, payload):
        self.env.backend.emit(event, payload)
        await self.env.settle()


def set_host_clock(monkeypatch, seconds_fast):
    right = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: right() + timedelta(seconds=seconds_fast))


@contextmanager
def held_back(party):
    """Collects the gateway's events in place of delivering them."""
    subscribers, held = party.env.backend.subscribers, []
    listening, subscribers[:] = list(subscribers), [lambda *event: held.append(event)]
    yield held
    subscribers[:] = listening


@asynccontextmanager
async def open_party(path, bot=None, **options):
    bot, env = bot or create_bot(path), None
    try:
        async with simcord.run(bot, settle_timeout=60, **options) as env:
            # The simulator otherwise idles 50 ms after each chat message.
            env._settle_internal = functools.partial(env._settle_internal, idle=0.002)
            party = Party(env, path)
            await env.settle()
            yield party
            for request in env.http_requests:
                check_request(request)
    finally:
        await (env.bot if env else bot).close()


@asynccontextmanager
async def in_own_task(context):
    """The simulator must be entered and left by one task, and a fixture's halves run in two."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def host():
        async with context as value:
            opened.set_result(value)
            await finished.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield await (opened if opened.done() else hosting)
    finished.set()
    await hosting
