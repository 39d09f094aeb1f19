"""Players' own settings and data."""

from dataclasses import replace

from bot.errors import Refusal
from bot.services.naming import known_player
from bot.services.request import Request
from bot.services.roster import Roster
from bot.services.tables import Tables
from bot.services.work import Store, Work
from bot.storage import upkeep
from bot.storage.players import Player


class People:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._store, self._tables = store, tables

    async def roster(self, request: Request) -> Roster:
        if roster := self._store.known_roster(request.guild_id):
            return roster
        async with self._store.read(request) as work:
            return work.roster

    async def set_dry(self, request: Request, dry: bool | None, guest: str | None) -> Player:
        """None switches it over. A guest can't ask for themselves, so anyone may ask for them."""
        async with self._store.write(request) as work:
            player = known_player(work, guest)
            if player.id != work.actor and not player.guest:
                raise Refusal(f"That is up to {player.name}. They can run /player dry themselves.")
            player = replace(player, dry=not player.dry if dry is None else dry)
            await work.save_players([player])
            return player

    async def data_subject(self, request: Request, guest: str | None) -> Player:
        """The asker, or a guest on whose behalf a commissioner asks."""
        async with self._store.read(request) as work:
            if guest is None and work.roster.member(request.user_id) is None:
                raise Refusal("Nothing is stored about you in this server.")
            return await _own_or_guest(work, known_player(work, guest))

    async def erase(self, request: Request, player_id: int) -> None:
        """Games keep a nameless seat in the player's place, so others' results stay whole."""
        async with self._store.write(request) as work:
            if player_id not in work.roster.rows or work.roster[player_id].erased:
                raise Refusal("That data has already been erased.")
            ids = work.roster.identities((await _own_or_guest(work, work.roster[player_id])).id)
            await upkeep.erase_traces(work.tx, work.guild_id, ids)
            await work.save_players(
                [
                    replace(
                        work.roster.rows[id_],
                        user_id=None,
                        name=f"Former player {id_}",
                        dry=False,
                        erased=True,
                    )
                    for id_ in ids
                ]
            )
        async with self._store.read(request) as work:
            await self._tables.load(work.tx)
            await upkeep.flush_journal(work.tx)


async def _own_or_guest(work: Work, player: Player) -> Player:
    asker = work.roster.member(work.request.user_id)
    if asker is None or asker.id != player.id:
        if not player.guest:
            raise Refusal(f"Only {player.name} can ask for that. They can run it themselves.")
        await work.require_commissioner("ask that for a guest")
    return player
