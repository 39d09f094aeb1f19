"""Starting, renaming and moving a server's seasons, and undoing each of those."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.common.typed_times import parse_when
from bot.common.when import day_name
from bot.common.wording import counted
from bot.core.actions import OpenTo, action
from bot.core.changes import Change
from bot.core.hooks import Hooks
from bot.core.prompts import Choice, Done, Form, Option, Prompt, Tone, action_id
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.seasons import (
    ALL_TIME,
    CURRENT_SEASON,
    LOGGED_LATE,
    PRESEASON,
    Period,
    Season,
    periods,
    season_key,
)
from bot.storage import league as stored
from bot.storage import results

MAX_SEASON_NAME = 32
MAX_SEASONS = 100
_STALE_NEWS = timedelta(weeks=1)
_CHANGED_SINCE = "That season has changed since, so this can't be undone."


@dataclass(frozen=True)
class SeasonChanged(Done):
    """Its one choice is Undo, unless this was itself an undo."""


@dataclass(frozen=True)
class NewSeason(SeasonChanged):
    number: int


@dataclass(frozen=True)
class WrapUpOwed(Change):
    """A season has started, and its news is owed until `news_posted`."""


class Seasons(Service, Hooks):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    @action("season", OpenTo.DISCORD, menu=True)
    async def menu(self, request: Request, number: int = CURRENT_SEASON) -> Prompt:
        games = len((await self._leagues.get(request.guild_id)).season(number).results)
        async with self._store.transaction(request) as work:
            season = _numbered(await _seasons(work), number)
        number, zone = season.number, self._zones.of(request.guild_id)
        told = [f"{season.name} {'is closed' if season.before else 'is the current season'}"]
        choices = [Choice("Rename", action_id("season-form", "rename", number))]
        if season.since:
            told.append(f"It began on {day_name(season.since, zone)}")
            choices.append(Choice("Move its start", action_id("season-form", "move", number)))
            choices.append(Choice("The one before", action_id("season", number - 1), group=1))
        if not season.before:
            choices.append(
                Choice("New season", action_id("season-form", "start", 0), Tone.GO, group=1)
            )
        return Prompt(". ".join([*told, f"It has {counted(games, 'game')}."]), choices)

    @action("season-form", OpenTo.DISCORD, menu=True)
    async def form(self, request: Request, step: str, number: int) -> Form:
        if step == "move":
            does = action_id("season-move", number)
            return Form("Move the season's start", "Its first day", "1 June", does, 40)
        if step == "rename":
            does = action_id("season-rename", number)
            return Form("Rename the season", "Its name", "Summer", does, MAX_SEASON_NAME)
        return Form("Start a new season", "Its name", "Summer", "season-start", MAX_SEASON_NAME)

    @action("season-start", OpenTo.DISCORD)
    async def start(self, request: Request, text: str) -> SeasonChanged:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            seasons = await _seasons(work)
            closing, name = seasons[-1], _free_name(text, seasons)
            if len(seasons) > MAX_SEASONS:
                raise Refusal(f"A server can have {MAX_SEASONS} seasons. This one carries on.")
            has_begun = closing.name != PRESEASON or league.results
            if has_begun and await _means_to_rename(work, closing, name):
                return await self._rename(work, closing, name)
            started = max(request.at, closing.since or request.at)
            # A game that ended in this same millisecond belongs to the closing season.
            if any(result.ended == started for result in league.results):
                started += timedelta(microseconds=1)
            await stored.add_season(
                work.tx, work.guild_id, Season(name, started), request.channel_id
            )
            await work.past_changed()
            work.changed(WrapUpOwed())
        return await self.news(request, len(seasons))

    async def news(self, request: Request, number: int) -> NewSeason:
        league = await self._leagues.get(request.guild_id)
        old, new = league.season(number - 1), league.season(number).period
        has_run = old.period.name != PRESEASON or old.results
        closed = f"{old.period.name} is over, and " if has_run else ""
        return NewSeason(
            f"{closed}{new.name} starts now. Records begin afresh, and ratings carry over.",
            number,
            choices=[Choice("Undo", action_id("season-undo", number, new.stamp))],
        )

    async def owed_news(self, request: Request) -> list[tuple[int, int, datetime]]:
        async with self._store.transaction(request) as work:
            return await stored.owed_news(work.tx, work.guild_id, request.at - _STALE_NEWS)

    async def news_posted(self, request: Request, number: int) -> None:
        async with self._store.best_effort_write(request) as work:
            await stored.mark_news_posted(work.tx, work.guild_id, number)

    @action("season-undo", OpenTo.DISCORD)
    async def take_back(self, request: Request, number: int, stamp: int) -> SeasonChanged:
        async with self._store.once_per_event(request) as work:
            *earlier, current = await _seasons(work)
            if (current.number, current.stamp) != (number, stamp) or current.since is None:
                raise Refusal(_CHANGED_SINCE)
            if request.at - current.since > timedelta(hours=1):
                request.check_sure(f"That folds {current.name} into {earlier[-1].name}. Go ahead?")
            await stored.remove_last_season(work.tx, work.guild_id, number)
            await work.past_changed()
        return SeasonChanged(
            f"{request.user_name} took back {current.name}. {earlier[-1].name} goes on."
        )

    @action("season-rename", OpenTo.DISCORD)
    async def rename(self, request: Request, number: int, text: str) -> SeasonChanged:
        async with self._store.once_per_event(request) as work:
            seasons = await _seasons(work)
            season = _numbered(seasons, number)
            return await self._rename(work, season, _free_name(text, seasons, season))

    @action("season-move", OpenTo.DISCORD)
    async def move(self, request: Request, number: int, text: str) -> SeasonChanged:
        zone = self._zones.of(request.guild_id)
        day = parse_when(text, request.at, zone).astimezone(zone).date()
        started = datetime.combine(day, time(), zone).astimezone(UTC)
        async with self._store.once_per_event(request) as work:
            seasons = await _seasons(work)
            season = _numbered(seasons, number)
            _check_fits(started, season, seasons)
            undo = await self._save(work, season, season.name, started)
        return SeasonChanged(
            f"{request.user_name} moved the start of {season.name} to {day_name(started, zone)}. "
            f"Games before that day count for {seasons[season.number - 1].name}.",
            choices=[undo],
        )

    @action("season-revert", OpenTo.DISCORD)
    async def revert(
        self, request: Request, number: int, stamp: int, since: int | None, name: str
    ) -> SeasonChanged:
        """`since` is in microseconds."""
        started = None if since is None else datetime.fromtimestamp(since / 1e6, UTC)
        async with self._store.once_per_event(request) as work:
            seasons = await _seasons(work)
            season = _numbered(seasons, number)
            if season.stamp != stamp:
                raise Refusal(_CHANGED_SINCE)
            if started and started != season.since:
                _check_fits(started, season, seasons)
            await self._save(work, season, _free_name(name, seasons, season), started)
        return SeasonChanged(f"{request.user_name} put {name} back as it was.")

    async def earliest_end(self, work: Work) -> datetime | None:
        """A game counts in the current season, even if that began only after its last play."""
        seasons = await stored.seasons(work.tx, work.guild_id)
        return seasons[-1].started if seasons else None

    async def check_result(
        self, work: Work, game_id: int, result: Result | None, *, live: bool = False
    ) -> None:
        """Anyone may still log a game of a closed season's last days, and then mend it."""
        if (closed := await self.earliest_end(work)) is None:
            return
        versions = await results.versions_of(work.tx, game_id)
        ends = [v.result.ended for v in versions if v.current and v.change != "proposed"]
        ends += [result.ended] if result else []
        if not ends or min(ends) >= closed:
            return
        played, logged = ends[0], work.request.at
        if versions:
            played, logged = versions[0].result.ended, versions[0].at
        if not played < closed <= logged < min(played, *ends) + LOGGED_LATE:
            await work.require_commissioner("change the games of a season that has closed")

    async def _rename(self, work: Work, season: Period, name: str) -> SeasonChanged:
        undo = await self._save(work, season, name, season.since)
        return SeasonChanged(
            f"{work.request.user_name} renamed {season.name} to {name}.", choices=[undo]
        )

    async def _save(self, work: Work, old: Period, name: str, started: datetime | None) -> Choice:
        """Gives the choice that undoes it."""
        if started:
            await stored.save_season(work.tx, work.guild_id, old.number, Season(name, started))
        else:
            given = None if name == PRESEASON else name
            await stored.name_first_season(work.tx, work.guild_id, given)
        await work.past_changed()
        stamp = Period(old.number, name, started).stamp
        since = round(old.since.timestamp() * 1e6) if old.since else None
        return Choice("Undo", action_id("season-revert", old.number, stamp, since, old.name))


async def _seasons(work: Work) -> list[Period]:
    await work.require_commissioner("change the seasons")
    tx, guild_id = work.tx, work.guild_id
    return periods(await stored.seasons(tx, guild_id), await stored.first_season(tx, guild_id))


def _numbered(seasons: list[Period], number: int) -> Period:
    if not CURRENT_SEASON <= number < len(seasons):
        raise Refusal("That season has been taken back, so there is nothing to change.")
    return seasons[number]


def _free_name(typed: str, seasons: list[Period], renamed: Period | None = None) -> str:
    name = tidy(typed)
    if not 0 < len(name) <= MAX_SEASON_NAME:
        raise Refusal(f"A season's name is 1 to {MAX_SEASON_NAME} characters. Try another.")
    taken = [ALL_TIME, *(season.name for season in seasons if season != renamed)]
    if season_key(name) in map(season_key, taken):
        raise Refusal(f"The name {name} is taken. Pick another.")
    return name


def _check_fits(started: datetime, season: Period, seasons: list[Period]) -> None:
    if season.since is None:
        raise Refusal(f"{season.name} is the first season, so it has every earlier game already.")
    previous = seasons[season.number - 1]
    if previous.since and started <= previous.since:
        raise Refusal(f"{season.name} must start after {previous.name} did. Pick a later day.")
    if season.before and started >= season.before:
        raise Refusal(f"{season.name} had closed by then. Pick an earlier day.")


async def _means_to_rename(work: Work, closing: Period, name: str) -> bool:
    question = f"This closes {closing.name} and crowns its champion. Then {name} begins."
    for game in (await results.disputed(work.tx, work.guild_id))[-1:]:
        question += f" Game {game} is still disputed, and a ruling on it may move the title."
    options = [
        Option(f"Start {name}", False),
        Option(f"Just rename {closing.name}", True, Tone.PLAIN),
    ]
    return work.request.choose(question, options, closing.number)
