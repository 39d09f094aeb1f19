"""What a game did to the ratings, and the arithmetic behind Why?."""

from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.league.logic.rating_changes import (
    SMALLEST_CHANGE,
    WALKOVER_LEAD,
    WALKOVERS_COUNTED,
    RatingChange,
    RatingReport,
    nudge_in,
)
from bot.league.stats import Explanation
from bot.pictures import signed
from cogs.kit.screens import Control, button
from cogs.kit.text import lines, plain
from cogs.kit.words import name


def rating_lines(report: RatingReport | None, roster: Roster) -> list[str]:
    """A line for each team."""
    if report is None:
        return []
    if not report.result.counts:
        return [_why_unrated(report)]
    told = {
        player: f"{name(roster, player)} **{before + change}** ({signed(change)})"
        for player, before, change in report.changes
    }
    teams = {"▲": report.result.winners, "▼": report.result.losers}
    return [f"{arrow} {' · '.join(told[p] for p in team)}" for arrow, team in teams.items()]


def why_buttons(report: RatingReport | None) -> list[Control]:
    if report is None or not report.result.counts:
        return []
    return [button("Why?", action_id("why", report.result.game_id))]


def why_text(found: Explanation) -> str:
    """A sentence on the asker's own change, or on each player's if the asker didn't play."""
    report, roster = found.report, found.roster
    if report is None:
        stakes = [
            f"- {name(roster, player)}: {signed(win)} for a win, {signed(loss)} for a loss"
            for player, (win, loss) in found.stakes.items()
        ]
        return lines(found.odds and plain(found.odds), "Rating at stake:", *stakes)
    if not report.result.counts:
        return _why_unrated(report)
    told = {change.player: _why(report, change, roster) for change in report.changes}
    return told.get(found.asker or 0) or "\n".join(f"- {sentence}" for sentence in told.values())


def _why_unrated(report: RatingReport) -> str:
    if report.result.source == "forfeited":
        return "A forfeit moves no rating."
    return "Just for fun, so no rating moves."


def _why(report: RatingReport, rating: RatingChange, roster: Roster) -> str:
    who, won = name(roster, rating.player), rating.player in report.result.winners
    chance = report.winners_chance if won else 100 - report.winners_chance
    reason = f"for {'winning' if won else 'losing'} with odds of {chance}%"
    if abs(rating.change) < SMALLEST_CHANGE:
        reason = (
            f"because after {WALKOVERS_COUNTED} walkovers in a row, games between teams rated "
            f"{WALKOVER_LEAD} or more apart barely count"
        )
    elif nudge := nudge_in(rating.change, report.winners_chance):
        reason = (
            f"in all: {signed(rating.change - nudge)} {reason}, and {signed(nudge)} because "
            f"{who}'s earlier score margins were {'better' if nudge > 0 else 'worse'} than a "
            f"{rating.before} player's"
        )
    return f"{who} gets **{signed(rating.change)}** {reason}."
