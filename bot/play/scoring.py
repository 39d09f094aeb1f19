"""Keeping score: logging, mending and undoing plays, and ending a game."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.changes import PlayersFreed
from bot.core.live_games import Asleep, check_scorer
from bot.core.names import Names
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import among, one_player_in
from bot.core.unit_of_work import Work
from bot.game.engine import replay
from bot.game.legality import WhoDidIt, complete
from bot.game.log import Action, last_undoable
from bot.game.scores import say_score
from bot.game.state import FINAL_SCORE, SET_SCORE, STEPS, SUBSTITUTE, Call, Play, State
from bot.play.logic.choices import ways_to_log
from bot.play.once_only import BoardVersion, OnceOnly, Stale, check_unchanged
from bot.queue.queues import Queues
from bot.storage import games, results

MAX_PLAYS = 1000


class Move(NamedTuple):
    table: Table
    call: Call | None  # the play that was logged, mended or taken back
    undid: Action | None = None


class PickOne(Refusal):
    """The play needs more names. Any of `plays` would complete it."""

    def __init__(self, table: Table, plays: list[Play], target: int | None) -> None:
        super().__init__("Who was it?")
        self.table, self.plays, self.target = table, plays, target


class Scoring(Service):
    def __init__(self, core: Core, queues: Queues) -> None:
        super().__init__(core)
        self._queues = queues
        self.once_only = OnceOnly()

    async def play(
        self, request: Request, play: Play, seen: BoardVersion | None, sure: bool = False
    ) -> Move:
        async with self._store.once_per_event(request) as work:
            return await self._log(work, await self._table(work, seen), play, seen, sure)

    async def play_typed(
        self, request: Request, what: str, player: Names | None, defender: Names | None
    ) -> Move:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, None)
            thrower, catcher = [
                among(work, names.one, table.state.players, "in this game") if names else None
                for names in (player, defender)
            ]
            return await self._log(work, table, Play(what, thrower, catcher), None, sure=False)

    async def substitute(self, request: Request, going: Names, coming: Names) -> Move:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, None)
            off = among(work, going.one, table.state.players, "in this game")
            on = work.roster.known_as(await one_player_in(work, coming), table.state.cups)
            await work.seat([on])
            await self._queues.sat_down(work, table.game, [on])
            return await self._log(work, table, Play(SUBSTITUTE, on, off), None, sure=True)

    async def fix(
        self, request: Request, seen: BoardVersion, target: int, play: Play | None
    ) -> Move:
        """Puts another play in the place of one, or with None removes it."""
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen)
            check_unchanged(work, table, seen)
            story = table.story()
            place = next((n for n, (at, _, _) in enumerate(story) if at == target), None)
            if place is None:
                raise Refusal("That play is no longer in the game. Open Fix a play again.")
            old = story[place][2]
            if play is not None:
                before = [call.play for _, _, call in story[:place]]
                rules, tracking = table.state.rules, table.state.tracking
                then = replay(rules, tracking, table.game.teams, before, checked=True)
                play = _completed(table, then, play, target)
            try:
                table = await self._tables.append(work, table, "fix", play, target)
            except Refusal as reason:
                raise Refusal(f"A later play wouldn't fit that change: {reason}") from None
            if dropped := len(story) - (play is None) - len(table.state.calls):
                score = say_score(table.state.score, table.state.rules)
                request.check_sure(
                    f"With that change the game ended at {score}, so the last {dropped} logged "
                    "wouldn't count. Go ahead?"
                )
            return Move(table, table.state.calls[place] if play else old)

    async def undo(self, request: Request, seen: BoardVersion | None) -> Move:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen, or_just_ended=True)
            check_unchanged(work, table, seen)
            self.once_only.check_undo(work, table)
            last = table.last_move
            if not table.live:
                table = await self._reopen(work, table, typed=seen is None)
                if last and last.action == "abandon":
                    await self._queues.sat_down(work, table.game, table.state.players)
                    table = await self._tables.append(work, table, "resume")
                    return Move(table, None, "abandon")
            entry = last_undoable(table.entries)
            if entry is None:
                raise Refusal("There is nothing to undo yet. To drop this game, use /game end.")
            call = next((call for _, e, call in table.story() if e is entry), None)
            if call and call.play.what == SUBSTITUTE and call.play.player:
                await self._queues.got_up(work, table.game, [call.play.player])
            table = await self._tables.append(work, table, "undo", target=entry.id)
            return Move(table, call, entry.action)

    async def resume(self, request: Request, seen: BoardVersion) -> Table:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen, or_asleep=True)
            return (
                await self._tables.append(work, table, "resume")
                if table.asleep(request.at)
                else table
            )

    async def throw_away(self, request: Request, seen: BoardVersion) -> Table:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen, or_asleep=True)
            check_unchanged(work, table, seen)
            return await self._abandon(work, table)

    async def call_off(self, request: Request, game_id: int) -> Table:
        """Throws a live game away from anywhere, since its own channel may be gone."""
        async with self._store.once_per_event(request) as work:
            table = await self._tables.by_id(work, game_id)
            if not table.live:
                raise Refusal(f"Game {game_id} has just ended. /game show has it as it is.")
            if work.actor not in work.roster.roots(table.state.players):
                await work.require_commissioner("void a game that they aren't playing in")
            teams = " v ".join(map(work.roster.team_name, table.state.teams))
            score = say_score(table.state.score, table.state.rules)
            request.check_sure(
                f"Game {game_id}, {teams}, is still being played, at {score}. Throw it away?",
                table.revision,
            )
            return await self._abandon(work, table)

    async def enter_final_score(self, request: Request, seen: BoardVersion, play: Play) -> Move:
        assert play.what == FINAL_SCORE and play.score
        async with self._store.once_per_event(request) as work:
            was = await self._table(work, seen, or_asleep=True)
            table = await self._tables.append(work, was, "play", play)
            _check_not_backwards(work, was, table)
            return Move(table, table.state.calls[-1])

    async def _abandon(self, work: Work, table: Table) -> Table:
        if not table.begun:
            await self._queues.got_up(work, table.game, table.state.players)
        await games.set_status(work.tx, table.game.id, "abandoned")
        await self._results.announce(work, table.game)
        work.changed(PlayersFreed())
        table = replace(table, game=replace(table.game, status="abandoned"))
        return await self._tables.append(work, table, "abandon")

    async def _table(
        self,
        work: Work,
        seen: BoardVersion | None,
        *,
        or_asleep: bool = False,
        or_just_ended: bool = False,
    ) -> Table:
        """The table that the asker may change now, as they last saw it."""
        if seen:
            table = await self._tables.by_id(work, seen.game_id)
        elif or_just_ended:
            table = await self._tables.here_or_last(work)
        else:
            table = await self._tables.here(work)
        await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
        if not table.live and not or_just_ended:
            raise Stale("That game is over, so nothing was logged. Undo reopens it.", table)
        if table.live and table.asleep(work.request.at) and not or_asleep:
            raise Asleep(table)
        return table

    async def _log(
        self, work: Work, table: Table, play: Play, seen: BoardVersion | None, sure: bool
    ) -> Move:
        if table.plays_logged >= MAX_PLAYS:
            raise Refusal(f"A game holds at most {MAX_PLAYS} plays. Finish it with /game end.")
        if play.what == SET_SCORE and play.score == table.state.score:
            raise Refusal("That is the score already, so there is nothing to catch up on.")
        self.once_only.check_play(work, table, play, seen, sure)
        whole = _completed(table, table.state, play, None, typed=seen is None)
        after = await self._tables.append(work, table, "play", whole)
        if play.what == SET_SCORE:
            _check_not_backwards(work, table, after)
        return Move(after, after.state.calls[-1])

    async def _reopen(self, work: Work, table: Table, *, typed: bool) -> Table:
        """A newer game that has had no play yet is thrown away."""
        game = table.game
        later = await games.later_in_channel(work.tx, game)
        busy = await self._tables.in_channel(work.tx, table.channel_id)
        if typed and any(other.tracking is None for other in later):
            raise Refusal(
                "The last game here was logged by hand. Tap Undo on it, or use /game void."
            )
        revised = any(v.change != "recorded" for v in await results.versions_of(work.tx, game.id))
        moved_on = any(other.tracking and other.status in ("finished", "void") for other in later)
        late = moved_on or (busy and busy.begun) or table.asleep(work.request.at)
        if revised or (late and game.status != "abandoned"):
            raise Refusal(
                "It's too late to reopen that game. /game fix or /game void can change the result "
                f"of game {game.id}."
            )
        if late:
            await work.require_commissioner("bring a game back this late")
        if busy and busy.begun:
            raise Refusal(f"Game {busy.game.id} has the table. End that one first, and try again.")
        if busy and busy.state.tracking == "result":  # which has no play until it is over
            teams = " v ".join(map(work.roster.team_name, busy.state.teams))
            work.request.check_sure(
                f"Game {busy.game.id}, {teams}, has the table. Throw it away to reopen "
                f"game {game.id}?"
            )
        if busy:
            await self._abandon(work, busy)
        everyone = work.roster.roots(table.state.cups)
        if len(set(everyone)) < len(everyone):
            raise Refusal("Two of that game's players have been merged since. Unmerge them first.")
        await self._results.reopen(work, game)
        return replace(table, game=replace(game, status="live"))


def _check_not_backwards(work: Work, before: Table, after: Table) -> None:
    """Elsewhere a score is typed winners first, so on a board it is easily typed backwards."""
    was, now = before.state.score, after.state.score
    leader, ends = int(now[1] > now[0]), after.state.winner is not None
    turned_round = now[leader] > now[1 - leader] and was[leader] < was[1 - leader]
    if any(new < old for new, old in zip(now, was, strict=True)) and (ends or turned_round):
        team = work.roster.team_name(after.state.teams[leader])
        work.request.check_sure(
            f"The board says {say_score(was, before.state.rules)}, and that score would make "
            f"{team} the {'winners' if ends else 'leaders'}. Is it right?",
            before.game.id,
            before.revision,
        )


def _completed(
    table: Table, state: State, play: Play, target: int | None, *, typed: bool = False
) -> Play:
    """A tap also asks who made a defenders' point. A command is taken as it was typed."""
    try:
        whole = complete(state, play)
    except WhoDidIt as gap:
        choices = ways_to_log(state, play)
        if not choices:
            # Nobody will do, so show the reason that stands against the first.
            complete(state, gap.play._replace(player=gap.choices[0]))
        raise PickOne(table, choices, target) from None
    if not typed and play.what not in STEPS and len(choices := ways_to_log(state, whole)) > 1:
        raise PickOne(table, choices, target)
    return whole
