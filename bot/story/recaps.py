"""The story of one night: for whoever asks, and unasked on the morning after."""

from collections import Counter
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.typed_times import parse_when
from bot.common.when import NIGHT_GAP
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.game.tally import biggest_deficit, box_score
from bot.storage import story as stored
from bot.storage.story import Report
from bot.story.logic.night_highlights import Plays, Recap, recap
from bot.story.logic.nights import Night, morning_after, night_on, nights
from bot.story.logic.story_lines import Story, comeback
from bot.story.stories import Sight, Stories
from bot.tournament.titles import titles

_GAMES_FOR_A_MORNING = 3
_TOO_LATE = timedelta(days=1)
_RECENT = timedelta(days=3)  # no older game can have a morning still to come
# Whoever says it while the last cups are being finished still makes the recap.
_AFTERMATH = timedelta(minutes=30)
_INSTANT = timedelta(milliseconds=1)


class Morning(NamedTuple):
    night: Night
    channels: list[int]  # where to post it, best first


class Recaps(Service):
    def __init__(self, core: Core, stories: Stories) -> None:
        super().__init__(core)
        self._stories = stories

    async def night(self, request: Request, when: str | date | None) -> tuple[Night, Roster]:
        """The latest, unless a day is given or typed."""
        zone, by_date = self._zones.of(request.guild_id), await self._nights(request)
        async with self._store.transaction(request) as work:
            return _night_meant(by_date, request.at, when, zone), work.roster

    async def recap(self, request: Request, night: Night, sight: Sight) -> Recap:
        plays = await self._plays(request, night, sight)
        first, last = night.games[0].ended, night.games[-1].ended
        async with self._store.transaction(request) as work:
            won = await titles(work.tx, work.guild_id, since=first, before=last + _INSTANT)
        chronicle = await self._stories.chronicle(request.guild_id)
        if any(result.game_id not in chronicle.league.rated for result in night.games):
            raise Refusal("One of that night's games has just changed. Ask for it again.")
        champions = [(title.name, title.players) for title in reversed(won)]
        return recap(chronicle, night, plays, champions, work.roster.team_name)

    async def due(self, request: Request) -> Morning | None:
        """The night whose morning has come, unless it has had its recap."""
        async with self._store.transaction(request) as work:
            wanted = await stored.morning_recaps(work.tx, work.guild_id)
            reports = await stored.reports_since(work.tx, work.guild_id, request.at - _RECENT)
        if not wanted or all(report.recapped for report in reports.values()):
            return None
        zone = self._zones.of(request.guild_id)
        for day, games in (await self._nights(request)).items():
            if timedelta() <= request.at - morning_after(day, zone) < _TOO_LATE:
                known = [(r, reports[r.game_id]) for r in games if r.game_id in reports]
                news = [report for result, report in known if _is_news(result, report, zone)]
                told = any(report.by_morning for _, report in known)
                if len(news) >= _GAMES_FOR_A_MORNING and not told and not news[-1].recapped:
                    return Morning(Night(day, games), _where_most_were_played(news))
        return None

    async def mark_told(self, request: Request, night: Night, *, by_morning: bool = False) -> None:
        if request.at - night.games[-1].ended < _RECENT:
            async with self._store.best_effort_write(request) as work:
                await stored.mark_recapped(work.tx, work.guild_id, _ids(night), by_morning)

    async def mornings_are_on(self, request: Request) -> bool:
        async with self._store.transaction(request) as work:
            return await stored.morning_recaps(work.tx, work.guild_id)

    async def turn_mornings(self, request: Request, on: bool) -> bool:
        """Whether that changed anything. Anyone may, since it is everyone's channel."""
        async with self._store.once_per_event(request) as work:
            was = await stored.morning_recaps(work.tx, work.guild_id)
            await stored.set_morning_recaps(work.tx, work.guild_id, on)
        return was != on

    async def _nights(self, request: Request) -> dict[date, list[Result]]:
        league = (await self._stories.chronicle(request.guild_id)).league
        return nights(league.counted(), self._zones.of(request.guild_id))

    async def _plays(self, request: Request, night: Night, sight: Sight) -> Plays:
        first, last = night.games[0].ended, night.games[-1].ended
        async with self._store.transaction(request) as work:
            boards = await stored.boards_among(work.tx, _ids(night))
            began = min([first, *(at for _, at in boards.values() if first - at < NIGHT_GAP)])
            said = await stored.fives_between(work.tx, work.guild_id, began, last + _AFTERMATH)
        seen = await sight({channel for channel, _ in (*boards.values(), *said)})
        sinks, fives, deficits, comebacks = Counter[int](), Counter[int](), {}, list[Story]()
        for (channel, player), count in said.items():
            fives[player] += count * (channel in seen)
        for result in night.games:
            if result.game_id in boards and boards[result.game_id][0] in seen:
                async with self._store.transaction(request) as work:
                    state = (await self._tables.by_id(work, result.game_id)).state
                lines = box_score(state, result.teams, work.roster.root).players
                sinks.update({player: line.sinks or 0 for player, line in lines.items()})
                if state.winner == result.winner and (deficit := biggest_deficit(state)):
                    deficits[result] = deficit
                comebacks += filter(None, [comeback(result, state)])
        return Plays(work.roster.totals(sinks), work.roster.totals(fives), deficits, comebacks)


def _ids(night: Night) -> list[int]:
    return [result.game_id for result in night.games]


def _is_news(result: Result, report: Report, zone: tzinfo) -> bool:
    """Whether it was entered on the day that it was played, or in the small hours after."""
    same_day = report.entered.astimezone(zone).date() == result.ended.astimezone(zone).date()
    return same_day or abs(report.entered - result.ended) < NIGHT_GAP


def _where_most_were_played(news: list[Report]) -> list[int]:
    """Tables in several threads have their recap in the channel that holds them."""
    channels = Counter(report.channel_id for report in news).most_common()
    rooms = Counter(report.room_id for report in news).most_common()
    with_most = [(channel, games) for channel, games in channels if 2 * games > len(news)]
    return list(dict.fromkeys(place for place, _ in with_most + rooms + channels))


def _night_meant(
    by_date: dict[date, list[Result]], now: datetime, when: str | date | None, zone: tzinfo
) -> Night:
    so_far = [day for day, played in by_date.items() if played[0].ended <= now + _INSTANT]
    if not so_far:
        raise Refusal("No night of rated games has been played here yet. /game start begins one.")
    latest = Night(so_far[-1], by_date[so_far[-1]])
    if when is None:
        return latest
    if isinstance(when, str):
        moment = parse_when(when, now, zone)
        if moment == now and now - latest.games[-1].ended < NIGHT_GAP:
            return latest  # "tonight" may have begun before midnight
        when = moment.astimezone(zone).date()
    if night := night_on(by_date, when, zone):
        return night
    raise Refusal(f"No games count on {when.day} {when:%b %Y}. /game history has the dates.")
