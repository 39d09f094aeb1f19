"""A result's line, the belt, a season's cards, and what box scores add up to."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.game.result import Result
from bot.game.tally import BoxScore, box_score
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.running_totals import Side
from bot.pictures import PictureCard
from bot.storage import results
from bot.storage import story as stored
from bot.story.logic.rates import Rates, rates
from bot.story.logic.season_cards import players_card, verdict, wrap_up
from bot.story.logic.story_lines import BELT, Chronicle, best_of, comeback
from bot.tournament.titles import titles

Sight = Callable[[Iterable[int]], Awaitable[set[int]]]  # which of those channels may be told of

_READ_AT_ONCE = 200  # games, between turns of the event loop
_REPLAYED_AT_ONCE = 25


class WrapUp(NamedTuple):
    season: int
    champions: list[str]
    verdict: str | None  # on its title; None for a season without games
    card: PictureCard
    guests: dict[int, str]  # those who played in it, by name


class Honours(NamedTuple):
    tournaments: list[str]
    belt: Side  # its holders, if they are or include this side


class Stories(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self._chronicles: dict[int, Chronicle] = {}

    async def chronicle(self, guild_id: int) -> Chronicle:
        """Never call this inside a transaction."""
        while True:
            league, chronicle = await self._leagues.get(guild_id), self._chronicles.get(guild_id)
            if chronicle is None or chronicle.league is not league:
                chronicle = self._chronicles[guild_id] = Chronicle(league)
            if not chronicle.read(_READ_AT_ONCE):
                return chronicle
            await asyncio.sleep(0)

    async def line(
        self, guild_id: int, result: Result, roster: Roster, table: Table | None = None
    ) -> str | None:
        story = (await self.chronicle(guild_id)).lines.get(result.game_id)
        found = list(filter(None, [story, comeback(result, table.state) if table else None]))
        return best_of(found).told(roster.team_name) if found else None

    async def at_stake(self, request: Request, table: Table, roster: Roster) -> str | None:
        teams = [roster.roots(team) for team in table.state.teams]
        if not table.state.rules.rated or min(map(len, teams)) < 2:
            return None
        if table.begun and not self._leagues.is_ready(request.guild_id):
            return None  # a tap never waits for a rebuild
        belt = (await self.chronicle(request.guild_id)).belt
        if belt and (holders := next(filter(belt.is_held_by, teams), None)):
            return f"{BELT} For the belt, held by {roster.team_name(holders)}"
        return f"{BELT} For the vacant belt" if belt and belt.has_lapsed(request.at) else None

    async def honours(self, request: Request, side: Side) -> Honours:
        belt = (await self.chronicle(request.guild_id)).belt
        held = belt.holders if belt and not belt.has_lapsed(request.at) else ()
        async with self._store.transaction(request) as work:
            won = await titles(work.tx, work.guild_id, players=work.roster.identities(side[0]))
        cups = [cup.name for cup in won if set(side) <= set(work.roster.roots(cup.players))]
        return Honours(cups, held if set(side) <= set(held) else ())

    async def wrap_up(self, request: Request, number: int) -> WrapUp:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            season, roster = league.season(number), work.roster
        played = [p for p in season.lines if roster[p].guest and p not in season.hidden]
        guests = {player: roster.name(player) for player in sorted(played, key=roster.name)}
        card, number = wrap_up(league, season, roster.team_name), season.period.number
        champions = list(map(roster.name, league.champions.get(number, ())))
        return WrapUp(number, champions, verdict(league, season), card, guests)

    async def season_card(self, request: Request, number: int, guest: int | None) -> PictureCard:
        """A guest's, or else the asker's own."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            season, roster = league.season(number), work.roster
        player = roster.rows.get(guest) if guest else roster.member(request.user_id)
        if guest and (player is None or not roster[guest].guest or roster[guest].erased):
            raise Refusal("They are no longer a guest here, so there is no card to open.")
        if player is None or (root := roster.root(player.id)) not in season.lines:
            who = f"{player.name} has" if guest and player else "You have"
            raise Refusal(f"{who} no rated game in {season.period.name}, so there is no card.")
        return players_card(league, season, root, roster.team_name)

    async def rates(self, request: Request, side: Side, sight: Sight) -> Rates:
        """Every game adds to the figures, but a play's name belongs to its channel."""
        league = await self._leagues.get(request.guild_id)
        together = [
            result.game_id
            for result in league.counted(side[0])
            if any(set(side) <= set(team) for team in result.teams)
        ]
        async with self._store.transaction(request) as work:
            if not side[1:]:  # a substitute's plays are theirs, whoever the result went to
                own = work.roster.identities(side[0])
                played = await stored.games_with_plays_by(work.tx, work.guild_id, own)
                together += [r.game_id for r in map(league.as_named.get, played) if r and r.counts]
            boxes = await stored.box_scores(work.tx, together)
            channels = await stored.channels_of(work.tx, boxes)
        missing = [game_id for game_id, box in boxes.items() if box is None]
        for start in range(0, len(missing), _REPLAYED_AT_ONCE):
            boxes |= await self._replayed(request, missing[start : start + _REPLAYED_AT_ONCE])
        scored = {game_id: box for game_id, box in boxes.items() if box}
        named = [g for g, box in scored.items() if any(team.own_plays for team in box.teams)]
        seen = await sight(channels[game_id] for game_id in named)
        shown = rates((scored[g] for g in named if channels[g] in seen), side, work.roster.root)
        return rates(scored.values(), side, work.roster.root)._replace(own_plays=shown.own_plays)

    async def _replayed(self, request: Request, game_ids: list[int]) -> dict[int, BoxScore]:
        boxes = {}
        async with self._store.best_effort_write(request) as work:
            for game_id in game_ids:
                state = (await self._tables.by_id(work, game_id)).state
                result = (await results.versions_of(work.tx, game_id))[-1].result
                boxes[game_id] = box_score(state, result.teams, work.roster.root)
            for game_id, box in boxes.items():
                await stored.keep_box_score(work.tx, work.guild_id, game_id, box)
        return boxes
