"""The league in plain sentences, for any front end."""

from bot.core.roster import Roster
from bot.game.state import Teams
from bot.league.logic.league import League


def odds_line(league: League, teams: Teams, roster: Roster) -> str | None:
    """None until everyone has played enough for odds to mean something."""
    odds = league.known_odds(teams)
    if odds is None:
        return None
    percent = min(round(100 * max(odds, 1 - odds)), 99)
    if percent == 50:
        return "An even game"
    return f"{roster.team_name(teams[odds < 0.5])}: {percent}% to win"
