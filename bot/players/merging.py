"""Joining two players into one, and members claiming a guest's history."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.common.when import NIGHT_GAP
from bot.core.names import Member, Names
from bot.core.request import Request
from bot.core.roster import GUEST_MARK, Roster
from bot.core.service import Core, Service
from bot.core.typed_names import known_player, one_player_in
from bot.core.unit_of_work import Work
from bot.league.cache import LeagueCache
from bot.storage import players
from bot.storage.players import Player
from bot.tournament.draws import event_with_both


class Merge(NamedTuple):
    player: Player
    into: Player
    id: int = 0

    @property
    def label(self) -> str:
        return f"{self.player.name}, now {self.into.name}"


class Merging(Service):
    """A merge is only a pointer from one player to the other, so undoing it loses nothing."""

    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def merge(self, request: Request, player: Names, into: Names) -> Merge:
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("merge players")
            source, target = [await _on_record(work, names) for names in (player, into)]
            if target.guest and not source.guest:
                source, target = target, source
            return await self._merge(work, source, target)

    async def claim(self, request: Request, guest_id: int) -> Merge:
        async with self._store.once_per_event(request) as work:
            guest = work.roster.rows.get(guest_id)
            if guest is None or not work.roster[guest_id].guest or guest.merged_into:
                raise Refusal(
                    "That name is no longer free to claim. A commissioner can sort it out."
                )
            return await self._merge(work, guest, work.roster[work.actor])

    async def unmerge(self, request: Request, player: Names, merge_id: int | None = None) -> Merge:
        """A button gives the `merge_id` that it was made for."""
        async with self._store.once_per_event(request) as work:
            merges, roster = await players.merges_in_force(work.tx, work.guild_id), work.roster
            newest_first = [Merge(roster.rows[id_], roster[id_]) for id_ in reversed(merges)]
            found = next((merge for merge in newest_first if _is_named(merge, player)), None)
            if found is None or found.into.erased:
                raise Refusal(
                    "That player isn't merged into anyone. Pick from the suggested names."
                )
            record = merges[found.player.id]
            if merge_id not in (None, record.id):
                raise Refusal(
                    "That merge has been undone. /commissioner unmerge has the later one."
                )
            if not work.actor == found.into.id == roster.root(record.actor):
                await work.require_commissioner("undo someone else's merge")
            await players.record_unmerge(work.tx, found.player.id, work.actor, request.at)
            await self._repoint(work, replace(found.player, merged_into=None))
            return _told_apart(roster, found.player, found.into)

    async def merged(self, request: Request) -> list[Merge]:
        async with self._store.transaction(request) as work:
            rows = work.roster.rows.values()
            return [Merge(p, work.roster[p.id]) for p in rows if p.merged_into and not p.erased]

    async def unclaimed(self, request: Request) -> list[Player]:
        """Tonight's guests and then the rest, each in alphabetical order."""
        async with self._store.transaction(request) as work:
            guests = [p for p in work.roster.current() if p.guest]
        tonight = {p.id for p in guests if p.seated_at and request.at - p.seated_at < NIGHT_GAP}
        return sorted(guests, key=lambda p: (p.id not in tonight, name_key(p.name)))

    async def _merge(self, work: Work, source: Player, target: Player) -> Merge:
        if source.id == target.id:
            raise Refusal(
                f"Both of those are {target.name}. Name two players; a member who shares a guest's "
                "name is named by @mention."
            )
        ids = work.roster.identities
        if game_id := await players.game_with_both(
            work.tx, work.guild_id, ids(source.id), ids(target.id)
        ):
            raise Refusal(
                f"{work.roster.name(source.id)} and {work.roster.name(target.id)} both play in "
                f"game {game_id}, so they can't be one person. If that game is wrong, use "
                "/game fix first."
            )
        if name := await event_with_both(work, source.id, target.id):
            raise Refusal(f"Both are entered in {name}. Merge them once it is over.")
        merge = _told_apart(work.roster, source, target)
        merge_id = await players.record_merge(
            work.tx, work.guild_id, source.id, target.id, work.actor, work.request.at
        )
        seated = max((p.seated_at for p in (source, target) if p.seated_at), default=None)
        await work.save_players([replace(target, seated_at=seated, dry=source.dry or target.dry)])
        await self._repoint(work, replace(source, merged_into=target.id))
        return merge._replace(id=merge_id)

    async def _repoint(self, work: Work, player: Player) -> None:
        await work.save_players([player])
        work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))


async def _on_record(work: Work, names: Names) -> Player:
    """A member needn't have played yet, but a guest must be known."""
    if isinstance(names.one, Member):
        return work.roster[await one_player_in(work, names)]
    return known_player(work, names)


def _is_named(merge: Merge, names: Names) -> bool:
    """A client may send a suggestion's label in place of its value."""
    match names.one:
        case str(typed):
            return name_key(typed) in (name_key(merge.player.name), name_key(merge.label))
        case Member(user_id):
            return merge.player.user_id == user_id
        case player_id:
            return merge.player.id == player_id


def _told_apart(roster: Roster, *two: Player) -> Merge:
    """While they are two players, under names that differ."""
    first, second = (replace(player, name=roster.name(player.id)) for player in two)
    if first.name == second.name:
        first = replace(first, name=first.name + GUEST_MARK)
    return Merge(first, second)
