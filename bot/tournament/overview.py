"""A channel's running tournament as plain text and numbers, for front ends other than Discord."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.core.request import Request
from bot.tournament import lookup
from bot.tournament.event import Event, EventService
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import pool_name
from bot.tournament.logic.matches import Match, Status
from bot.tournament.logic.wording import side_names

_SECTIONS = {"winners": "Winners", "losers": "Losers", "final": "Final", "second-final": "Final"}


class Listed(NamedTuple):
    number: int
    round: str
    teams: tuple[str, str]  # or where they will come from, such as "Winner of 3"
    seeds: tuple[int | None, int | None]
    players: tuple[tuple[int, ...], ...]  # of each side; none while it is unknown
    status: Status
    scores: tuple[int | None, ...]  # points, or games in a series
    winner: int | None  # a side
    table: int | None  # that it is called to
    channel_id: int | None  # where it is being played, or was called to
    playing: bool


class Row(NamedTuple):
    team: str
    wins: int
    losses: int
    point_difference: int
    withdrawn: bool


class Pool(NamedTuple):
    name: str
    rows: list[Row]


class Round(NamedTuple):
    name: str
    matches: list[Listed]


class Section(NamedTuple):
    name: str
    rounds: list[Round]


@dataclass(frozen=True)
class Overview:
    id: int
    name: str
    format: str
    decided: int
    total: int
    champion: str | None
    at_tables: list[Listed]  # called, or being played
    up_next: list[Listed]
    standings: list[Pool]
    knockout: list[Section]
    bracket: Bracket

    def called_to(self, channel_id: int) -> Listed | None:
        """The match that is waiting to start at that table."""
        waiting = (m for m in self.at_tables if m.channel_id == channel_id and not m.playing)
        return next(waiting, None)


class Overviews(EventService):
    async def here(self, request: Request) -> Overview | None:
        """The newest that has started in this channel or its threads, until some hours after its
        end. Anyone may ask, a visitor too."""
        async with self._store.transaction(request) as work:
            started = [t for t in await lookup.current(work) if t.state == "started"]
            found = await lookup.held_here(work, started)
            return _overview(await self._event(work, found[-1])) if found else None


def _overview(event: Event) -> Overview:
    bracket, names = event.bracket, event.names
    several = len(bracket.standings) > 1
    return Overview(
        event.tournament.id,
        event.tournament.name,
        bracket.format.describe(),
        *bracket.progress,
        champion=None if bracket.champion is None else names[bracket.champion],
        at_tables=[_listed(event, names, match) for match in event.at_tables()],
        up_next=[_listed(event, names, match) for match in event.up_next()],
        standings=[
            Pool(
                pool_name(pool) if several else "Standings",
                [
                    Row(names[r.team], r.wins, r.losses, r.point_difference, r.withdrawn)
                    for r in rows
                ],
            )
            for pool, rows in enumerate(bracket.standings)
        ],
        knockout=_sections(event, names),
        bracket=bracket,
    )


def _sections(event: Event, names: list[str]) -> list[Section]:
    double = event.bracket.format.knockout == "double-elimination"
    sections: dict[str, list[Listed]] = {}
    for match in event.bracket.matches.values():
        if match.fixture.pool is None and match.status != "unneeded":
            section = _SECTIONS[match.fixture.section] if double else "Bracket"
            sections.setdefault(section, []).append(_listed(event, names, match))
    return [
        Section(name, [Round(r, list(listed)) for r, listed in groupby(matches, lambda m: m.round)])
        for name, matches in sections.items()
    ]


def _listed(event: Event, names: list[str], match: Match) -> Listed:
    call, live, entrants = (
        event.call_of(match),
        event.draw.live_game(match),
        event.tournament.entrants,
    )
    return Listed(
        number=match.number,
        round=match.fixture.name,
        teams=side_names(event.bracket, match, names),
        seeds=match.teams,
        players=tuple(() if t is None else entrants[t].players for t in match.teams),
        status=match.status,
        scores=tuple(None if team is None else match.tally(team) for team in match.teams),
        winner=None if match.winner is None else match.teams.index(match.winner),
        table=call.table if call else None,
        channel_id=live.channel_id if live else call.channel_id if call else None,
        playing=live is not None,
    )
