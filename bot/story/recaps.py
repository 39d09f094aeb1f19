"""The story of one night."""

from datetime import date, timedelta, tzinfo

from bot.common.errors import Refusal
from bot.common.typed_times import parse_when
from bot.common.when import NIGHT_GAP
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.game.state import Score
from bot.game.tally import biggest_deficit
from bot.league.cache import LeagueCache
from bot.league.logic.league import League
from bot.storage import entries, games, results
from bot.story.logic.recap import Champions, Night, Recap, night_on, nights, recap
from bot.tournament.titles import titles

# Whoever says it while the last cups are being finished still makes the recap.
_AFTERMATH = timedelta(minutes=30)
_INSTANT = timedelta(milliseconds=1)


class Recaps(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def of_night(self, request: Request, when: str | None) -> tuple[Recap, Roster]:
        league = await self._leagues.get(request.guild_id)
        night = _night_meant(league, request, when, self._zones.of(request.guild_id))
        first, last = night.games[0].ended, night.games[-1].ended

        deficits: dict[int, Score] = {}
        began = first
        async with self._store.transaction(request) as work:
            on_boards = await games.on_boards_among(work.tx, [r.game_id for r in night.games])
        for result in (result for result in night.games if result.game_id in on_boards):
            async with self._store.transaction(request) as work:
                table = await self._tables.by_id(work, result.game_id)
            if timedelta() < began - table.game.started < NIGHT_GAP:
                began = table.game.started
            if table.state.winner == result.winner and (deficit := biggest_deficit(table.state)):
                deficits[result.game_id] = deficit
        async with self._store.transaction(request) as work:
            tallies = await results.tallies_between(
                work.tx, work.guild_id, first, last + _INSTANT, only_rated=False
            )
            fives = await entries.fives_by_player(work.tx, work.guild_id, began, last + _AFTERMATH)
            won = await titles(work.tx, work.guild_id, since=first, before=last + _INSTANT)
        champions = [Champions(t.name, work.roster.roots(t.players)) for t in reversed(won)]
        sinks = work.roster.totals({player: tally.sinks for player, tally in tallies.items()})
        story = recap(league, night, deficits, sinks, work.roster.totals(fives), champions)
        return story, work.roster

    async def games(self, request: Request, day: date) -> tuple[Night, Roster]:
        league, zone = await self._leagues.get(request.guild_id), self._zones.of(request.guild_id)
        async with self._store.transaction(request) as work:
            return _night_on(nights(league.results, zone), day, zone), work.roster


def _night_meant(league: League, request: Request, when: str | None, zone: tzinfo) -> Night:
    by_date = nights(league.results, zone)
    so_far = [day for day, played in by_date.items() if played[0].ended <= request.at + _INSTANT]
    if not so_far:
        raise Refusal("No night has been played here yet. /game start begins one.")
    latest = Night(so_far[-1], by_date[so_far[-1]])
    if when is None:
        return latest
    moment = parse_when(when, request.at, zone)
    if moment == request.at and request.at - latest.games[-1].ended < NIGHT_GAP:
        return latest  # "tonight" may have begun before midnight
    return _night_on(by_date, moment.astimezone(zone).date(), zone)


def _night_on(by_date: dict[date, list[Result]], day: date, zone: tzinfo) -> Night:
    night = night_on(by_date, day, zone)
    if night is None:
        raise Refusal(
            f"No games were played on {day.day} {day:%b %Y}. /game history has the dates."
        )
    return night
