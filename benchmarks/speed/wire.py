"""The least Discord that the real client will talk to.

The full simulator spends more processor time on a tap than the bot does, in the same thread, and
remembers everything. This only turns requests into the JSON that Discord would send back.
"""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from time import perf_counter
from unittest.mock import patch

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from benchmarks.speed.history import GUILD

ALL = str(discord.Permissions.all().value)
REPLY, DEFERRED_REPLY, UPDATE = 4, 5, 7
PRIVATE = 64
_KEPT = 10  # messages in each channel, since they count as the bot's memory


def _user(id_, name):
    return {"id": str(id_), "username": name, "discriminator": "0", "avatar": None}


def _member(id_, name):
    return {"user": _user(id_, name), "roles": [], "flags": 0, "permissions": ALL}


_BOT = _user(1, "Bot") | {"bot": True}
_BLANK = {"type": 0, "content": "", "embeds": [], "components": [], "flags": 0, "author": _BOT}


@dataclass
class Sent:
    """One interaction. Times are from `perf_counter`."""

    channel: dict
    message: dict | None  # the one that was tapped, and then the reply
    at: float = 0
    answered: float = 0  # when its first response came that was more than a deferral
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def milliseconds(self):
        return (self.answered - self.at) * 1000


class Wire(AsyncWebhookAdapter):
    def __init__(self, bot):
        super().__init__()
        self.state = bot._connection
        self.messages = defaultdict(dict)  # by channel, then by id
        self.last_file = 0  # when one last arrived
        self.ahead = timedelta()
        self._sent, self._serial = {}, count()

    def pause(self):
        """Moves the clock on, so that the next tap isn't taken for a double one."""
        self.ahead += timedelta(seconds=1.1)

    def new_channel(self, id_=None):
        channel = {"id": id_ or self._snowflake(), "type": 0, "name": "table", "position": 0}
        self._emit("CHANNEL_CREATE", channel | {"guild_id": GUILD, "permission_overwrites": []})
        return channel

    async def command(self, channel, path, /, may_be_private=False, **options):
        *groups, leaf = path.split()
        values = [
            {"name": name, "type": 4 if isinstance(value, int) else 3, "value": value}
            for name, value in options.items()
        ]
        data = {"name": leaf, "type": 1, "options": values}
        for name in groups:
            data = {"name": name, "type": 1, "options": [data]}
        return await self._interact(channel, 2, data | {"id": "1"}, None, may_be_private)

    def find(self, channel, label):
        """The newest message with a button whose label matches that pattern, and the button."""
        for message in reversed(self.messages[channel["id"]].values()):
            for row in message["components"]:
                for button in row["components"]:
                    if re.search(label, button.get("label", "")):
                        return message, button
        return None

    async def tap(self, channel, label, may_be_private=False):
        found = self.find(channel, label)
        assert found, f"no button matches {label}"
        data = {"component_type": 2, "custom_id": found[1]["custom_id"]}
        return await self._interact(channel, 3, data, found[0], may_be_private)

    async def _interact(self, channel, kind, data, message, may_be_private=False):
        """Gives it once it has been answered. A private answer is a refusal or a question, which
        would be timed in place of the real work, so it ends the run."""
        id_ = self._snowflake()
        sent = self._sent[id_] = Sent(channel, message)
        event = {"id": id_, "token": id_, "application_id": "1", "version": 1}
        event |= {"type": kind, "data": data, "guild_id": str(GUILD), "channel": channel}
        event |= {"member": _member(channel["id"], f"Scorer {channel['id'][-4:]}")}
        event |= {"app_permissions": ALL, "attachment_size_limit": 10**7}
        event = json.loads(json.dumps(event | ({"message": message} if message else {})))
        sent.at = perf_counter()
        self._emit("INTERACTION_CREATE", event)
        await asyncio.wait_for(sent.done.wait(), 120)
        assert may_be_private or not sent.message["flags"] & PRIVATE, sent.message["content"]
        return sent

    async def request(self, route, session=None, *, payload=None, multipart=None, **_):
        """Stands in for the interactions' webhooks."""
        sent, body = self._sent[route.webhook_token], self._body(payload, multipart)
        arrived, kind = perf_counter(), body.get("type")
        if route.method == "DELETE":
            return None
        if kind in (REPLY, DEFERRED_REPLY):
            sent.message = self._save(sent.channel["id"], body.get("data", {}))
        elif kind == UPDATE or route.method == "PATCH":
            sent.message = self._save(
                sent.channel["id"], body.get("data", body), sent.message["id"]
            )
        elif kind is None:
            sent.message = self._save(sent.channel["id"], body)
        if kind in (REPLY, UPDATE, None) and not sent.answered:
            sent.answered = arrived
            sent.done.set()
        if kind is None:
            return sent.message
        about = {"id": route.webhook_token, "type": 3, "response_message_id": sent.message["id"]}
        return {"interaction": about}

    async def rest(self, route, **parts):
        """Stands in for the rest of the HTTP API."""
        if "/messages" in route.path and route.method in ("POST", "PATCH"):
            edited = route.url.rpartition("/")[2] if route.method == "PATCH" else None
            body = self._body(parts.get("json"), parts.get("form"))
            return self._save(str(route.channel_id), body, edited)
        assert route.path.endswith(("/commands", "/messages")) or route.method == "DELETE", (
            route.path
        )
        return []

    def _body(self, payload, multipart):
        if multipart and multipart[1:]:
            self.last_file = perf_counter()
        return json.loads(multipart[0]["value"] if multipart else json.dumps(payload or {}))

    def _save(self, channel_id, body, edited=None):
        kept, id_ = self.messages[channel_id], edited or self._snowflake()
        parts = {key: body[key] or _BLANK[key] for key in body.keys() & _BLANK.keys()}
        message = kept.get(id_, _BLANK) | parts | {"id": id_, "channel_id": channel_id}
        message |= {
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "edited_timestamp": None,
        }
        if id_ in kept or not edited:
            kept[id_] = message
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        self._emit("MESSAGE_UPDATE" if edited else "MESSAGE_CREATE", message | {"guild_id": GUILD})
        return message

    def _emit(self, event, payload):
        self.state.parsers[event](payload)

    def _snowflake(self):
        now = discord.utils.time_snowflake(discord.utils.utcnow())
        return str(now + next(self._serial) % 2**22)


async def _no_members(*_, **__):
    return []


@asynccontextmanager
async def on_wire(bot):
    wire, utcnow = Wire(bot), discord.utils.utcnow
    async_context.set(wire)
    bot.http.request, wire.state.query_members = wire.rest, _no_members
    await bot._async_setup_hook()
    wire.state.application_id = 1
    wire.state.user = discord.ClientUser(state=wire.state, data=_BOT)
    everyone = {"id": GUILD, "name": "@everyone", "permissions": ALL}
    guild = {"id": GUILD, "name": "Bench", "roles": [everyone], "members": [_member(1, "Bot")]}
    wire.state._add_guild_from_data(guild)
    try:
        with patch.object(discord.utils, "utcnow", lambda: utcnow() + wire.ahead):
            await bot.setup_hook()
            yield wire
    finally:
        await bot.close()


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110 - the bot has no event to offer
            await asyncio.sleep(0.02)


class Table:
    """Four guests of its own in a channel of its own, who play game after game."""

    def __init__(self, wire, number, tracking="points"):
        self.wire, self.channel, self.tracking = wire, wire.new_channel(), tracking
        self.teams = {"team_a": f"Ann{number}, Bo{number}", "team_b": f"Cy{number}, Dee{number}"}
        # The first label scores for the first team.
        self.labels = (r"Ann.*\+1", r"Cy.*\+1") if tracking == "points" else (r"Point$", r"Miss$")

    @property
    def live(self):
        return bool(self.wire.find(self.channel, self.labels[0]))

    async def start(self):
        await self.wire.command(self.channel, "game start", tracking=self.tracking, **self.teams)
        await asyncio.sleep(0.02)  # for the bot to note which message is the board

    async def tap(self, side):
        return await self.wire.tap(self.channel, self.labels[side])
