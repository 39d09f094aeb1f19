"""Players' own names, settings and data."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.typed_names import known_player
from bot.core.unit_of_work import Work
from bot.league.cache import LeagueCache
from bot.storage import players, upkeep
from bot.storage.players import Player
from bot.storage.tournament import tournaments


class PlayerData(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def subject(self, request: Request, who: Names | None) -> Player:
        """Whose data is meant. A member who was merged into another gets only their own row."""
        async with self._store.transaction(request) as work:
            own = work.roster.row_of_user(request.user_id)
            if who is None and own is None:
                raise Refusal("Nothing is stored about you in this server.")
            found = known_player(work, who)
            return own if own and work.roster.root(own.id) == found.id else found

    async def check_may_ask(self, request: Request, player_id: int, *, has_left: bool) -> int:
        """Refuses, or gives the id under which that player's games are kept."""
        async with self._store.transaction(request) as work:
            return work.roster.root((await _may_ask_for(work, player_id, has_left)).id)

    async def erase(self, request: Request, player_id: int, *, has_left: bool) -> list[Player]:
        """Games keep a nameless seat in the player's place, so others' results stay whole. Gives
        those who had been merged with them, and are now their own players again."""
        async with self._store.once_per_event(request) as work:
            player = await _may_ask_for(work, player_id, has_left)
            erased, spared = await _erased_with(work, player)
            names = ", ".join(dict.fromkeys(row.name for row in erased))[:500]
            request.check_sure(
                f"Erase {names} from this server's records? The games stay, with “Former player” "
                "in that seat, so that others' results stay whole. This can't be undone.",
                [row.id for row in erased],
                yes="Erase",
            )
            for row in (*spared, player):
                await players.record_unmerge(work.tx, row.id, work.actor, request.at)
            await upkeep.erase_traces(work.tx, work.guild_id, [row.id for row in erased])
            await tournaments.forget_team_names(work.tx, work.guild_id, [row.id for row in erased])
            parted = [replace(row, merged_into=None) for row in (player, *spared)]
            blanked = [
                replace(row, user_id=None, name=f"Former player {row.id}", dry=False, erased=True)
                for row in (parted[0], *erased[1:])
            ]
            await work.save_players([*parted[1:], *blanked])
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))
            work.tx.on_commit.append(lambda: self._tables.unload(work.guild_id))
        async with self._store.transaction(request) as work:
            await upkeep.flush_journal(work.tx)
        return spared


async def _may_ask_for(work: Work, player_id: int, has_left: bool) -> Player:
    """People ask for themselves. A commissioner asks for a guest, or a member who has left."""
    player = work.roster.rows.get(player_id)
    if player is None or player.erased:
        raise Refusal("That data has already been erased.")
    if player.user_id != work.request.member.user_id:
        if not (player.guest or has_left):
            raise Refusal(f"Only {player.name} can ask for that. They can run it themselves.")
        await work.require_commissioner("ask that for someone else")
    return player


async def _erased_with(work: Work, player: Player) -> tuple[list[Player], list[Player]]:
    """The player with the names that go with them, and those that are spared: other members, and
    guests whom they claimed on their own word. Erasing those would be beyond anyone's Undo."""
    merges, roster = await players.merges_in_force(work.tx, work.guild_id), work.roster
    trusted, erased, spared = await work.is_commissioner(), [player], list[Player]()
    for parent in erased:
        for row in (row for row in roster.rows.values() if row.merged_into == parent.id):
            claimed = roster.root(merges[row.id].actor) == roster.root(player.id)
            (erased if row.guest and (trusted or not claimed) else spared).append(row)
    return erased, spared
