"""Where tournaments take part in what is done elsewhere to their games and their players."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.hooks import Hooks, Series, Terms
from bot.core.names import NamedTeam
from bot.core.play_words import winning_score
from bot.core.prompts import Choice, Tone, action_id
from bot.core.result_writer import find_game
from bot.core.table import PartOf
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.storage.connection import Tx
from bot.storage.games import Game
from bot.storage.tournament import tournaments
from bot.tournament.logic.bracket import build
from bot.tournament.logic.fixtures import SeriesGame
from bot.tournament.service import check_nothing_stranded, named, running
from bot.tournament.state import Event, TournamentChanged, load_bracket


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

    async def part_of(self, tx: Tx, game_id: int) -> PartOf | None:
        if match := await tournaments.match_of(tx, game_id):
            bracket = Choice("Bracket", action_id("bracket", match.tournament_id), Tone.GO)
            title = f"{match.name}, match {match.number}"
            return PartOf(title, f"Match {match.number}", match.team_names, bracket)
        return None

    async def terms_of(self, work: Work, game_id: int) -> Terms | None:
        """None unless the game belongs to a match."""
        if (found := await _match_game(work, game_id)) is None:
            return None
        event, game = found
        t, match = event.tournament, event.bracket.match(game.number)
        told = tuple(g.id for g in event.told_together(game))
        series = _series_ended_by(event, game) if game.id in told[1:][-1:] else None
        return Terms(event.rules(match), t.organizer, (t.id, game.number), told, series)

    async def check_result(
        self, work: Work, game_id: int, result: Result | None, *, live: bool = False
    ) -> None:
        """Refuses if the game's tournament has moved on without it."""
        if (found := await _match_game(work, game_id)) is None:
            return
        event, old = found
        title, record = f"match {old.number} of {event.tournament.name}", event.bracket.record
        new = replace(old, counts=live, winner=None, score=None, forfeit=False)
        if result:
            roots, sat_down = work.roster.roots, (await find_game(work, game_id)).teams
            if any(set(roots(sat_down[1 - s])) & set(roots(result.teams[s])) for s in (0, 1)):
                raise Refusal(
                    f"That game is {title}, so nobody can change sides. Fix the winner instead."
                )
            new = replace(new, counts=True, forfeit=result.source == "forfeited")
            new = replace(new, winner=old.teams[result.winner], score=winning_score(result))
        games = tuple(new if game is old else game for game in record.games)
        before = event.bracket.match(old.number)
        after = build(event.bracket.plan, replace(record, games=games))

        too_late = before.settled and not old.counts
        second_board = live and before.live_game not in (None, old)
        if new.counts and (too_late or second_board or new not in after.match(old.number).games):
            raise Refusal(f"That game was {title}, which has moved on without it.")
        check_nothing_stranded(event.tournament, after, old.number)

    async def game_changed(self, work: Work, game: Game) -> None:
        if match := await tournaments.match_of(work.tx, game.id):
            work.changed(TournamentChanged(match.tournament_id))


async def _match_game(work: Work, game_id: int) -> tuple[Event, SeriesGame] | None:
    if (match := await tournaments.match_of(work.tx, game_id)) is None:
        return None
    t = await named(work, match.tournament_id)
    bracket = await load_bracket(work.tx, t)
    return Event(t, work.roster, bracket), next(g for g in bracket.record.games if g.id == game_id)


def _series_ended_by(event: Event, game: SeriesGame) -> Series | None:
    """For the last game of a report, which may be void."""
    t, match, told = event.tournament, event.bracket.match(game.number), event.told_together(game)
    games = [earlier for earlier in match.games if earlier.id < told[0].id] + told
    won = sum(g.winner == game.winner for g in games)
    score, possible = (won, len(games) - won), event.series_scores(match)
    if game.forfeit or score not in possible:
        return None
    does = action_id("match-result", t.id, match.number, match.mark)
    others = [
        Choice(
            f"{event.button_names[team]} {a}–{b}",
            action_id(does, t.entrants[team].players[0], f"{a}-{b}"),
            group=team,
        )
        for team in game.teams
        for a, b in possible
        if (team, (a, b)) != (game.winner, score)
    ]
    return Series(score, others)
