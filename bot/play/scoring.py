"""Keeping score: logging, mending and undoing plays, and ending a game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.common.errors import Refusal
from bot.common.wording import verb
from bot.core.actions import OutOfDate, action
from bot.core.live_games import check_scorer
from bot.core.names import Names
from bot.core.play_words import consequences, play_label
from bot.core.prompts import Done, Doubt, Question
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import among, one_player_in
from bot.core.unit_of_work import Work
from bot.game.engine import replay
from bot.game.legality import complete
from bot.game.log import last_undoable
from bot.game.scores import in_digits, say_score
from bot.game.state import FINAL_SCORE, SET_SCORE, SUBSTITUTE, UP, Play, Score, State, Tracking
from bot.play import menus
from bot.play.logic.choices import for_this_toss, ways_to_log
from bot.play.menus import BoardVersion, fix_id, play_id
from bot.play.once_only import OnceOnly, check_seen
from bot.storage import games

MAX_PLAYS = 1000


@dataclass(frozen=True)
class Moved(Done):
    """A game has changed. Its board shows how, so the note is for whoever isn't looking at it."""

    table: Table


class GameOver(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("That game is over, so nothing was logged. Undo reopens it.")
        self.table = table


class Scoring(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.once_only = OnceOnly()

    async def play(
        self, request: Request, play: Play, seen: BoardVersion | None, sure: bool = False
    ) -> Moved:
        async with self._store.once_per_event(request) as work:
            return await self._log(work, await self._table(work, seen), play, seen, sure)

    async def play_typed(
        self, request: Request, what: str, player: Names | None, defender: Names | None
    ) -> Moved:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, None)
            thrower, catcher = [
                among(work, names.one, table.state.players, "in this game") if names else None
                for names in (player, defender)
            ]
            return await self._log(work, table, Play(what, thrower, catcher), None, sure=False)

    async def substitute(self, request: Request, going: Names, coming: Names) -> Moved:
        """It wakes a sleeping game, one of whose players may have gone to another."""
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, None, or_asleep=True)
            off = among(work, going.one, table.state.players, "in this game")
            on = work.roster.known_as(await one_player_in(work, coming), table.state.cups)
            return await self._log(work, table, Play(SUBSTITUTE, on, off), None, sure=True)

    async def fix(
        self, request: Request, seen: BoardVersion, target: int, play: Play | None
    ) -> Moved:
        """Puts another play in the place of one, or with None removes it."""
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen)
            old, story, rules = table.call_at(target), table.story(), table.state.rules
            check_seen(work, table, seen, "It is this one. Change it again?", target)
            if play is not None:
                before = [call.play for at, _, call in story if at < target]
                then = replay(rules, table.state.tracking, table.game.teams, before, checked=True)
                does = partial(fix_id, BoardVersion.of(table), target)
                play = _with_names(work, then, for_this_toss(then, play), does)
            try:
                table = await self._seating.move(work, table, "fix", play, target)
            except Doubt:  # about someone's seat
                raise
            except Refusal as reason:
                raise Refusal(f"The game wouldn't fit that change: {reason}") from None
            if dropped := len(story) - (play is None) - len(table.state.calls):
                request.check_sure(
                    f"With that change the game ended at {in_digits(table.state.score)}, so the "
                    f"last {dropped} logged wouldn't count. Go ahead?"
                )
            label = play_label(play or old.play, work.roster, rules)
            return _with_score(table, f"{'Changed to' if play else 'Removed'} {label}")

    async def undo(self, request: Request, seen: BoardVersion | None) -> Moved:
        """A tap on its own board wakes a sleeping game. A typed undo may have meant another."""
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen, or_asleep=bool(seen), or_just_ended=True)
            self.once_only.check_undo(work, table, seen)
            entry, told = last_undoable(table.entries), "Took back the last fix"
            if table.game.status == "abandoned":
                told = "The game is back on"
            elif entry and entry.action == "play" and entry.play:
                told = f"Took back {play_label(entry.play, work.roster, table.state.rules)}"
            if not table.live:
                later = [] if seen else await games.later_in_channel(work.tx, table.game)
                if any(game.tracking is None for game in later):
                    raise Refusal("The last game here was logged by hand. Tap Undo or Edit on it.")
                return _with_score(await self._seating.reopen(work, table), told)
            if entry is None:
                question = "There is nothing to undo yet. Throw this game away?"
                request.check_sure(question, table.game.id, yes="Throw away")
                return await self._throw_away(work, table)
            return _with_score(await self._seating.move(work, table, "undo", target=entry.id), told)

    @action("resume")
    async def resume(self, request: Request, game: int) -> Moved:
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, BoardVersion(game), or_asleep=True)
            if table.asleep(request.at):
                table = await self._seating.move(work, table, "resume")
            return _with_score(table, "Play on")

    @action("track")
    async def change_tracking(self, request: Request, game: int, tracking: Tracking) -> Moved:
        if tracking not in menus.TRACKING:
            raise OutOfDate
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, BoardVersion(game), or_asleep=True)
            if table.begun:
                raise Refusal("This game is under way. Undo its plays first, or change the next.")
            await games.set_tracking(work.tx, game, tracking)
            table = replace(table, game=replace(table.game, tracking=tracking))
            table = await self._seating.move(work, table, "rules")
            return Moved(menus.TRACKING[tracking].meaning, table)

    @action("abandon")
    async def throw_away(self, request: Request, game: int, revision: int | None) -> Moved:
        seen = BoardVersion(game, revision)
        async with self._store.once_per_event(request) as work:
            table = await self._table(work, seen, or_asleep=True)
            check_seen(work, table, seen, "Throw the game away all the same?")
            return await self._throw_away(work, table)

    async def call_off(self, request: Request, game_id: int) -> Table:
        """Throws a live game away from anywhere, since its own channel may be gone."""
        async with self._store.once_per_event(request) as work:
            table = await self._tables.by_id(work, game_id)
            if not table.live:
                raise Refusal(f"Game {game_id} has just ended, so nothing was done.")
            if work.actor not in work.roster.roots(table.state.players):
                await work.require_commissioner("void a game that they aren't playing in")
            # Its own channel may be private.
            here = table.channel_id == request.channel_id
            score = f", at {in_digits(table.state.score)}" if here else ""
            question = f"Game {game_id} is still being played{score}. Throw it away?"
            request.check_sure(question, table.revision)
            return await self._seating.throw_away(work, table)

    async def enter_final_score(self, request: Request, game_id: int, score: Score) -> Moved:
        async with self._store.once_per_event(request) as work:
            was = await self._table(work, BoardVersion(game_id), or_asleep=True)
            table = await self._tables.append(work, was, "play", Play(FINAL_SCORE, score=score))
            rules, final = table.state.rules, in_digits((max(score), min(score)))
            _check_not_backwards(work, was, table)
            if not rules.is_won(score) and score != was.state.score:
                margin = f", win by {rules.win_by}" if rules.win_by > 1 else ""
                question = f"{final} doesn't finish a game to {rules.target}{margin}."
                request.check_sure(f"{question} Did it end there?", game_id)
            winners = table.state.teams[int(score[1] > score[0])]
            note = f"{work.roster.team_name(winners)} {verb(winners, 'win')} {final}."
            return Moved(note, table)

    async def _throw_away(self, work: Work, table: Table) -> Moved:
        table = await self._seating.throw_away(work, table)
        return Moved("Thrown away. Undo brings it back.", table)

    async def _table(
        self,
        work: Work,
        seen: BoardVersion | None,
        *,
        or_asleep: bool = False,
        or_just_ended: bool = False,
    ) -> Table:
        """The table that the asker may change now."""
        if seen:
            table = await self._tables.by_id(work, seen.game_id)
        else:
            table = await (self._tables.here_or_last if or_just_ended else self._tables.here)(work)
        await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
        if not table.live and not or_just_ended:
            raise GameOver(table)
        if not or_asleep:
            menus.check_awake(table, work.roster, work.request.at)
        return table

    async def _log(
        self, work: Work, table: Table, play: Play, seen: BoardVersion | None, sure: bool
    ) -> Moved:
        state, roster = table.state, work.roster
        if table.plays_logged >= MAX_PLAYS:
            raise Refusal(f"A game holds at most {MAX_PLAYS} plays. Enter its final score.")
        if play.what == SET_SCORE and play.score == state.score:
            raise Refusal("That is the score already, so there is nothing to catch up on.")
        self.once_only.check_play(work, table, play, seen, sure)
        does = partial(play_id, BoardVersion.of(table), sure=True)
        play = for_this_toss(state, play) if seen else play
        play = _with_names(work, state, play, does, typed=seen is None)
        after = await self._seating.move(work, table, "play", play)
        if play.what == SET_SCORE:
            _check_not_backwards(work, table, after)
            return _with_score(after, "Logged")
        if play.what == UP and play.player:
            return Moved(f"{roster.name(play.player)} is up.", after)
        told = consequences(after.state.calls[-1], roster, state.rules)
        moved = _with_score(after, f"Logged {play_label(play, roster, state.rules)}", *told)
        if after.live and after.state.calls[-1].cup_unnamed:
            return replace(moved, choices=menus.name_the_defender(after, roster))
        return moved


def _with_score(table: Table, *sentences: str) -> Moved:
    score = say_score(table.state.score, table.state.rules)
    return Moved(". ".join([*sentences, f"It's {score}."]), table)


def _with_names(
    work: Work, state: State, play: Play, does: Callable[[Play], str], *, typed: bool = False
) -> Play:
    ways = ways_to_log(state, play, typed=typed)
    if len(ways) > 1:
        raise Question(menus.who(state, work.roster, ways, does))
    return complete(state, ways[0])


def _check_not_backwards(work: Work, before: Table, after: Table) -> None:
    """Elsewhere a score is typed winners first, so on a board it is easily typed backwards."""
    was, now = before.state.score, after.state.score
    leader = int(now[1] > now[0])
    ends = after.state.winner is not None or after.state.rules.is_won(now)
    turned_round = now[0] != now[1] and was[leader] < was[1 - leader]
    fell = any(new < old for new, old in zip(now, was, strict=True))
    if (ends and turned_round) or (fell and (ends or turned_round)):
        team = work.roster.team_name(after.state.teams[leader])
        work.request.check_sure(
            f"The board says {in_digits(was)}, and that score would make {team} the "
            f"{'winners' if ends else 'leaders'}. Is it right?",
            before.game.id,
            before.revision,
        )
