"""How a player or a pair is doing, how two compare, and what a game means for the ratings."""

from collections.abc import Awaitable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol

from bot.common.errors import Refusal
from bot.common.wording import counted
from bot.core.names import Names
from bot.core.prompts import Done
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.typed_names import known_players
from bot.core.unit_of_work import Work
from bot.game.state import Teams
from bot.game.tally import Tally
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.player_records import (
    HeadToHead,
    Profile,
    head_to_head,
    profile,
    rating_history,
)
from bot.league.logic.ranking import RANKINGS, Ranked
from bot.league.logic.rating_changes import RatingReport, Stake, percent
from bot.league.logic.replay import League
from bot.league.logic.running_totals import Side
from bot.storage import games
from bot.storage.connection import Tx


class Trophy(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def players(self) -> tuple[int, ...]: ...


class Trophies(Protocol):
    """Finds the tournaments that any of these players won."""

    def __call__(
        self, tx: Tx, guild_id: int, *, players: Collection[int]
    ) -> Awaitable[Sequence[Trophy]]: ...


@dataclass(frozen=True)
class Stats(Done):
    """Its note says how they are doing. A pair has no ratings or tally."""

    profile: Profile
    place: str
    seasons_won: list[str]
    tournaments_won: list[str]
    roster: Roster
    ratings: Sequence[tuple[date | None, int]] = ()
    tally: Tally | None = None


@dataclass(frozen=True)
class Versus(Done):
    """Its note says who is ahead."""

    sides: Teams
    record: HeadToHead
    odds: str | None
    roster: Roster


class Explanation(NamedTuple):
    """What a finished game did to the ratings, or what a live one would do."""

    report: RatingReport | None
    stakes: dict[int, Stake]
    odds: str | None
    asker: int | None
    roster: Roster


class LeagueStats(Service):
    def __init__(self, core: Core, leagues: LeagueCache, trophies: Trophies) -> None:
        super().__init__(core)
        self._leagues, self._trophies = leagues, trophies

    async def of(self, request: Request, names: Names | None = None) -> Stats:
        """One player's or one pair's; the asker's if nobody is named."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            side, roster = await _side(work, names), work.roster
            won = await self._trophies(work.tx, work.guild_id, players=roster.identities(side[0]))
        who, found = roster.team_name(side), profile(league, side)
        if found is None and side[1:]:
            raise Refusal(f"{who} haven't finished a rated game as partners yet.")
        if found is None:
            raise Refusal(f"{who} hasn't finished a rated game here yet.")
        place = _place(league, side)
        seasons = [name for name, players in league.titles().items() if set(side) <= set(players)]
        cups = [cup.name for cup in won if set(side) <= set(roster.roots(cup.players))]
        if side[1:]:
            return Stats(f"{who}: {found.line}, {place}.", found, place, seasons, cups, roster)
        return Stats(
            f"{who}: {found.line}, rated {found.line.rating}, {place}.",
            found,
            place,
            seasons,
            cups,
            roster,
            rating_history(league, side[0], self._zones.of(request.guild_id)),
            league.all_time.tallies.get(side[0]),
        )

    async def versus(self, request: Request, names: Names, other: Names | None = None) -> Versus:
        """Players or pairs. Without `other`, the asker against those named."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            first, second = (names, other) if other else (None, names)
            sides, roster = (await _side(work, first), await _side(work, second)), work.roster
        if set(sides[0]) & set(sides[1]):
            raise Refusal("That is one player twice. Name someone else.")
        record = head_to_head(league, *sides)
        note = _who_is_ahead(sides, record, roster)
        return Versus(note, sides, record, odds_line(league, sides, roster), roster)

    async def explain(self, request: Request, game_id: int) -> Explanation:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            roster, game = work.roster, await games.get(work.tx, work.guild_id, game_id)
            is_live = game is not None and game.status == "live"
            state = (await self._tables.by_id(work, game_id)).state if is_live else None
        asker = member.id if (member := roster.member(request.user_id)) else None
        if state and state.rules.rated:
            odds = odds_line(league, state.teams, roster)
            return Explanation(None, league.stakes(state.teams), odds, asker, roster)
        if game_id not in league.as_named:
            raise Refusal(f"Game {game_id} doesn't count now, so it moves no rating.")
        return Explanation(league.rating_report(league.as_named[game_id]), {}, None, asker, roster)


def odds_line(league: League, teams: Teams, roster: Roster) -> str | None:
    """None until everyone has played enough for odds to mean something."""
    odds = league.known_odds(teams)
    if odds is None:
        return None
    chance = percent(max(odds, 1 - odds))
    if chance == 50:
        return "An even game"
    return f"{roster.team_name(teams[odds < 0.5])}: {chance}% to win"


async def _side(work: Work, names: Names | None) -> Side:
    side = tuple(player.id for player in await known_players(work, names))
    if len(side) > 2:
        raise Refusal("Name one player, or one pair.")
    return side


def _place(league: League, side: Side) -> str:
    """On the rating or the pairs board of the last season that they played in."""
    by, side = ("pairs" if side[1:] else "rating"), tuple(sorted(side))
    for season in reversed(league.seasons):
        if row := Ranked(by, season, {}).best_of({side}):
            where = " among pairs" if side[1:] else ""
            where += "" if season is league.all_time else f" in {season.period.name}"
            if row.place:
                return f"ranked {'joint ' * row.shared}#{row.place}{where}"
            played = sum(season.pairs[side]) if side[1:] else season.lines[side[0]].games
            needed = counted(RANKINGS[by].placing_games - played, "more game")
            return f"not ranked{where} until after {needed}"
    return "not ranked"


def _who_is_ahead(sides: Teams, record: HeadToHead, roster: Roster) -> str:
    one, other = map(roster.team_name, sides)
    wins, losses = record.against.wins, record.against.losses
    if not record.meetings:
        return f"{one} and {other} haven't played against each other yet."
    if wins == losses:
        return f"{one} and {other} are level at {wins}–{losses}."
    ahead, behind = (one, other) if wins > losses else (other, one)
    return f"It is {max(wins, losses)}–{min(wins, losses)} to {ahead} against {behind}."
