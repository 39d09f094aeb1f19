"""The unit of work: a transaction, the request behind it, and that server's roster."""

import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.core.changes import Change, Listener, PlayersChanged
from bot.core.names import NamedTeam
from bot.core.request import Request
from bot.core.roster import MAX_UNSEATED_GUESTS, Roster, check_room_for_guests
from bot.storage import drafts, players, settings
from bot.storage.connection import Tx
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.players import Player

if TYPE_CHECKING:
    from bot.core.hooks import Hooks, Terms

log = logging.getLogger(__name__)


class AlreadyHandled(Exception):
    """This event came before, or too late. Nothing more is done or said about it."""


@dataclass(slots=True)
class Work:
    tx: Tx
    request: Request
    roster: Roster
    _store: "Store"
    changes: list[Change] = field(default_factory=list)

    def changed(self, change: Change) -> None:
        """The listeners hear of it if the transaction commits."""
        self.changes.append(change)

    def at_table(self, channel_id: int, parent_id: int | None) -> "Work":
        return replace(self, request=self.request.at_table(channel_id, parent_id))

    def in_room(self, channel_id: int) -> "Work":
        return replace(self, request=self.request.in_room(channel_id))

    @property
    def guild_id(self) -> int:
        return self.request.guild_id

    @property
    def actor(self) -> int:
        """The player who is asking. Refuses a visitor, who has none."""
        return self.roster.root(self.own_id)

    @property
    def own_id(self) -> int:
        """The asker's own row, with no merge applied. This is the id to store in a seat."""
        row = self.roster.row_of_user(self.request.member.user_id)
        assert row is not None
        return row.id

    @property
    def told_apart(self) -> set[tuple[int, int]]:
        """Players, each with the user id of a namesake who was asked about and wasn't meant."""
        return self._store.told_apart

    @property
    def hooks(self) -> Sequence["Hooks"]:
        return self._store.hooks

    async def named_teams(self) -> list[NamedTeam]:
        return [team for hooks in self.hooks for team in await hooks.named_teams(self)]

    async def terms_of(self, game_id: int) -> "Terms | None":
        for hooks in self.hooks:
            if terms := await hooks.terms_of(self, game_id):
                return terms
        return None

    async def past_changed(self) -> None:
        for hooks in self.hooks:
            await hooks.past_changed(self)

    async def member(self, user_id: int, name: str) -> Player:
        """That member's own row, under the name just seen."""
        row = self.roster.row_of_user(user_id)
        if row is None or row.name != name:
            name = tidy(name) or "Nameless"
        if row is None:
            self._remember([row := await players.add(self.tx, self.guild_id, user_id, name)])
        elif row.name != name:
            await self.save_players([replace(row, name=name)])
        return self.roster.rows[row.id]

    async def add_guest(self, name: str) -> Player:
        check_room_for_guests(self.roster.guest_count() + 1)
        self._remember([guest := await players.add(self.tx, self.guild_id, None, name)])
        self.roster.may_have_spare_guests = True
        return guest

    async def drop_spare_guests(self) -> None:
        """Deletes the oldest of the guests who never played, once there are too many. It runs
        before a request has looked anyone up, so that nobody whom the request names can vanish."""
        self.roster.may_have_spare_guests = False
        for gone in await players.delete_unseated_guests(
            self.tx, self.guild_id, MAX_UNSEATED_GUESTS
        ):
            self._forget_on_rollback()
            self.roster.remove(gone)

    async def save_players(self, changed: list[Player]) -> None:
        if any(replace(self.roster.rows[p.id], seated_at=p.seated_at) != p for p in changed):
            self.changed(PlayersChanged())
        await players.save(self.tx, changed)
        self._remember(changed)

    async def seat(self, player_ids: Iterable[int], at: datetime | None = None) -> None:
        """Notes when they last played, since pickers list the latest players first."""
        at = at or self.request.at
        rows = [row for id_ in player_ids for row in self.roster.chain(id_)]
        await self.save_players([replace(p, seated_at=max(p.seated_at or at, at)) for p in rows])

    async def is_commissioner(self) -> bool:
        if self.request.manages_server:
            return True
        return await settings.commissioner_role(self.tx, self.guild_id) in self.request.role_ids

    async def require_commissioner(self, to_do: str) -> None:
        if not await self.is_commissioner():
            raise Refusal(
                f"Only a commissioner can {to_do}. Ask someone with Manage Server or the "
                "commissioner role."
            )

    def _remember(self, changed: list[Player]) -> None:
        self._forget_on_rollback()
        for player in changed:
            self.roster.put(player)

    def _forget_on_rollback(self) -> None:
        self.tx.on_rollback.append(lambda: self._store.forget(self.guild_id))


class Store:
    def __init__(self, database: Database, hooks: Sequence["Hooks"]) -> None:
        self.database, self.hooks = database, hooks
        self.told_apart: set[tuple[int, int]] = set()
        self.listeners: list[Listener] = []
        self._rosters: dict[int, Roster] = {}

    @asynccontextmanager
    async def transaction(self, request: Request) -> AsyncIterator[Work]:
        """For reads, and for writes that have their own guard against repeats."""
        async with self.database.transaction() as tx:
            work = Work(tx, request, await self.roster(tx, request.guild_id), self)
            yield work
            if changes := dict.fromkeys(work.changes):
                tx.on_commit += [partial(listen, request, changes) for listen in self.listeners]

    @asynccontextmanager
    async def best_effort_write(self, request: Request) -> AsyncIterator[Work]:
        """For the bookkeeping that follows a request's own write. A failure is only logged,
        because "nothing was saved" would have people repeat what was."""
        work = None
        try:
            async with self.transaction(request) as work:
                yield work
        except StorageError as error:
            if work is None:
                raise
            log.error("Bookkeeping failed: %s", error)

    @asynccontextmanager
    async def once_per_event(self, request: Request) -> AsyncIterator[Work]:
        """Runs once per request, however often Discord delivers it."""
        async with self.transaction(request) as work:
            if not await drafts.claim_event(work.tx, work.guild_id, request.event_id, request.at):
                raise AlreadyHandled
            if work.roster.may_have_spare_guests:
                await work.drop_spare_guests()
            if request.user_id is not None:
                await work.member(request.user_id, request.user_name)
            yield work
            request.check_answers_still_apply()

    def known_roster(self, guild_id: int) -> Roster | None:
        """For showing names without waiting in line for the database."""
        return self._rosters.get(guild_id)

    async def roster(self, tx: Tx, guild_id: int) -> Roster:
        if guild_id not in self._rosters:
            self._rosters[guild_id] = Roster(await players.of_guild(tx, guild_id))
        return self._rosters[guild_id]

    def forget(self, guild_id: int) -> None:
        self._rosters.pop(guild_id, None)
