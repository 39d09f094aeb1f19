"""The HTTP API, for one server with one channel, and what its members do there."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

import discord
from aiohttp import web

from tests.ops.stand_in.gateway import MESSAGE_CONTENT, Gateway

APPLICATION, GUILD = "1000", "2000"
CHANNEL = {"id": "3000", "type": 0, "name": "die", "position": 0, "permission_overwrites": []}
EVERYTHING = str(discord.Permissions.all().value)
CONTENT_ALLOWED = 1 << 19
REPLY, DEFERRED_REPLY, UPDATE = 4, 5, 7


def user(name):
    id_ = APPLICATION if name == "Beer Die" else str(10**17 + int.from_bytes(name.encode()))
    return {"id": id_, "username": name, "discriminator": "0", "avatar": None}


def member(name):
    return {"user": user(name), "roles": [], "flags": 0, "permissions": EVERYTHING}


BOT = user("Beer Die") | {"bot": True}


@dataclass
class Interaction:
    message: dict | None  # the one that was tapped, or else the reply
    expired: bool = False
    answered: int = 0  # the type of its first response


def _json(data, status=200, **headers):
    """discord.py wants the content type bare, and takes a 429 with no Via for a ban."""
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code, message):
    return _json({"code": code, "message": message}, status)


class Api:
    def __init__(self, token):
        self.url, self.token = None, token
        self.gateway = Gateway(token, self._first_events)
        self.application = {
            "id": APPLICATION,
            "name": "Beer Die",
            "description": "",
            "icon": None,
            "flags": 0,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": user("Ann"),
            "verify_key": "",
        }
        self.logins_left = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000}
        self.commands, self.syncs, self.messages = [], 0, {}
        self.failing = {}  # the status for the next request with this method and path
        self.down = False  # every request gets a 503
        self.too_old = set()  # the messages whose edits are capped
        self.unknown_routes = []
        self._interactions, self._serial = {}, count()

    # What members do

    async def say(self, name, text):
        await self._post({"content": text}, user(name))

    async def command(self, name, path, **options):
        *groups, leaf = path.split()
        assert path.split()[0] in [command["name"] for command in self.commands]
        values = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        data = {"name": leaf, "type": 1, "options": values}
        for group in groups:
            data = {"name": group, "type": 1, "options": [data]}
        return await self._interact(name, 2, data | {"id": "1"}, None)

    async def tap(self, name, message, label):
        buttons = [button for row in message["components"] for button in row["components"]]
        custom_id = next(b["custom_id"] for b in buttons if b.get("label") == label)
        return await self._interact(name, 3, {"component_type": 2, "custom_id": custom_id}, message)

    async def _interact(self, name, kind, data, message):
        id_ = self._snowflake()
        interaction = self._interactions[f"token{id_}"] = Interaction(message)
        event = {
            "id": id_,
            "token": f"token{id_}",
            "application_id": APPLICATION,
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": GUILD,
            "channel": CHANNEL,
            "member": member(name),
            "app_permissions": EVERYTHING,
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": GUILD},
        }
        await self.gateway.emit(
            "INTERACTION_CREATE", event | ({"message": message} if message else {})
        )
        return interaction

    # What the bot asks for

    def app(self):
        app = web.Application(middlewares=[self._gatekeeper])
        app.add_routes(web.get(path, self.gateway.serve) for path in ("/", "/resume"))
        for route, handler in {
            "GET /users/@me": lambda _: BOT,
            "GET /oauth2/applications/@me": lambda _: self.application,
            "PATCH /applications/@me": self._edit_application,
            "GET /gateway/bot": self._gateway_bot,
            "GET /applications/{app}/commands": lambda _: self.commands,
            "PUT /applications/{app}/commands": self._sync,
            "POST /interactions/{id}/{token}/callback": self._callback,
            "POST /webhooks/{app}/{token}": self._send,
            "PATCH /webhooks/{app}/{token}/messages/@original": self._edit,
            "POST /channels/{channel}/messages": self._send,
            "PATCH /channels/{channel}/messages/{message}": self._edit,
        }.items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", _as_handler(handler))
        return app

    @web.middleware
    async def _gatekeeper(self, request, handler):
        route = f"{request.method} {request.path.removeprefix('/api/v10')}"
        if self.down:
            return _error(503, 0, "Service Unavailable")
        if request.match_info.get("message") in self.too_old:
            return _json({"code": 30046, "message": "Too many edits", "retry_after": 600}, 429)
        if request.match_info.http_exception:
            self.unknown_routes.append(route)
        elif token := request.match_info.get("token"):
            interaction = self._interactions[token]
            if interaction.expired:
                return _error(404, 10062, "Unknown interaction")
            if interaction.answered and route.endswith("/callback"):
                return _error(400, 40060, "Interaction has already been acknowledged.")
        elif "/api/" in request.path and request.headers["Authorization"] != f"Bot {self.token}":
            return _error(401, 0, "401: Unauthorized")
        if status := self.failing.pop(route, None):
            return _json({"message": "Not now", "retry_after": 0.2, "global": False}, status)
        return await handler(request)

    async def _edit_application(self, request):
        change = await request.json()
        if "install_params" in change and not self.application["bot_public"]:
            return _error(400, 50035, "Cannot have install fields on a private application.")
        self.application |= change
        self.gateway.allows_content = bool(self.application["flags"] & CONTENT_ALLOWED)
        return self.application

    def _gateway_bot(self, _):
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins_left}

    async def _sync(self, request):
        ids = {"id": "1", "application_id": APPLICATION}
        self.commands = [command | ids for command in await request.json()]
        self.syncs += 1
        return self.commands

    async def _callback(self, request):
        interaction, body = self._interactions[request.match_info["token"]], await _body(request)
        reply = {"interaction": {"id": request.match_info["id"], "type": 2}}
        if body["type"] in (REPLY, DEFERRED_REPLY):
            interaction.message = await self._post(body.get("data", {}), BOT)
        elif body["type"] == UPDATE:
            interaction.message.update(body["data"])
        if body["type"] in (REPLY, DEFERRED_REPLY, UPDATE):
            reply["interaction"]["response_message_id"] = interaction.message["id"]
            reply["resource"] = {"type": body["type"], "message": interaction.message}
        interaction.answered = body["type"]
        return reply

    async def _send(self, request):
        return await self._post(await _body(request), BOT)

    async def _edit(self, request):
        where = request.match_info
        tapped = self._interactions.get(where.get("token"))
        message = tapped.message if tapped else self.messages[where["message"]]
        message.update(await _body(request))
        return message

    async def _post(self, body, author):
        message = {
            "id": self._snowflake(),
            "channel_id": CHANNEL["id"],
            "guild_id": GUILD,
            "author": author,
            "type": 0,
            "content": body.get("content") or "",
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            "flags": body.get("flags", 0),
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "edited_timestamp": None,
        }
        self.messages[message["id"]] = message
        if not discord.MessageFlags._from_value(message["flags"]).ephemeral:
            hidden = {} if self.gateway.intents & MESSAGE_CONTENT else {"content": ""}
            sender = {"member": member(author["username"])}
            await self.gateway.emit("MESSAGE_CREATE", message | sender | hidden)
        return message

    def _first_events(self, session):
        guilds = [{"id": GUILD, "unavailable": True}]
        yield "READY", session | {"v": 10, "user": BOT, "guilds": guilds}
        everyone = {"id": GUILD, "name": "@everyone", "permissions": EVERYTHING}
        guild = {"id": GUILD, "name": "Porch", "unavailable": False, "roles": [everyone]}
        yield "GUILD_CREATE", guild | {"channels": [CHANNEL], "members": [member("Beer Die")]}

    def _snowflake(self):
        return str(discord.utils.time_snowflake(datetime.now(UTC)) + next(self._serial))


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json()


def _as_handler(function):
    """`function` may be plain or async, and may give a response or just its JSON."""

    async def handle(request):
        answer = await discord.utils.maybe_coroutine(function, request)
        return answer if isinstance(answer, web.Response) else _json(answer)

    return handle
