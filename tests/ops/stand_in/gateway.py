"""The gateway: one session at a time, which a client can resume."""

import json
import zlib

from aiohttp import web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS = 0, 1, 2, 6, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
MESSAGE_CONTENT = 1 << 15


class Gateway:
    def __init__(self, token, first_events):
        self.url = None
        self.down = set()  # the paths that answer 503: "/", and "/resume" for the session's own
        self.refuse_with = None  # a close code for every login
        self.allows_content = False
        self.turned_away, self.logins, self.resumes = 0, [], 0
        self.session_id, self.intents = None, 0
        self._token, self._first_events = token, first_events
        self._events, self._send, self._socket, self._transport = [], None, None, None

    @property
    def connected(self):
        return self._send is not None

    async def emit(self, name, data):
        """While the link is down, the event waits to be replayed."""
        event = {"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(json.dumps(event))
        if self._send:
            await self._send(self._events[-1])

    def cut(self):
        """Drops the link with no goodbye, and turns away new ones until `down` is cleared."""
        self.down, self._send = {"/", "/resume"}, None
        self._transport.abort()

    async def hang_up(self, code):
        """The session stays, so whether to resume it is up to the client."""
        socket, self._socket, self._send = self._socket, None, None
        await socket.close(code=code)

    async def serve(self, request):
        if request.path in self.down:
            self.turned_away += 1
            raise web.HTTPServiceUnavailable
        socket, compress = web.WebSocketResponse(), _compressor(request.query["compress"])
        await socket.prepare(request)
        self._socket, self._transport = socket, request.transport

        async def send(text):
            await socket.send_bytes(compress(text.encode()))

        await send(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == HEARTBEAT:
                await send(json.dumps({"op": HEARTBEAT_ACK}))
            elif op == REQUEST_MEMBERS:  # every typed name is a guest's
                nobody = {"members": [], "chunk_index": 0, "chunk_count": 1, "nonce": data["nonce"]}
                await self.emit("GUILD_MEMBERS_CHUNK", nobody | {"guild_id": str(data["guild_id"])})
            elif data["token"] != self._token:
                await socket.close(code=4004)
            elif op == RESUME:
                await self._resume(send, data)
            elif op == IDENTIFY and (code := await self._identify(send, data["intents"])):
                await socket.close(code=code)
        if self._send is send:
            self._send = None
        if socket is self._socket and socket.close_code in (1000, 1001):
            self.session_id = None
        return socket

    async def _identify(self, send, intents):
        """Gives a close code if the login is refused."""
        self.logins.append(intents)
        if intents & MESSAGE_CONTENT and not self.allows_content:
            return 4014
        if not self.refuse_with:
            self.session_id, self.intents = f"session{len(self.logins)}", intents
            self._events, self._send = [], send
            session = {"session_id": self.session_id, "resume_gateway_url": f"{self.url}/resume"}
            for name, data in self._first_events(session):
                await self.emit(name, data)
        return self.refuse_with

    async def _resume(self, send, data):
        if data["session_id"] != self.session_id:
            await send(json.dumps({"op": INVALID_SESSION, "d": False}))
            return
        for missed in self._events[data["seq"] :]:
            await send(missed)
        self._send = send
        await self.emit("RESUMED", {})
        self.resumes += 1


def _compressor(kind):
    if kind == "zlib-stream":
        stream = zlib.compressobj()
        return lambda data: stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)
    from compression.zstd import ZstdCompressor  # what discord.py asks for from Python 3.14

    stream = ZstdCompressor()
    return lambda data: stream.compress(data, stream.FLUSH_BLOCK)
