"""A party whose bot serves its page on loopback, and a browser's part played by hand."""

import asyncio
import json
import re
import socket
from contextlib import asynccontextmanager
from email.utils import format_datetime
from itertools import count
from unittest.mock import patch

import aiohttp
import discord
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.app import create_bot
from tests.harness import open_party, text_of

_numbers = count()


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def link_in(message):
    return re.search(r"https?://[^\s>]+", text_of(message))[0]


async def eventually(check):
    async with asyncio.timeout(20):
        while not (found := check()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


class Page:
    """An open page. `state` is the last that it was sent."""

    def __init__(self, site, link, stream):
        self.site, self.link, self.stream = site, link, stream
        self.state, self.heard = None, ""
        self.phone = f"phone {next(_numbers)}"

    async def next_event(self):
        async with asyncio.timeout(20):
            lines = [(await self.stream.content.readline()).decode() for _ in range(3)]
        assert lines[0], "the feed has ended"
        self.heard += "".join(lines)
        name, data = (line.partition(": ")[2].strip() for line in lines[:2])
        if name == "state":
            self.state = json.loads(data)
        return name

    async def until(self, check):
        async with asyncio.timeout(20):
            while not (self.state and check(self.state)):
                await self.next_event()
        return self.state

    async def shows(self, *score):
        wanted = [None if points is None else str(points) for points in score]
        await self.until(lambda state: scores(state["tables"][0]) == wanted)

    def keypad(self, table=0):
        return self.state["keypads"][self.state["tables"][table]["key"]]

    def key(self, label, table=0):
        return choice(self.keypad(table)["now"], label) | {"table": self.table_key(table)}

    def table_key(self, table=0):
        return self.state["tables"][table]["key"]

    async def tap(self, key, *then, **more):
        """Taps a key, and then those choices in each of the questions that follow."""
        key = self.key(key) if isinstance(key, str) else key
        self.site.party.env.backend.advance_clock(1.1)
        sent = {name: key[name] for name in ("does", "table", "text") if name in key}
        reply = await self.post("tap", **sent | more)
        for label in then:
            picked = choice(reply, label)
            sent |= {name: picked[name] for name in ("does", "answers") if name in picked}
            reply = await self.post("tap", **sent)
        return reply

    async def join(self, names, *then):
        return await self.tap({"does": "queue-in:", "text": names}, *then)

    async def act_for(self, players, action, **more):
        does = f"{action}:{','.join(str(player['id']) for player in players)}"
        return await self.tap({"does": does}, **more)

    async def post(self, address, **body):
        body = {"phone": self.phone, "number": next(_numbers)} | body
        async with self.site.http.post(f"{self.link}/{address}", json=body) as response:
            is_json = response.content_type == "application/json"
            reply = await response.json() if is_json else {"refusal": await response.text()}
            return reply | {"status": response.status}

    async def fresh(self):
        """Its state as of now, as a reload would show it."""
        self.stream.close()
        self.stream, self.state = await self.site.http.get(f"{self.link}/events"), None
        return await self.until(bool)


def scores(table):
    return [team["score"] for team in table.get("teams", ())]


def names(people):
    return [person["name"] for person in people]


def queue(state):
    return [names(team["players"]) for team in state["queue"]]


def labels_in(prompt):
    return [key["label"] for key in prompt["choices"]]


def discord_down():
    def fail(*_, **__):
        raise BackendError(503, 0, "Service Unavailable")

    return patch.object(router, "dispatch", fail)


def choice(question, label):
    assert label in labels_in(question)
    return next(key for key in question["choices"] if key["label"] == label)


class Site:
    def __init__(self, party, address, http):
        self.party, self.address, self.http = party, address, http
        self.pages = []

    async def watching_link(self, where=None):
        return link_in(await self.party.run("screen", where=where))

    async def scoring_link(self, by=None, where=None):
        card = await self.party.run("screen", where=where)
        reply = await self.party.tap(card, "Keep score", by)
        assert reply.response.ephemeral
        return link_in(reply)

    async def open(self, link):
        page = Page(self, link, await self.http.get(f"{link}/events"))
        self.pages.append(page)
        assert page.stream.status == 200
        await page.until(bool)
        return page

    async def watcher(self, where=None):
        return await self.open(await self.watching_link(where))

    async def scorer(self, by=None, where=None):
        return await self.open(await self.scoring_link(by, where))

    async def status(self, url, method="GET", **options):
        async with self.http.request(method, url, **options) as response:
            return response.status

    async def connect(self):
        host, port = self.address.split(":")
        return await asyncio.open_connection(host, port)

    async def thread(self, name, kind=discord.ChannelType.public_thread):
        home = self.party.bot.get_channel(self.party.channel.id)
        thread = await home.create_thread(name=name, type=kind)
        for member in (self.party.ann, self.party.boss):
            await thread.add_user(discord.Object(member.id))
        await self.party.env.settle()
        return self.party.channel.threads[-1]

    async def start_again(self):
        """Discord's answer to a login has a Date header, which the simulator's lacks."""
        env, bot = self.party.env, create_bot(self.party.path, web=self.address)
        set_up = bot.setup_hook

        async def logged_in():
            bot._dispatcher.clock.note_date(format_datetime(env.now()))
            await set_up()

        bot.setup_hook = logged_in
        await env.restart_bot(bot)

    async def restart(self):
        await self.party.bot.close()
        await self.start_again()


@asynccontextmanager
async def open_site(path, **options):
    address = free_address()
    async with (
        open_party(path, create_bot(path, web=address, **options)) as party,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), read_bufsize=2**20) as http,
    ):
        yield (site := Site(party, address, http))
        for page in site.pages:
            page.stream.close()
