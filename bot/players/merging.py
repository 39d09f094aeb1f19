"""Joining two players into one, and members claiming a guest's history."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, name_key
from bot.common.when import NIGHT_GAP
from bot.common.wording import counted
from bot.core.names import Member, Names
from bot.core.play_words import result_text
from bot.core.prompts import Choice, Option, Prompt, Question, action_id
from bot.core.request import Request
from bot.core.result_writer import find_game
from bot.core.roster import GUEST_MARK, Roster
from bot.core.service import Service
from bot.core.typed_names import known_row, one_player_in
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.storage import players, results
from bot.storage.players import Player

_ALL = 0
_GAMES_OFFERED = 100  # four menus


class Merge(NamedTuple):
    player: Player
    into: Player
    id: int = 0

    @property
    def label(self) -> str:
        return f"{self.player.name}, now {self.into.name}"


class Merging(Service):
    """A merge is only a pointer from one player to the other, so undoing it loses nothing."""

    async def merge(self, request: Request, player: Names, into: Names) -> Merge:
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("merge players")
            source, target = [await _on_record(work, names) for names in (player, into)]
            if work.roster[target.id].guest and not source.guest:
                source, target = target, source
            return await self._merge(work, source, target)

    async def claim(self, request: Request, guest_id: int) -> Merge:
        async with self._store.once_per_event(request) as work:
            guest = work.roster.rows.get(guest_id)
            if guest is None or not guest.guest or guest.merged_into:
                raise Refusal(
                    "That name is no longer free to claim. A commissioner can sort it out."
                )
            return await self._merge(work, guest, work.roster.rows[work.own_id])

    async def unmerge(self, request: Request, player: Names, merge_id: int | None = None) -> Merge:
        """A button gives the `merge_id` that it was made for."""
        async with self._store.once_per_event(request) as work:
            roster = work.roster
            found = next((m for m in await _undoable(work) if _is_named(m, player)), None)
            if found is None:
                for row in roster.rows_named(player.text):
                    if blurred := await _blurred(work, row.id):
                        raise Question(_which_were_theirs(roster, row.id, blurred))
                raise Refusal(
                    "That player isn't merged into anyone. Pick from the suggested names."
                )
            if roster.rows[found.player.id].erased:
                return found._replace(player=await self._bring_back(work, found.player))
            record = (await players.merges_in_force(work.tx, work.guild_id))[found.player.id]
            if merge_id not in (None, record.id):
                raise Refusal(
                    "That merge has been undone. /commissioner unmerge has the later one."
                )
            if not work.actor == found.into.id == roster.root(record.actor):
                await work.require_commissioner("undo someone else's merge")
            await players.record_unmerge(work.tx, found.player.id, work.actor, request.at)
            await _repoint(work, replace(found.player, merged_into=None))
            if record.made_dry:
                others = set(roster.identities(found.into.id)) - {found.into.id}
                dry = any(roster.rows[id_].dry for id_ in others)
                await work.save_players([replace(found.into, dry=dry)])
            return _told_apart(roster, found.player, found.into)

    async def has_blurred_games(self, request: Request, player: int) -> bool:
        async with self._store.transaction(request) as work:
            return bool(await _blurred(work, player))

    async def give_back(self, request: Request, player: int, game_id: int | None) -> Prompt:
        """Seats a parted player in one of their blurred games, or in `_ALL`, or with None in
        none. Each is an ordinary correction. Then asks about the rest."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("say whose those games were")
            for old, new in await _blurred(work, player):
                if game_id in (old.game_id, _ALL):
                    game = await find_game(work, old.game_id)
                    await self._results.write(work, game, new, "fixed")
            return _which_were_theirs(work.roster, player, await _blurred(work, player))

    async def undoable(self, request: Request) -> list[Merge]:
        async with self._store.transaction(request) as work:
            return await _undoable(work)

    async def held(self, request: Request) -> list[Player]:
        """The guests who were erased on someone else's word, and can still be brought back."""
        async with self._store.transaction(request) as work:
            await work.require_commissioner("review an erasure")
            return await players.held_names(work.tx, work.guild_id)

    async def unclaimed(self, request: Request) -> list[Player]:
        """Tonight's guests and then the rest, each in alphabetical order."""
        async with self._store.transaction(request) as work:
            guests = [p for p in work.roster.current() if p.guest]
        tonight = {p.id for p in guests if p.seated_at and request.at - p.seated_at < NIGHT_GAP}
        return sorted(guests, key=lambda p: (p.id not in tonight, name_key(p.name)))

    async def _merge(self, work: Work, source: Player, named: Player) -> Merge:
        """`source` points at the row that was named, and so stays with it if that is parted."""
        roster, target = work.roster, work.roster[named.id]
        if roster.root(source.id) == target.id:
            raise Refusal(
                f"Both of those are {target.name}. Name two players; a member who shares a guest's "
                "name is named by @mention."
            )
        if source.merged_into:
            raise Refusal(
                f"{source.name} is already joined to {roster.name(source.id)}. Undo that first, "
                "with /commissioner unmerge."
            )
        if game_id := await _shared_game(work, source, target):
            raise Refusal(
                f"{roster.name(source.id)} and {roster.name(target.id)} both play in game "
                f"{game_id}, so they can't be one person. If that game is wrong, fix it first."
            )
        playing = {player for player, _ in await self._tables.seats(work)}
        if {source.id, target.id} <= playing:
            raise Refusal(
                f"{roster.name(source.id)} and {roster.name(target.id)} are playing at two tables, "
                "so they can't be one person. If they are, end one of those games first."
            )
        for hooks in work.hooks:
            await hooks.check_merge(work, source.id, target.id)
        merge, made_dry = _told_apart(roster, source, target), source.dry and not target.dry
        merge_id = await players.record_merge(
            work.tx, work.guild_id, source.id, named.id, work.actor, work.request.at, made_dry
        )
        await work.save_players([replace(target, dry=source.dry or target.dry)])
        if source.seated_at:
            await work.seat([named.id], source.seated_at)
        await _repoint(work, replace(source, merged_into=named.id))
        return merge._replace(id=merge_id)

    async def _bring_back(self, work: Work, guest: Player) -> Player:
        """While they were gone, typing their name will have made a new guest."""
        roster, name = work.roster, guest.name
        twin = next((row for row in roster.rows_named(name) if row.guest), None)
        await players.release_name(work.tx, guest.id)
        await players.record_unmerge(work.tx, guest.id, work.actor, work.request.at)
        await _repoint(work, guest)
        same = False
        if twin and not await _shared_game(work, guest, twin):
            question = f"A guest called {name} has been added since. Is that the same person?"
            same = work.request.choose(question, [Option("Yes", True), Option("No", False)])
        if twin and same:
            await self._merge(work, guest, twin)
        elif twin:
            numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
            guest = replace(guest, name=next(new for new in numbered if not roster.named(new)))
            await work.save_players([guest])
        await players.update_erased_list(work.tx, self._store.database.path, back=guest.id)
        return guest


async def _repoint(work: Work, player: Player) -> None:
    await work.save_players([player])
    await work.past_changed()


async def _undoable(work: Work) -> list[Merge]:
    """The newest first. Only a commissioner learns of the names that are held after an erasure."""
    roster, merges = work.roster, await players.merges_in_force(work.tx, work.guild_id)
    rows = [roster.rows[id_] for id_ in reversed(merges) if not roster.rows[id_].erased]
    if await work.is_commissioner():
        rows = await players.held_names(work.tx, work.guild_id) + rows
    return [Merge(row, roster[row.id]) for row in rows]


async def _blurred(work: Work, player: int) -> list[tuple[Result, Result]]:
    """Each result that may be hiding the player, and how it would stand with them in it."""
    found = []
    for game_id, holder in (await players.blurred_games(work.tx, work.guild_id, player)).items():
        old = (await results.versions_of(work.tx, game_id))[-1].result
        if work.roster.root(player) not in work.roster.roots(old.players):
            a, b = (tuple(player if seat == holder else seat for seat in t) for t in old.teams)
            source = old.source if old.source == "forfeited" else "corrected"
            found.append((old, replace(old, teams=(a, b), source=source)))
    return found


def _which_were_theirs(roster: Roster, player: int, blurred: list[tuple[Result, Result]]) -> Prompt:
    if not blurred:
        return Prompt("No game is left in doubt. Each game's Edit has its earlier versions.")
    name, give = roster.name(player), partial(action_id, "give-back", player)
    choices = [
        Choice(f"#{old.game_id} {result_text(old, roster)}", give(old.game_id), listed_under="Game")
        for old, _ in blurred[:_GAMES_OFFERED]
    ]
    return Prompt(
        f"In {counted(len(blurred), 'game')} from before the bot's upgrade, the name that was "
        f"typed wasn't kept. Pick each one in which {name} had the other player's seat.",
        [*choices, Choice("All of them", give(_ALL))],
    )


async def _shared_game(work: Work, one: Player, other: Player) -> int | None:
    both = map(work.roster.identities, (one.id, other.id))
    return await players.game_with_both(work.tx, work.guild_id, *both)


async def _on_record(work: Work, names: Names) -> Player:
    """A member needn't have played yet, but a guest must be known."""
    if isinstance(names.one, Member):
        return work.roster.rows[await one_player_in(work, names)]
    return known_row(work, names.one)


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
