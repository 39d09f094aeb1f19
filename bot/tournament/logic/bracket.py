"""An event as it stands: its record, played through its plan."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.tournament.logic.fixtures import Fixture, LoserOf, Place, Seed, Source, WinnerOf
from bot.tournament.logic.formats import Format
from bot.tournament.logic.matches import Match, SeriesGame, play
from bot.tournament.logic.plan import Plan
from bot.tournament.logic.standings import Standing, standings


@dataclass(frozen=True, slots=True)
class EventRecord:
    """All that has happened."""

    games: tuple[SeriesGame, ...] = ()  # in the order that each match's were played
    forfeits: frozenset[tuple[int, int]] = frozenset()  # match and team, where no game says so
    # The teams that have left, in that order, each with the matches that were settled by then.
    # Those stay as they were.
    withdrawn: Mapping[int, frozenset[int]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Bracket:
    plan: Plan
    record: EventRecord
    matches: Mapping[int, Match]  # by number, in playing order
    standings: tuple[tuple[Standing, ...], ...]  # of each pool
    champion: int | None

    @property
    def format(self) -> Format:
        return self.plan.format

    @property
    def over(self) -> bool:
        """It can be over with no champion, if both finalists forfeit."""
        return all(match.settled for match in self.matches.values())

    @property
    def ready(self) -> list[Match]:
        """The undecided matches whose teams are known."""
        return [match for match in self.matches.values() if match.status == "ready"]

    @property
    def progress(self) -> tuple[int, int]:
        """How many matches are decided, and of how many. A second final counts once it is due."""
        counted = [
            match
            for match in self.matches.values()
            if match.fixture.section != "second-final" or match.known_teams
        ]
        return sum(match.settled for match in counted), len(counted)

    @property
    def stranded(self) -> list[int]:
        """The matches whose record no longer fits, in playing order.

        Their teams have changed, or their series ended sooner. A change that strands any match
        must be refused.
        """
        counted = {game for match in self.matches.values() for game in match.games}
        found = {game.number for game in self.record.games if game not in counted}
        found |= {n for n, team in self.record.forfeits if team not in self.matches[n].teams}
        return [number for number in self.matches if number in found]

    @property
    def settled(self) -> frozenset[int]:
        return frozenset(number for number, match in self.matches.items() if match.settled)

    def match(self, number: int) -> Match:
        if number not in self.matches:
            raise Refusal(f"There is no match {number}. Pick one from 1 to {len(self.matches)}.")
        return self.matches[number]

    def to_play(self, team: int) -> list[Match]:
        return [m for m in self.matches.values() if team in m.teams and not m.settled]


def build(plan: Plan, record: EventRecord) -> Bracket:
    games = defaultdict[int, list[SeriesGame]](list)
    for game in record.games:
        games[game.number].append(game)
    # A source that is missing isn't decided yet. One that is None has nobody to send.
    filled: dict[Source, int | None] = {Seed(team): team for team in range(plan.team_count)}
    matches: dict[int, Match] = {}
    tables = []
    champion = None
    for stage in plan.stages:
        for fixture in stage.fixtures:
            if fixture.section == "second-final" and _first_final_decides(fixture, matches):
                matches[fixture.number] = Match(fixture, 1, (None, None), "unneeded")
                continue
            match = _match(plan, record, fixture, filled, games[fixture.number])
            matches[fixture.number] = match
            if fixture.is_final:
                champion = match.winner
            if match.settled and fixture.pool is None:
                filled[WinnerOf(match.number)] = match.winner
                # When both teams forfeit, both are out: neither has the better claim to drop down.
                filled[LoserOf(match.number)] = match.losers[0] if len(match.losers) == 1 else None
        for pool, teams in enumerate(stage.pools):
            played = [match for match in matches.values() if match.fixture.pool == pool]
            numbers = {match.number for match in played}
            gone = {team for team, settled in record.withdrawn.items() if not numbers <= settled}
            tables.append(standings(teams, played, gone, weekly=bool(plan.format.weeks)))
            if all(match.settled for match in played):
                for rank, row in enumerate(tables[pool]):
                    filled[Place(pool, rank)] = None if row.withdrawn else row.team
    if not plan.format.knockout:
        champion = filled.get(Place(pool=0, rank=0))
    return Bracket(plan, record, matches, tuple(tables), champion)


def _match(
    plan: Plan,
    record: EventRecord,
    fixture: Fixture,
    filled: Mapping[Source, int | None],
    games: list[SeriesGame],
) -> Match:
    first, second = fixture.sources
    teams, best_of = (filled.get(first), filled.get(second)), plan.best_of(fixture)
    known = [team for team in teams if team is not None]
    forfeiting = [team for team in known if (fixture.number, team) in record.forfeits]
    gone = [team for team in record.withdrawn if team in known]
    giving_up = forfeiting + [t for t in gone if fixture.number not in record.withdrawn[t]]
    if first not in filled or second not in filled:
        return Match(fixture, best_of, teams, "waiting", forfeited_by=tuple(giving_up))
    match = play(fixture, best_of, teams, games, giving_up)
    if gone and not match.settled:
        # Its result was taken back after a team had left. The other may have gone on from it since.
        return play(fixture, best_of, teams, games, gone[:1])
    return match


def _first_final_decides(second_final: Fixture, matches: Mapping[int, Match]) -> bool:
    """It does, unless the unbeaten team, which is its first side, lost it to the other."""
    first = matches[second_final.number - 1]
    upset = first.winner is not None and first.losers == first.teams[:1]
    return first.settled and not upset
