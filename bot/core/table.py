"""A game on a board: its log, and the position that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.prompts import Choice
from bot.game.engine import replay
from bot.game.log import Entry, plays_that_stand
from bot.game.result import Result
from bot.game.state import UP, Call, State, Teams
from bot.game.tally import credited_teams
from bot.storage.games import Game

SLEEP_AFTER = timedelta(hours=1)


class PartOf(NamedTuple):
    """What a game's board says of something larger, which sets its rules and what comes next."""

    title: str  # like "Spring Cup, match 3"
    short_title: str
    team_names: tuple[str | None, str | None]
    link: Choice  # to the larger thing


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    entries: tuple[Entry, ...]
    state: State
    part_of: PartOf | None = None

    @property
    def live(self) -> bool:
        return self.game.status == "live"

    @property
    def channel_id(self) -> int:
        assert self.game.channel_id is not None
        return self.game.channel_id

    @property
    def last_move(self) -> Entry | None:
        """Call-outs neither stale a button nor keep a game awake, so they aren't moves."""
        for entry in reversed(self.entries):
            if not entry.from_chat:
                return entry
        return None

    @property
    def revision(self) -> int:
        move = self.last_move
        return move.id if move else 0

    @property
    def active_at(self) -> datetime:
        move = self.last_move
        return move.at if move else self.game.started

    @property
    def begun(self) -> bool:
        """Saying who tosses first doesn't begin a game, and nor does saying five."""
        return any(call.play.what not in (UP, "said-it") for call in self.state.calls)

    @property
    def plays_logged(self) -> int:
        return sum(call.play.message_id is None for call in self.state.calls)

    def asleep(self, now: datetime) -> bool:
        return now - self.active_at >= SLEEP_AFTER

    def teams_in(self, result: Result) -> Teams:
        """Those who finished the game, unless a correction has named other players."""
        as_played = [*map(set, result.teams)] == [*map(set, credited_teams(self.state))]
        return self.state.teams if as_played else result.teams

    def sides(self, result: Result) -> Teams:
        """The winners and the losers."""
        teams = self.teams_in(result)
        return teams[result.winner], teams[1 - result.winner]

    def call_at(self, place: int) -> Call:
        for at, _, call in self.story():
            if at == place:
                return call
        raise Refusal("That play is no longer in the game, so there is nothing to fix.")

    def story(self) -> list[tuple[int, Entry, Call]]:
        """Each standing play: its place in the log, who logged it, and what came of it."""
        plays = plays_that_stand(self.entries).items()
        return [
            (at, entry, call) for (at, entry), call in zip(plays, self.state.calls, strict=False)
        ]


def state_of(game: Game, entries: Iterable[Entry], *, checked: bool = True) -> State:
    assert game.rules is not None and game.tracking is not None
    plays = [entry.play for entry in plays_that_stand(entries).values() if entry.play]
    return replay(game.rules, game.tracking, game.teams, plays, checked=checked)
