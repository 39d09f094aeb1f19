"""A player's own data: who may have a copy of it, and its erasure."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.prompts import Option, Tone
from bot.core.request import Request
from bot.core.service import Service
from bot.core.typed_names import known_player
from bot.core.unit_of_work import Work
from bot.storage import players, upkeep
from bot.storage.players import Player

OPEN_TO_OBJECTION = timedelta(days=14)


class Erasure(NamedTuple):
    held: bool  # a guest's name went too, which a commissioner can still bring back
    spared: list[Player]  # they had been joined to the player, and are on their own again


class PlayerData(Service):
    async def subject(self, request: Request, who: Names | None) -> Player:
        """Whose data is meant. A member who was merged into another gets only their own row."""
        async with self._store.transaction(request) as work:
            own = work.roster.row_of_user(request.user_id)
            if who is None and own is None:
                raise Refusal("Nothing is stored about you in this server.")
            found = known_player(work, who)
            return own if own and work.roster.root(own.id) == found.id else found

    async def check_may_ask(self, request: Request, player_id: int, *, has_left: bool) -> None:
        async with self._store.transaction(request) as work:
            await _may_ask_for(work, player_id, has_left)

    async def erase(self, request: Request, player_id: int, *, has_left: bool) -> Erasure:
        """Games keep a nameless seat in the player's place, so others' results stay whole."""
        async with self._store.once_per_event(request) as work:
            player = await _may_ask_for(work, player_id, has_left)
            own = _names_that_were_theirs(work, player)
            names = ", ".join(dict.fromkeys(row.name for row in (player, *own)))[:500]
            request.check_sure(
                f"Erase {names} from this server's records? The games stay, with “Former player” "
                "in that seat, so that others' results stay whole. This can't be undone.",
                [row.id for row in (player, *own)],
                yes="Erase",
            )
            request.check_answers_still_apply()  # the list of the erased can't be rolled back
            until = (request.at + OPEN_TO_OBJECTION).timestamp()
            spared = await self._blank(work, {player.id: 0.0} | {row.id: until for row in own})
            await players.update_erased_list(work.tx, self._store.database.path)
        async with self._store.transaction(request) as work:
            await upkeep.flush_journal(work.tx)
        return Erasure(bool(own), spared)

    async def erase_again(self, now: datetime) -> None:
        """At start-up, in case the database has been restored from before an erasure."""
        database = self._store.database
        async with database.transaction() as tx:
            returned = await players.back_from_a_backup(tx, database.path)
        for guild_id, held_until in returned.items():
            nobody = Request(guild_id, 0, None, None, "", 0, now)
            async with self._store.transaction(nobody) as work:
                await self._blank(work, held_until)
        async with database.transaction() as tx:
            await players.update_erased_list(tx, database.path)
            if returned:
                await upkeep.flush_journal(tx)

    async def _blank(self, work: Work, held_until: Mapping[int, float]) -> list[Player]:
        """Erases those rows, holding each one's name until its time. Gives the rows that were
        merged into them, which keep their own games."""
        tx, guild_id, now = work.tx, work.guild_id, work.request.at
        asker, spared, changed = work.roster.member(work.request.user_id), [], []
        for row in work.roster.rows.values():
            goes = row.id in held_until
            if row.merged_into and not row.erased and goes != (row.merged_into in held_until):
                await players.record_unmerge(tx, row.id, asker.id if asker else None, now)
                row = replace(row, merged_into=None)
                spared += [] if goes else [row]
            if goes:
                if held_until[row.id] > now.timestamp():
                    await players.hold_name(tx, guild_id, row, held_until[row.id])
                name = f"Former player {row.id}"
                changed.append(replace(row, user_id=None, name=name, dry=False, erased=True))
        await players.erase_traces(tx, guild_id, held_until)
        for hooks in work.hooks:
            await hooks.players_erased(work, [*held_until])
        await work.save_players(spared + changed)
        await work.past_changed()
        tx.on_commit.append(lambda: self._tables.unload(guild_id))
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


def _names_that_were_theirs(work: Work, player: Player) -> list[Player]:
    """Asks about each guest who was joined to them. Another member is never erased for them."""
    whom = "you" if player.id == work.own_id else player.name
    answers = [Option("Yes, erase it too", True), Option("No, someone else", False, Tone.PLAIN)]
    theirs = [player]
    for parent in theirs:
        for row in work.roster.rows.values():
            if row.merged_into == parent.id and row.guest:
                question = f"Some games were played under the name {row.name}. Was that {whom}?"
                if work.request.choose(question, answers, row.id):
                    theirs.append(row)
    return theirs[1:]
