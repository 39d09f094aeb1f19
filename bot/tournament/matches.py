"""A tournament's matches: playing one, or entering, correcting and undoing its result."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.changes import GameChanged
from bot.core.corrections import Correction
from bot.core.names import Names
from bot.core.request import Request
from bot.core.result_checks import find_game
from bot.core.seating import AlreadyBegun
from bot.core.service import Core
from bot.core.table import Table
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result, Source
from bot.game.scores import parse_winning_score
from bot.game.state import Score
from bot.league.cache import LeagueCache
from bot.storage import games
from bot.storage.tournament import table_calls, tournaments
from bot.tournament import lookup, ordinary_games
from bot.tournament.draws import MatchHooks, TournamentChanged, check_nothing_stranded
from bot.tournament.entries import BOTH
from bot.tournament.event import (
    Event,
    EventService,
    both_seeds,
    check_not_on_a_board,
    require_organizer,
    require_part,
)
from bot.tournament.logic.bracket import build
from bot.tournament.logic.matches import Match, SeriesGame
from bot.tournament.lookup import Which

# Both teams may type the same game of a series, and no game is over this soon.
_SAME_GAME = timedelta(minutes=5)


class Decided(NamedTuple):
    event: Event
    number: int
    game_id: int | None = None  # if one game's result was typed
    corrected: bool = False


class Matches(EventService):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def play(
        self,
        request: Request,
        which: Which,
        number: int,
        seeds: tuple[int, int] | None = None,
        *,
        on_card: bool = False,
    ) -> Table:
        """Starts a match's next game. `seeds` are the teams that a button promised, and `on_card`
        says that the board will take the place of the card that called them."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            event, match = await self._match(work, which, number)
            tournament = event.tournament
            if match.settled or seeds not in (None, match.teams):
                raise Refusal(
                    f"Match {number} has moved on. /tournament show has what is left to play."
                )
            sides, live = both_seeds(match), event.draw.live_game(match)
            if live and live.channel_id == request.channel_id:
                raise AlreadyBegun
            await self._check_teams_free(work, event, sides)
            await require_part(work, tournament, sides, "start this match without playing in it")
            table = await self._seating.begin(
                work,
                league.odds,
                event.draw.teams(sides),
                tournament.tracking,
                event.draw.rules(match),
            )
            await tournaments.add_match(work.tx, tournament, number, sides, table.game.id)
            if on_card and (call := event.call_of(match)):
                await table_calls.clear_card(work.tx, work.guild_id, call.id)
            work.changed(TournamentChanged(tournament.id))
            return self._tables.keep(
                work.tx, replace(table, match=await games.match_of(work.tx, table.game.id))
            )

    async def enter(
        self,
        request: Request,
        which: Which,
        number: int,
        winner: Names,
        score: str | None,
        game: int | None = None,
    ) -> Decided:
        """Gives a match its next game's result, or corrects its last if the match is decided.
        `game` picks another of a series, from 1."""
        points = parse_winning_score(score) if score else None
        async with self._store.once_per_event(request) as work:
            event, match = await self._match(work, which, number)
            tournament, sides = event.tournament, both_seeds(match)
            team = lookup.find_team(work, tournament, winner, sides, f"in match {number}")
            await require_part(work, tournament, sides, "enter this result without playing in it")
            check_not_on_a_board(match)
            if _has_bare_forfeits(event, match):
                match = await self._set_forfeits(work, event, match, set())
            _check_nobody_withdrew(event, match)

            if points and game is None and _counts_games(event, match, points):
                await self._set_series(work, event, match, team, points)
                return await self._decided(work, event, number, corrected=match.settled)
            if earlier := _game_to_correct(match, game):
                await self._correct(work, earlier, team, Correction(score=points))
                return await self._decided(work, event, number, earlier.id, corrected=True)
            if game is None:
                _check_not_just_entered(work, event, match, team, points)
            if same := await ordinary_games.with_result(work, event, match, team, points):
                await ordinary_games.adopt(work, event, match, same)
                return await self._decided(work, event, number, same.game_id)
            game_id = await self._add_game(work, event, match, team, points, "logged")
            return await self._decided(work, event, number, game_id)

    async def forfeit(self, request: Request, which: Which, number: int, team: Names) -> Decided:
        async with self._store.once_per_event(request) as work:
            event, match = await self._match(work, which, number)
            tournament, known = event.tournament, match.known_teams
            if name_key(team.text) == BOTH or not known or (match.settled and len(known) < 2):
                giving_up = set(both_seeds(match))
                await require_organizer(work, tournament, "forfeit for both teams")
            else:
                seed = lookup.find_team(work, tournament, team, known, f"in match {number}")
                await require_part(work, tournament, (seed,), "forfeit for another team")
                giving_up = {seed, *match.forfeited_by}
            if giving_up == set(match.forfeited_by):
                raise Refusal(f"Match {number} is already forfeited. /tournament undo reopens it.")
            check_not_on_a_board(match)

            winners = set(known) - giving_up
            if match.status == "waiting" or not winners:
                await self._take_back_for_forfeits(work, event, match)
                await self._set_forfeits(work, event, match, giving_up)
            elif match.settled:
                await self._correct(work, match.games[-1], winners.pop(), Correction(forfeit=True))
            else:
                await self._add_game(work, event, match, winners.pop(), None, "forfeited")
            return await self._decided(work, event, number, corrected=match.status == "played")

    async def undo(
        self, request: Request, which: Which, number: int, seen: str | None = None
    ) -> Decided:
        """Takes back a match's forfeits, or else its last game. A button gives the `standing_mark`
        that it was made for."""
        async with self._store.once_per_event(request) as work:
            event, match = await self._match(work, which, number)
            if seen not in (None, standing_mark(match)):
                raise Refusal(
                    f"Match {number} has changed since. /tournament show has it as it is."
                )
            await require_part(
                work, event.tournament, match.known_teams, "take another match's result back"
            )
            check_not_on_a_board(match)
            if _has_bare_forfeits(event, match):
                await self._set_forfeits(work, event, match, set())
                return await self._decided(work, event, number)
            _check_nobody_withdrew(event, match)
            if not match.games:
                raise Refusal(f"Match {number} has no result to take back. See /tournament show.")
            await self._take_back(work, event, match.games[-1])
            return await self._decided(work, event, number)

    async def offer(self, request: Request, game_id: int) -> list[ordinary_games.Offer]:
        """The open matches that an ordinary game could count for."""
        async with self._store.transaction(request) as work:
            on = await tournaments.open_since(work.tx, work.guild_id, request.at)
            result = await ordinary_games.result_of(work, game_id) if on else None
            if result is None:
                return []
            events = [await self._event(work, t) for t in on if t.state == "started"]
            return [found for e in events if (found := ordinary_games.offer(e, result))]

    async def count(self, request: Request, which: Which, number: int, game_id: int) -> Decided:
        """Accepts an offer."""
        async with self._store.once_per_event(request) as work:
            event, match = await self._match(work, which, number)
            result = await ordinary_games.result_of(work, game_id)
            if result is None or not ordinary_games.fits(event, match, result):
                raise Refusal(
                    f"Game {game_id} or match {number} has moved on since. See /tournament show."
                )
            await require_part(
                work, event.tournament, match.known_teams, "count a game without playing in it"
            )
            await ordinary_games.adopt(work, event, match, result)
            return await self._decided(work, event, number)

    async def _match(self, work: Work, which: Which, number: int) -> tuple[Event, Match]:
        event = await self._event(work, await lookup.find(work, which, "started"))
        return event, event.bracket.match(number)

    async def _decided(
        self,
        work: Work,
        event: Event,
        number: int,
        game_id: int | None = None,
        *,
        corrected: bool = False,
    ) -> Decided:
        work.changed(TournamentChanged(event.tournament.id))
        return Decided(await self._event(work, event.tournament), number, game_id, corrected)

    async def _check_teams_free(self, work: Work, event: Event, seeds: tuple[int, int]) -> None:
        for match in event.bracket.ready:
            if match.live_game and set(match.teams) & set(seeds):
                raise Refusal(
                    f"One of those teams is playing match {match.number} now. Let it finish, or "
                    f"throw it away with /game void on game {match.live_game.id}."
                )
        await self._seating.check_free(work)
        busy = dict(await self._tables.seats(work))
        for player in work.roster.roots(sum(event.draw.teams(seeds), ())):
            if player in busy:
                raise Refusal(
                    f"{work.roster.name(player)} is playing game {busy[player].id} at another "
                    "table. Let it finish, or throw it away with /game void."
                )

    async def _add_game(
        self, work: Work, event: Event, match: Match, team: int, points: Score | None, how: Source
    ) -> int:
        seeds = both_seeds(match)
        side = seeds.index(team)
        score = (points[1], points[0]) if points and side else points
        teams = checked_teams(work, event.draw.teams(seeds))
        result = Result(0, teams, side, score, work.request.at, how)
        game = await self._results.add_unplayed_game(work, result)
        await tournaments.add_match(work.tx, event.tournament, match.number, seeds, game.id)
        await self._results.record(work, game, result)
        return game.id

    async def _set_series(
        self, work: Work, event: Event, match: Match, team: int, games: Score
    ) -> None:
        """Ends the series that way, with games that have no scores. Those that it already has are
        taken back, unless they can lead there."""
        [loser] = set(match.known_teams) - {team}
        won = [match.games_won(team), match.games_won(loser)]
        if match.status == "played" and won == list(games):
            raise Refusal(f"Match {match.number} already stands that way, so nothing changed.")
        if match.settled or won[1] > games[1]:
            if any(game.score for game in match.games):
                work.request.check_sure(
                    f"That replaces the games of match {match.number}, and their scores. Go ahead?",
                    match.games,
                )
            for game in match.games[::-1]:
                await self._take_back(work, event, game)
            won = [0, 0]
        for winner in [loser] * (games[1] - won[1]) + [team] * (games[0] - won[0]):
            await self._add_game(work, event, match, winner, None, "logged")

    async def _correct(
        self, work: Work, game: SeriesGame, team: int, correction: Correction
    ) -> None:
        correction = correction._replace(winner=game.teams.index(team))
        await self._results.correct(work, await find_game(work, game.id), correction)

    async def _take_back(self, work: Work, event: Event, game: SeriesGame) -> None:
        """An ordinary game that was counted for a match becomes an ordinary game again."""
        if event.draw.games[game.id].adopted:
            await MatchHooks().check_result(work, game.id, None)
            await tournaments.remove_match(work.tx, game.id)
            work.changed(GameChanged(game.id))
        else:
            await self._results.void(work, await find_game(work, game.id))

    async def _take_back_for_forfeits(self, work: Work, event: Event, match: Match) -> None:
        if match.status == "played":
            work.request.check_sure(
                f"Match {match.number} was played. Make it a forfeit by both teams?", match.games
            )
        if match.status == "played" or _forfeit_game(match):
            await self._take_back(work, event, match.games[-1])

    async def _set_forfeits(self, work: Work, event: Event, match: Match, teams: set[int]) -> Match:
        draw = (await self._event(work, event.tournament)).draw
        record = draw.bracket.record
        teams = teams - set(record.withdrawn)
        others = {forfeit for forfeit in record.forfeits if forfeit[0] != match.number}
        forfeits = frozenset(others | {(match.number, team) for team in teams})
        after = build(draw.bracket.plan, replace(record, forfeits=forfeits))
        check_nothing_stranded(draw, after, match.number)
        await tournaments.set_forfeits(work.tx, event.tournament, match.number, teams)
        return after.match(match.number)


def standing_mark(match: Match) -> str:
    return "-".join(map(str, (match.games[-1].id if match.games else 0, *match.forfeited_by)))


def _forfeit_game(match: Match) -> bool:
    return any(game.forfeit for game in match.games)


def _has_bare_forfeits(event: Event, match: Match) -> bool:
    """Those that no game records."""
    return any(number == match.number for number, _ in event.bracket.record.forfeits)


def _check_nobody_withdrew(event: Event, match: Match) -> None:
    if match.forfeited_by and not _forfeit_game(match):
        raise Refusal(
            f"{event.names[match.forfeited_by[0]]} withdrew, which forfeits match {match.number}. "
            "/tournament add brings a team back."
        )


def _counts_games(event: Event, match: Match, score: Score) -> bool:
    """2-1 in a best of three is the series, unless a single game can end that way."""
    wins_needed = match.best_of // 2 + 1
    return match.best_of > 1 and score[0] == wins_needed < event.draw.rules(match).target


def _game_to_correct(match: Match, game: int | None) -> SeriesGame | None:
    """None if it is the next game that is meant."""
    if game is None:
        return match.games[-1] if match.settled else None
    most = len(match.games) + (not match.settled)
    if not 1 <= game <= most:
        raise Refusal(
            f"Match {match.number} has no game {game}. It has come as far as game {most}."
        )
    return match.games[game - 1] if game <= len(match.games) else None


def _check_not_just_entered(
    work: Work, event: Event, match: Match, team: int, points: Score | None
) -> None:
    for last in match.games[-1:]:
        ended, count = event.draw.games[last.id].ended, len(match.games)
        same = last.winner == team and (None in (points, last.score) or points == last.score)
        if same and ended and work.request.at - ended < _SAME_GAME:
            work.request.check_sure(
                f"{event.names[team]} already have game {count}, as of just now. Did they win "
                f"game {count + 1} too?",
                last.id,
            )
