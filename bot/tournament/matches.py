"""A tournament's matches: playing one, or entering, correcting and undoing its result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.actions import OpenTo, action
from bot.core.changes import GameChanged
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.core.result_writer import find_game
from bot.core.seating import AlreadyBegun
from bot.core.service import Core
from bot.core.table import Table
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result, Source
from bot.game.scores import parse_winning_score
from bot.game.state import Score
from bot.league.kept_in_memory import LeagueCache
from bot.results.entering import enter_result
from bot.results.revisions import Correction, Revisions
from bot.storage import games
from bot.storage.tournament import table_calls, tournaments
from bot.tournament import game_offers
from bot.tournament.logic.fixtures import Match, SeriesGame
from bot.tournament.service import EventService, News, Which, require_say
from bot.tournament.state import Event, TournamentChanged
from bot.tournament.typed_teams import BOTH, find_team


class Matches(EventService):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core, leagues)
        self._revisions = Revisions(core.results)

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
        async with self._changing(request, which, "started") as (work, event, t):
            match = event.bracket.match(number)
            if match.settled or seeds not in (None, match.teams):
                raise Refusal(f"Match {number} has moved on since.")
            sides = match.both_teams()
            if match.live_game and match.live_game.channel_id == request.channel_id:
                raise AlreadyBegun
            await require_say(work, t, "start this match without playing in it", sides)
            await self._check_no_match_in_the_way(work, match)
            table = await self._seating.begin(
                work, league.odds, event.players(match), t.tracking, event.rules(match)
            )
            await tournaments.add_match(work.tx, t, number, sides, table.game.id)
            if on_card and (call := event.call_of(match)):
                await table_calls.clear_card(work.tx, work.guild_id, call.id)
            work.changed(TournamentChanged(t.id))
            return self._tables.keep(work.tx, await self._tables.read(work.tx, table.game))

    async def enter(
        self,
        request: Request,
        which: Which,
        number: int,
        winner: Names,
        score: str | None,
        game: int | None = None,
        seen: str | None = None,
    ) -> News:
        """Gives a match its next game's result, or corrects its last if the match is decided.
        `game` picks another of a series, from 1."""
        points = parse_winning_score(score) if score else None
        async with self._changing(request, which, "started") as (work, event, t):
            match = _as_seen(event, number, seen)
            sides = match.both_teams()
            team = await find_team(work, t, winner, sides, f"in match {number}")
            await require_say(work, t, "enter this result without playing in it", sides)
            if event.has_bare_forfeits(match):
                await tournaments.set_forfeits(work.tx, t, number, ())
                match = (await self._changed(work, t, number)).bracket.match(number)
            _check_nobody_withdrew(event, match)

            did = "corrected" if match.settled else "entered"
            if points and game is None and points in event.series_scores(match):
                game_id = await self._set_series(work, event, match, team, points)
            elif earlier := _game_to_correct(match, game):
                match.check_not_on_a_board()
                await self._correct(work, earlier, team, Correction(score=points, alone=bool(game)))
                did, game_id = "corrected", earlier.id
            else:
                game_id = await self._enter_game(work, event, match, team, points)
            return replace(await self._news(work, event, number, did), game_id=game_id)

    async def forfeit(
        self, request: Request, which: Which, number: int, team: Names, seen: str | None = None
    ) -> News:
        async with self._changing(request, which, "started") as (work, event, t):
            match = _as_seen(event, number, seen)
            known = match.known_teams
            if name_key(team.text) == BOTH or not known or (match.settled and len(known) < 2):
                giving_up = set(match.both_teams())
                await require_say(work, t, "forfeit for both teams")
            else:
                seed = await find_team(work, t, team, known, f"in match {number}")
                await require_say(work, t, "forfeit for another team", (seed,))
                giving_up = {seed, *match.forfeited_by}
            if giving_up == set(match.forfeited_by):
                raise Refusal(f"Match {number} is already forfeited.")
            match.check_not_on_a_board()

            winners = set(known) - giving_up
            if match.status == "waiting" or not winners:
                if match.status == "played":
                    asked = f"Match {number} was played. Make it a forfeit by both teams?"
                    request.check_sure(asked, match.games)
                if match.status == "played" or _forfeit_game(match):
                    await self._take_back(work, event.told_together(match.games[-1]))
                still_in = giving_up.intersection(t.still_in)
                await tournaments.set_forfeits(work.tx, t, number, still_in)
            elif match.settled:
                await self._correct(
                    work, match.games[-1], winners.pop(), Correction(forfeit=True, alone=True)
                )
            else:
                await self._add_game(work, event, match, winners.pop(), "forfeited")
            did = "corrected" if match.status == "played" else "entered"
            return await self._news(work, event, number, did)

    @action("match-undo", OpenTo.DISCORD)
    async def undo(
        self, request: Request, which: Which, number: int, seen: str | None = None
    ) -> News:
        """Takes back a match's forfeits, or else its last game or series' score."""
        async with self._changing(request, which, "started") as (work, event, t):
            match = _as_seen(event, number, seen)
            await require_say(work, t, "take another match's result back", match.known_teams)
            if live := match.live_game:
                table = await self._tables.by_id(work, live.id)
                request.check_sure(f"Match {number} is being played. Throw game {live.id} away?")
                await self._seating.throw_away(work, table)
            elif event.has_bare_forfeits(match):
                await tournaments.set_forfeits(work.tx, t, number, ())
            else:
                _check_nobody_withdrew(event, match)
                if not match.games:
                    raise Refusal(f"Match {number} has no result to take back.")
                await self._take_back(work, event.told_together(match.games[-1]))
            return await self._news(work, event, number, "took back")

    async def offer(self, request: Request, game_id: int) -> list[game_offers.Offer]:
        """The open matches that an ordinary game has just come to fit."""
        async with self._store.transaction(request) as work:
            return await game_offers.offers(work, await self._under_way(work), game_id)

    @action("count-game", OpenTo.DISCORD)
    async def count(self, request: Request, which: Which, number: int, game_id: int) -> News:
        """Accepts an offer."""
        async with self._changing(request, which, "started") as (work, event, t):
            match = event.bracket.match(number)
            result = await game_offers.result_of(work, game_id)
            if result is None or not game_offers.fits(event, match, result):
                raise Refusal(f"Game {game_id} or match {number} has moved on since.")
            await require_say(work, t, "count a game without playing in it", match.known_teams)
            await game_offers.adopt(work, event, match, result)
            return await self._news(work, event, number, f"counted game #{game_id} for")

    async def _news(self, work: Work, event: Event, number: int, did: str) -> News:
        t = event.tournament
        event = await self._changed(work, t, number)
        match = event.bracket.match(number)
        note = f"{work.request.user_name} {did} match {number} of {t.name}: {event.outcome(match)}."
        undo = action_id("match-undo", t.id, number, match.mark)
        return News(note, event, None if did in ("corrected", "took back") else undo)

    async def _check_no_match_in_the_way(self, work: Work, match: Match) -> None:
        """Starting a match never offers to throw another away, nor to begin this one twice."""
        match.check_not_on_a_board()
        here = self._tables.awake_game(work.request.channel_id, work.request.at)
        if other := here and await tournaments.match_of(work.tx, here.id):
            raise Refusal(
                f"Match {other.number} of {other.name} has this table. Play this one when that is "
                "over, or in another channel."
            )

    async def _enter_game(
        self, work: Work, event: Event, match: Match, team: int, points: Score | None
    ) -> int:
        t, seeds = event.tournament, match.both_teams()
        result = _typed(work, event, match, team, points, "logged")
        if older := await game_offers.played_days_ago(work, event, match, result):
            await game_offers.adopt(work, event, match, older)
            return older.game_id

        async def link(game: games.Game) -> None:
            match.check_not_on_a_board()
            await tournaments.add_match(work.tx, t, match.number, seeds, game.id)

        game_id, _ = await enter_result(
            work, self._tables, self._results, result, contest=(t.id, match.number), link=link
        )
        if known := await game_offers.result_of(work, game_id):
            match.check_not_on_a_board()
            await game_offers.adopt(work, event, match, known)
        return game_id

    async def _add_game(
        self, work: Work, event: Event, match: Match, team: int, how: Source
    ) -> int:
        """Adds a game that has a winner but no score."""
        result = _typed(work, event, match, team, None, how)
        game = await self._results.add_unplayed_game(work, result)
        await tournaments.add_match(
            work.tx, event.tournament, match.number, match.both_teams(), game.id
        )
        await self._results.record(work, game, result)
        return game.id

    async def _set_series(
        self, work: Work, event: Event, match: Match, team: int, tally: Score
    ) -> int:
        """Ends the series that way, and gives its last game. The games that it already has are
        taken back, unless they can lead there."""
        match.check_not_on_a_board()
        [loser] = set(match.known_teams) - {team}
        owed = {team: tally[0] - match.games_won(team), loser: tally[1] - match.games_won(loser)}
        if match.status == "played" and not any(owed.values()):
            raise Refusal(f"Match {match.number} already stands that way, so nothing changed.")
        if match.settled or owed[loser] < 0:
            if any(game.score for game in match.games):
                work.request.check_sure(
                    f"That replaces the games of match {match.number}, and their scores. Go ahead?",
                    match.games,
                )
            await self._take_back(work, match.games)
            owed = {team: tally[0], loser: tally[1]}
        game_id = await game_offers.adopt_into_series(work, event, match, team, owed)
        for winner in [loser] * owed[loser] + [team] * owed[team]:
            game_id = await self._add_game(work, event, match, winner, "logged")
        return game_id

    async def _correct(
        self, work: Work, game: SeriesGame, team: int, correction: Correction
    ) -> None:
        correction = correction._replace(winner=game.teams.index(team))
        await self._revisions.correct(work, await find_game(work, game.id), correction)

    async def _take_back(self, work: Work, played: Sequence[SeriesGame]) -> None:
        """An ordinary game that was counted for a match becomes an ordinary game again."""
        for game in reversed(played):
            if game.adopted:
                await tournaments.remove_from_matches(work.tx, [game])
                work.changed(GameChanged(game.id))
            elif (stored := await find_game(work, game.id)).status != "void":  # with its series
                await self._revisions.void(work, stored)


def _typed(
    work: Work, event: Event, match: Match, team: int, points: Score | None, how: Source
) -> Result:
    side = match.teams.index(team)
    score = (points[1], points[0]) if points and side else points
    return Result(0, checked_teams(work, event.players(match)), side, score, work.request.at, how)


def _as_seen(event: Event, number: int, seen: str | None) -> Match:
    """A button gives as `seen` the match's `mark` when it was made."""
    match = event.bracket.match(number)
    if seen not in (None, match.mark):
        raise Refusal(f"Match {number} has changed since. It is now: {event.outcome(match)}.")
    return match


def _forfeit_game(match: Match) -> bool:
    return any(game.forfeit for game in match.games)


def _check_nobody_withdrew(event: Event, match: Match) -> None:
    if match.forfeited_by and not _forfeit_game(match):
        raise Refusal(
            f"{event.names[match.forfeited_by[0]]} withdrew, which forfeits match {match.number}. "
            "Bring the team back first."
        )


def _game_to_correct(match: Match, game: int | None) -> SeriesGame | None:
    """None if it is the next game that is meant."""
    if game is None:
        return match.games[-1] if match.settled else None
    finished = [earlier for earlier in match.games if earlier.winner is not None]
    most = len(finished) + (not match.settled)
    if not 1 <= game <= most:
        raise Refusal(
            f"Match {match.number} has no game {game}. It has come as far as game {most}."
        )
    return finished[game - 1] if game <= len(finished) else None
