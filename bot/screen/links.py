"""Who may open a channel's web page, and who may keep score on it."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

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
from bot.storage.links import Link

LONGEST_NIGHT = timedelta(hours=24)
_USE_NOTED_EVERY = timedelta(minutes=5)

# 110 bits, in letters that can be read off a phone and typed with a TV's remote.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 22


@dataclass(frozen=True)
class LinksChanged(Change):
    """A channel's links to its web page were replaced."""


class ScreenLinks(Service):
    """Held in memory, so that a wrong link is refused with no database call."""

    def __init__(self, core: Core, lineups: Lineups) -> None:
        super().__init__(core)
        self._lineups = lineups
        self._links: dict[str, Link] = {}

    async def load(self, tx: Tx) -> None:
        self._links = {link.secret: link for link in await links.all_links(tx)}

    def find(self, secret: str, now: datetime) -> Link | None:
        link = self._links.get(secret)
        if link is None or link.player is None:
            return link
        roster = self._store.known_roster(link.guild_id)
        erased = roster is not None and roster.rows[link.player].user_id is None
        return None if erased or _has_ended(link, now) else link

    async def request(self, link: Link, event_id: int, now: datetime) -> Request:
        """A scoring link asks as its member, and a watching link as a visitor."""
        request = visitor_at(link, now, event_id)
        if link.player is None:
            return request
        async with self._store.best_effort_write(request) as work:
            member = work.roster.rows[link.player]
            if now - link.used > _USE_NOTED_EVERY and link.secret in self._links:
                await self._save(work, replace(link, used=now))
        return replace(
            request, user_id=member.user_id, user_name=member.name, manages_server=link.commissioner
        )

    async def for_watching(self, request: Request) -> Link:
        """The channel has one, which lasts until it is replaced."""
        async with self._store.once_per_event(request) as work:
            kept = next((link for link in self._of_room(request) if not link.can_score), None)
            return kept or await self._save(work, _new_link(request))

    async def for_scoring(self, request: Request) -> Link:
        """Each member has their own, which lasts the night."""
        async with self._store.once_per_event(request) as work:
            await self._check_may_score(work)
            here = self._of_room(request)
            ended = [link for link in here if link.can_score and _has_ended(link, request.at)]
            await self._remove(work, ended)
            member = work.roster.row_of_user(request.member.user_id)
            assert member is not None
            theirs = (link for link in here if link.player == member.id and link not in ended)
            link = replace(
                next(theirs, None) or _new_link(request),
                channel_id=request.channel_id,
                player=member.id,
                commissioner=await work.is_commissioner(),
                used=request.at,
            )
            return await self._save(work, link)

    async def replace_all(self, request: Request) -> Link:
        """Ends every link to the channel, and gives its new watching link."""
        async with self._store.once_per_event(request) as work:
            await self._check_may_score(work)
            request.check_sure(
                "That shuts out every TV and phone until it has the new link. Go ahead?",
                yes="Replace the links",
            )
            await self._remove(work, self._of_room(request))
            work.changed(LinksChanged())
            return await self._save(work, _new_link(request))

    async def announce_scoring(self, now: datetime) -> None:
        """After a restart, since Discord may not have been told of the last taps on a page."""
        scoring = (link for link in self._links.values() if link.can_score)
        rooms = {link.room_id: link for link in scoring if not _has_ended(link, now)}
        for link in rooms.values():
            async with self._store.transaction(visitor_at(link, now)) as work:
                for game in (await self._lineups.room(work)).in_use:
                    work.changed(GameChanged(game.id))
                work.changed(QueueChanged(link.room_id))

    def _of_room(self, request: Request) -> list[Link]:
        room = (request.guild_id, request.room_id)
        return [link for link in self._links.values() if (link.guild_id, link.room_id) == room]

    async def _check_may_score(self, work: Work) -> None:
        """Each tap is checked too, against the game that it is for."""
        if table := await self._tables.in_channel(work.tx, work.request.channel_id):
            await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)

    async def _save(self, work: Work, link: Link) -> Link:
        await links.save(work.tx, link)
        work.tx.on_commit.append(lambda: self._links.update({link.secret: link}))
        return link

    async def _remove(self, work: Work, old: Iterable[Link]) -> None:
        gone = [link.secret for link in old]
        await links.remove(work.tx, gone)
        work.tx.on_commit.append(lambda: [self._links.pop(secret) for secret in gone])


def visitor_at(link: Link, now: datetime, event_id: int = 0) -> Request:
    return Request(link.guild_id, link.room_id, None, None, "A guest", event_id, now)


def _new_link(request: Request) -> Link:
    secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
    where = (request.guild_id, request.room_id, request.channel_id)
    return Link(secret, *where, None, False, request.at, request.at)


def _has_ended(link: Link, now: datetime) -> bool:
    return now - link.used >= NIGHT_GAP or now - link.given >= LONGEST_NIGHT
