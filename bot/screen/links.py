"""Who may open a channel's web page, who may keep score on it, and which tables it reaches."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Protocol

from bot.common.when import NIGHT_GAP
from bot.core.changes import Change, GameChanged
from bot.core.live_games import check_scorer
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.queue.lineups import Lineups
from bot.queue.queues import QueueChanged
from bot.storage import links
from bot.storage.connection import Tx
from bot.storage.links import Link, Thread

LONGEST_NIGHT = timedelta(hours=24)
_USE_NOTED_EVERY = timedelta(minutes=5)

# 110 bits, in letters that can be read off a phone and typed with a TV's remote.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 22


class Discord(Protocol):
    """What the web page asks of the Discord client, which may not be connected."""

    def now(self) -> datetime: ...

    def channel_name(self, channel_id: int) -> str | None: ...

    async def with_rights(self, request: Request) -> Request:
        """With the asker's roles and permissions as they are now, if Discord says."""


@dataclass(frozen=True)
class LinksChanged(Change):
    """A channel's links were replaced, or have come to reach another thread."""


class ScreenLinks(Service):
    """Held in memory, so that a wrong link is refused with no database call."""

    def __init__(self, core: Core, lineups: Lineups) -> None:
        super().__init__(core)
        self._lineups = lineups
        self._links: dict[str, Link] = {}
        self._threads: dict[int, Thread] = {}

    async def load(self, tx: Tx) -> None:
        self._links = {link.secret: link for link in await links.all_links(tx)}
        self._threads = {thread.id: thread for thread in await links.all_threads(tx)}

    def find(self, secret: str, now: datetime) -> Link | None:
        link = self._links.get(secret)
        if link is None or link.player is None:
            return link
        roster = self._store.known_roster(link.guild_id)
        erased = roster is not None and roster.rows[link.player].user_id is None
        return None if erased or _has_ended(link, now) else link

    def reach(self, link: Link) -> frozenset[int]:
        """Its channel, the threads that are known to be public, and its own private thread."""
        public = (t.id for t in self._threads.values() if t.public and t.room_id == link.room_id)
        return frozenset([link.room_id, link.home, *public])

    async def unknown_threads(self) -> list[Thread]:
        async with self._store.database.transaction() as tx:
            return await links.unknown_threads(tx)

    async def note_thread(self, thread: Thread, now: datetime) -> None:
        if self._threads.get(thread.id) != thread:
            async with self._store.best_effort_write(visitor_at(thread, now)) as work:
                await links.save_thread(work.tx, thread)
                work.tx.on_commit.append(lambda: self._threads.update({thread.id: thread}))
                work.changed(LinksChanged())

    async def asker(self, link: Link, now: datetime) -> Request:
        """A scoring link asks as its member, with no special rights. Any other is a visitor."""
        request = visitor_at(link, now)
        if link.player is None:
            return request
        async with self._store.transaction(request) as work:
            member = work.roster.rows[link.player]
        return replace(request, user_id=member.user_id, user_name=member.name)

    async def note_use(self, link: Link, now: datetime) -> None:
        if link.can_score and now - link.used > _USE_NOTED_EVERY:
            async with self._store.best_effort_write(visitor_at(link, now)) as work:
                if link.secret in self._links:
                    await self._save(work, replace(link, used=now))

    async def for_watching(self, request: Request) -> Link:
        """The channel has one, and so has each private thread. It lasts until it is replaced."""
        async with self._store.once_per_event(request) as work:
            kept = next((link for link in self._given_here(request) if not link.can_score), None)
            return kept or await self._save(work, self._new_link(request))

    async def for_scoring(self, request: Request) -> Link:
        """Each member has their own, which lasts the night."""
        async with self._store.once_per_event(request) as work:
            await self._check_may_score(work)
            here = self._given_here(request)
            ended = [link for link in here if link.can_score and _has_ended(link, request.at)]
            await self._remove(work, ended)
            theirs = (link for link in here if link.player == work.own_id and link not in ended)
            link = replace(
                next(theirs, None) or self._new_link(request),
                channel_id=request.channel_id,
                player=work.own_id,
                commissioner=await work.is_commissioner(),
                used=request.at,
            )
            return await self._save(work, link)

    async def replace_all(self, request: Request) -> tuple[Link, list[tuple[int, int]]]:
        """Gives the new watching link, and the messages that show the old one."""
        async with self._store.once_per_event(request) as work:
            await self._check_may_score(work)
            request.check_sure(
                "That shuts out every TV and phone until it has the new link. Go ahead?",
                yes="Replace the links",
            )
            cards = await self._remove(work, self._given_here(request))
            work.changed(LinksChanged())
            return await self._save(work, self._new_link(request)), cards

    async def card_posted(self, request: Request, link: Link, message_id: int) -> None:
        async with self._store.best_effort_write(request) as work:
            await links.add_card(work.tx, link, request.channel_id, message_id)

    async def announce_scoring(self, now: datetime) -> None:
        """On connecting, since Discord may not have been told of the last taps on a page."""
        scoring = (link for link in self._links.values() if link.can_score)
        rooms = {link.room_id: link for link in scoring if not _has_ended(link, now)}
        for link in rooms.values():
            async with self._store.transaction(visitor_at(link, now)) as work:
                for game in (await self._lineups.room(work)).in_use:
                    work.changed(GameChanged(game.id))
                work.changed(QueueChanged(link.room_id))

    def _private_thread(self, request: Request) -> int | None:
        thread = self._threads.get(request.channel_id)
        return request.channel_id if request.parent_id and not (thread and thread.public) else None

    def _given_here(self, request: Request) -> list[Link]:
        here = request.guild_id, request.room_id, self._private_thread(request)
        return [
            x for x in self._links.values() if (x.guild_id, x.room_id, x.private_thread) == here
        ]

    def _new_link(self, request: Request) -> Link:
        secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
        where = request.guild_id, request.room_id, request.channel_id, self._private_thread(request)
        return Link(secret, *where, None, False, request.at, request.at)

    async def _check_may_score(self, work: Work) -> None:
        """Each tap is checked too, against the game that it is for."""
        if table := await self._tables.in_channel(work.tx, work.request.channel_id):
            await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)

    async def _save(self, work: Work, link: Link) -> Link:
        await links.save(work.tx, link)
        work.tx.on_commit.append(lambda: self._links.update({link.secret: link}))
        return link

    async def _remove(self, work: Work, old: Iterable[Link]) -> list[tuple[int, int]]:
        gone = [link.secret for link in old]
        work.tx.on_commit.append(lambda: [self._links.pop(secret) for secret in gone])
        return [card for secret in gone for card in await links.remove(work.tx, secret)]


def visitor_at(where: Link | Thread, now: datetime) -> Request:
    return Request(where.guild_id, where.room_id, None, None, "A guest", 0, now)


def _has_ended(link: Link, now: datetime) -> bool:
    return now - link.used >= NIGHT_GAP or now - link.given >= LONGEST_NIGHT
