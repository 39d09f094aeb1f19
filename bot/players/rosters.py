"""Each server's roster: reading it, players' names, and playing dry."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import guest_name, name_key, tidy
from bot.core.names import Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Service
from bot.core.typed_names import known_player, reads_as_one_guest
from bot.core.unit_of_work import Work
from bot.storage import players
from bot.storage.players import Player


class Rosters(Service):
    async def of(self, request: Request) -> Roster:
        if roster := self._store.known_roster(request.guild_id):
            return roster
        async with self._store.transaction(request) as work:
            return work.roster

    async def follow_nicknames(self, request: Request) -> None:
        """Follows members' nicknames. It makes no database call unless one has changed."""
        roster = self._store.known_roster(request.guild_id)
        for user_id, name, _ in (*request.members, request.member):
            row = roster and roster.row_of_user(user_id)
            if row and name and row.name not in (name, tidy(name) or "Nameless"):
                async with self._store.best_effort_write(request) as work:
                    await work.member(user_id, name)

    async def set_dry(self, request: Request, dry: bool | None, guest: Names | None) -> Player:
        """None switches it over. A guest can't ask for themselves, so anyone may ask for them."""
        async with self._store.once_per_event(request) as work:
            player = known_player(work, guest)
            if player.id != work.actor and not player.guest:
                raise Refusal(f"That is up to {player.name}. They can run /player dry themselves.")
            player = replace(player, dry=not player.dry if dry is None else dry)
            await work.save_players([player])
            await players.record_dry_chosen(work.tx, work.roster.identities(player.id))
            return player

    async def rename(self, request: Request, guest: Names, name: str) -> tuple[Player, Player]:
        """Gives the guest before and after."""
        if not reads_as_one_guest(name := guest_name(name)):
            raise Refusal(f"Typed in a team, “{name}” wouldn't read as one name. Pick another.")
        async with self._store.once_per_event(request) as work:
            return await _rename(work, known_player(work, guest), name)

    async def name_back(self, request: Request, guest_id: int, name: str) -> tuple[Player, Player]:
        """The Undo. The old name may have come from a sheet, and so be one that can't be typed."""
        async with self._store.once_per_event(request) as work:
            guest = known_player(work, Names(guest_id))
            if guest.id != guest_id:
                raise Refusal(f"That guest has since been merged into {guest.name}.")
            return await _rename(work, guest, name)


async def _rename(work: Work, old: Player, name: str) -> tuple[Player, Player]:
    if not old.guest:
        raise Refusal(f"{old.name} isn't a guest. A member's name follows their nickname.")
    if name == old.name or any(p.id != old.id for p in work.roster.named(name)):
        raise Refusal(
            f"Someone here is already called {name}. For one person with two names, use "
            "/player claim or /commissioner merge."
        )
    if name_key(name) in (name_key(team.name) for team in await work.named_teams()):
        raise Refusal(f"{name} is a team's name. Pick another.")
    await work.save_players([renamed := replace(old, name=name)])
    return old, renamed
