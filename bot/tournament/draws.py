"""A tournament's bracket, read from its games, and what may still change under it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.changes import Change
from bot.core.hooks import Hooks, Terms
from bot.core.names import NamedTeam
from bot.core.prompts import Choice, Tone, action_id
from bot.core.table import PartOf
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.state import Score, Teams
from bot.storage import games
from bot.storage.connection import Tx
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import MatchGame, Tournament
from bot.tournament.logic.bracket import Bracket, EventRecord, build
from bot.tournament.logic.matches import Match, SeriesGame
from bot.tournament.logic.plan import plan


@dataclass(frozen=True)
class TournamentChanged(Change):
    tournament_id: int


@dataclass(frozen=True)
class Draw:
    tournament: Tournament
    bracket: Bracket
    games: dict[int, MatchGame]  # by id, with those that no longer count

    def teams(self, seeds: tuple[int, int]) -> Teams:
        first, second = (self.tournament.entrants[seed].players for seed in seeds)
        return first, second

    def rules(self, match: Match) -> HouseRules:
        rules, target = self.tournament.rules, self.tournament.format.final_target
        return replace(rules, target=target) if target and match.fixture.is_final else rules

    def series_scores(self, match: Match) -> list[Score]:
        """Such as 2-1 in a best of three. There are none if a single game could end that way."""
        wins = match.best_of // 2 + 1
        return [(wins, lost) for lost in range(wins)] if 1 < wins < self.rules(match).target else []

    def live_game(self, match: Match) -> MatchGame | None:
        return self.games[match.live_game.id] if match.live_game else None

    def told_together(self, game_id: int) -> tuple[int, ...]:
        """All the games that a series' score made, if it made this one. Otherwise just this one."""
        told = self.games[game_id]
        of_match = (game for game in self.games.values() if game.number == told.number)
        together = (g.game_id for g in of_match if told.typed_at and g.typed_at == told.typed_at)
        return tuple(together) or (game_id,)

    def has_bare_forfeits(self, match: Match) -> bool:
        """Forfeits with no game behind them: by both teams, or before the opponent was known."""
        return any(number == match.number for number, _ in self.bracket.record.forfeits)

    def playable(self) -> list[Match]:
        """The matches that are ready and undisputed, and whose teams aren't at a table."""
        ready, disputed = self.bracket.ready, self.disputed()
        busy = {team for match in ready if match.live_game for team in match.teams}
        return [m for m in ready if busy.isdisjoint(m.teams) and m.number not in disputed]

    def disputed(self) -> dict[int, int]:
        """The matches that wait for a commissioner's ruling, each with the game in dispute."""
        ready = {m.number: set(m.teams) for m in self.bracket.ready if not m.live_game}
        games = (game for game in self.games.values() if game.disputed)
        return {g.number: g.game_id for g in games if ready.get(g.number) == set(g.seeds)}


async def load_draw(tx: Tx, tournament: Tournament) -> Draw:
    games = await tournaments.match_games(tx, tournament.id)
    entrants = tournament.entrants
    late = tuple(e.joined_round for e in entrants if e.joined_round)
    by_leaving = sorted(enumerate(entrants), key=lambda pair: pair[1].left_order)
    record = EventRecord(
        _standing(games),
        await tournaments.forfeits(tx, tournament.id),
        {seed: e.left_after for seed, e in by_leaving if e.left_after is not None},
    )
    t = tournament
    stages = plan(t.format, len(entrants) - len(late), late, t.deciders, t.old_order)
    return Draw(tournament, build(stages, record), {game.game_id: game for game in games})


async def running(work: Work) -> list[Tournament]:
    """The server's tournaments that are signing up or being played, oldest first."""
    found = await tournaments.open_since(work.tx, work.guild_id, work.request.at)
    return [
        t for t in found if t.state == "sign-up" or not (await load_draw(work.tx, t)).bracket.over
    ]


class TournamentHooks(Hooks):
    async def named_teams(self, work: Work) -> list[NamedTeam]:
        """A name that no running tournament uses means the last team to have had it."""
        on, past = list[NamedTeam](), dict[str, NamedTeam]()
        for name, players, is_on in await tournaments.named_teams(work.tx, work.guild_id):
            past[name_key(name)] = NamedTeam(name, players)
            on += [NamedTeam(name, players)] if is_on else []
        taken = {name_key(team.name) for team in on}
        return on + [team for key, team in past.items() if key not in taken]

    async def check_merge(self, work: Work, one: int, other: int) -> None:
        both = set(work.roster.roots([one, other]))
        for tournament in await running(work):
            if both <= set(work.roster.roots(tournament.players)):
                raise Refusal(f"Both are entered in {tournament.name}. Merge them once it is over.")

    async def players_erased(self, work: Work, players: list[int]) -> None:
        await tournaments.forget_team_names(work.tx, work.guild_id, players)

    async def terms_of(self, work: Work, game_id: int) -> Terms | None:
        """None unless the game belongs to a match."""
        draw = await _draw_of(work, game_id)
        if draw is None:
            return None
        t, match = draw.tournament, draw.bracket.match(draw.games[game_id].number)
        together = draw.told_together(game_id)
        return Terms(draw.rules(match), t.organizer, (t.id, match.number), together)

    async def part_of(self, tx: Tx, game_id: int) -> PartOf | None:
        if match := await tournaments.match_of(tx, game_id):
            bracket = Choice("Bracket", action_id("bracket", match.tournament_id), Tone.GO)
            title = f"{match.name}, match {match.number}"
            return PartOf(title, f"Match {match.number}", match.team_names, bracket)
        return None

    async def check_result(
        self, work: Work, game_id: int, result: Result | None, *, live: bool = False
    ) -> None:
        """Refuses if the game's tournament has moved on without it."""
        draw = await _draw_of(work, game_id)
        if draw is None:
            return
        old = draw.games[game_id]
        title = f"match {old.number} of {draw.tournament.name}"
        new = old._replace(
            status="live" if live else "void", winner=None, score=None, forfeit=False
        )
        if result:
            sat_down = [set(work.roster.roots(team)) for team in old.teams]
            if any(
                sat_down[1 - side] & set(work.roster.roots(result.teams[side])) for side in (0, 1)
            ):
                raise Refusal(
                    f"That game is {title}, so nobody can change sides. Fix the winner instead."
                )
            new = old._replace(
                status="finished",
                winner=result.winner,
                score=result.score,
                forfeit=result.source == "forfeited",
            )
        record = replace(
            draw.bracket.record, games=_standing((draw.games | {game_id: new}).values())
        )
        before, after = draw.bracket.match(old.number), build(draw.bracket.plan, record)

        comes_back = old.status not in ("live", "finished") and new.status != "void"
        uncounted = all(game.id != game_id for game in after.match(old.number).games)
        second_board = live and before.live_game and before.live_game.id != game_id
        if (comes_back and before.settled) or (new.status != "void" and uncounted) or second_board:
            raise Refusal(f"That game was {title}, which has moved on without it.")
        check_nothing_stranded(draw.tournament, after, old.number)

    async def game_changed(self, work: Work, game: games.Game) -> None:
        if match := await tournaments.match_of(work.tx, game.id):
            work.changed(TournamentChanged(match.tournament_id))


def check_nothing_stranded(t: Tournament, after: Bracket, number: int | None = None) -> None:
    """Refuses a change that later play rests on. `number` is the match that was changed, if any."""
    if not after.stranded:
        return
    *between, last = after.stranded
    way_back = f"Undo match {last} first."
    if last == number:
        raise Refusal(f"Then the last game of match {number} wouldn't have been played. {way_back}")
    cause = f"match {number} of {t.name}" if number else "that"
    others = ", ".join(str(n) for n in reversed(between) if n != number)
    rest = f" Then do the same for {others}." if others else ""
    raise Refusal(f"Match {last} already depends on {cause}. {way_back}{rest}")


async def _draw_of(work: Work, game_id: int) -> Draw | None:
    match = await tournaments.match_of(work.tx, game_id)
    tournament = match and await tournaments.get(work.tx, work.guild_id, match.tournament_id)
    return await load_draw(work.tx, tournament) if tournament else None


def _standing(games: Iterable[MatchGame]) -> tuple[SeriesGame, ...]:
    return tuple(_as_played(game) for game in games if game.status in ("live", "finished"))


def _as_played(game: MatchGame) -> SeriesGame:
    if game.winner is None:
        return SeriesGame(game.number, game.seeds, None, id=game.game_id)
    score = game.score and (game.score[game.winner], game.score[1 - game.winner])
    return SeriesGame(
        game.number, game.seeds, game.seeds[game.winner], score, game.forfeit, game.game_id
    )
