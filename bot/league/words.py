"""The league in plain sentences, for any front end."""

from bot.core.roster import Roster
from bot.game.state import Teams
from bot.league.logic.leaderboards import MEDALS, BoardRow, Ranking
from bot.league.logic.league import League
from bot.league.logic.profiles import HeadToHead
from bot.league.logic.ratings import percent


def odds_line(league: League, teams: Teams, roster: Roster) -> str | None:
    """None until everyone has played enough for odds to mean something."""
    odds = league.known_odds(teams)
    if odds is None:
        return None
    chance = percent(max(odds, 1 - odds))
    if chance == 50:
        return "An even game"
    return f"{roster.team_name(teams[odds < 0.5])}: {chance}% to win"


def unranked_heading(ranking: Ranking) -> str:
    return f"Not ranked until they have played {ranking.placing_games} games"


def place_mark(row: BoardRow) -> str:
    return f"{'=' * row.shared}{row.place}" if row.place else ""


def board_notes(ranking: Ranking, rows: list[BoardRow]) -> list[str]:
    """The reasons for whatever in these rows could look like a mistake."""
    notes = []
    if any(row.tie_broken for row in rows):
        notes.append(f"A tie goes to {ranking.tie_break}.")
    top = [row for row in rows if row.place and row.place <= MEDALS]
    if ranking.medal_takes and not all(row.medal for row in top):
        notes.append(f"A medal takes {ranking.medal_takes}.")
    return notes


def who_is_on_top(ranking: Ranking, season: str, top: list[BoardRow], roster: Roster) -> str:
    title = f"{ranking.title}, {season}"
    first = [row for row in top if row.place == 1]
    if not top:
        return f"{title}: nobody is on it yet."
    if not first:
        return f"{title}: nobody has played the {ranking.placing_games} games to be ranked."
    names = ", ".join(roster.team_name(row.players) for row in first)
    verb = "share the top" if len(first) > 1 else "are top" if first[0].players[1:] else "is top"
    return f"{title}: {names} {verb}, with {first[0].showing.figure}."


def how_they_compare(sides: Teams, record: HeadToHead, roster: Roster) -> str:
    one, other = map(roster.team_name, sides)
    wins, losses = record.against.wins, record.against.losses
    if not record.meetings:
        return f"{one} and {other} haven't played against each other yet."
    if wins == losses:
        return f"{one} and {other} are level at {wins}–{losses}."
    ahead, behind = (one, other) if wins > losses else (other, one)
    return f"It is {max(wins, losses)}–{min(wins, losses)} to {ahead} against {behind}."
