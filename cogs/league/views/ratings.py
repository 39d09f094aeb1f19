"""What a game puts at stake, what it did to the ratings, and why."""

from collections.abc import Iterable, Mapping

from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.league.logic.leaderboards import placing
from bot.league.logic.rating_report import RatingChange, RatingReport
from bot.league.logic.ratings import WALKOVER_LEAD, WALKOVERS_COUNTED, Stake, nudge_in
from bot.pictures import signed
from cogs.kit.screens import Control, button
from cogs.kit.words import name

_JUST_FOR_FUN = "Just for fun, so no rating moves."
_FORFEIT = "A forfeit moves no rating."


def stakes_line(team: Iterable[int], stakes: Mapping[int, Stake], roster: Roster) -> str:
    """One team's, for under its name. Partners with the same at stake share it."""
    each = {p: f"{signed(stakes[p].win)}/{signed(stakes[p].loss)}" for p in team}
    shared = set(each.values())
    told = shared if len(shared) == 1 else [f"{name(roster, p)} {each[p]}" for p in each]
    return f"-# Rating at stake: {' · '.join(told)}"


def rating_lines(report: RatingReport | None, roster: Roster) -> list[str]:
    if report is None:
        return []
    if not report.result.counts:
        return [_why_unrated(report)]
    return [_rating_line(change, roster) for change in report.changes]


def why_buttons(report: RatingReport | None) -> list[Control]:
    if report is None or not report.result.counts:
        return []
    return [button("Why?", action_id("why", report.result.game_id))]


def why_text(report: RatingReport, asker: int | None, roster: Roster) -> str:
    """A sentence on the asker's own change, or on each player's if the asker didn't play."""
    if not report.result.counts:
        return _why_unrated(report)
    told = {change.player: _why(report, change, roster) for change in report.changes}
    return told.get(asker or 0) or "\n".join(f"- {sentence}" for sentence in told.values())


def _why_unrated(report: RatingReport) -> str:
    return _FORFEIT if report.result.source == "forfeited" else _JUST_FOR_FUN


def _rating_line(rating: RatingChange, roster: Roster) -> str:
    arrow = "▲" if rating.change > 0 else "▼" if rating.change < 0 else "="
    figures = f"**{rating.before + rating.change}** ({signed(rating.change)})"
    line = f"{arrow} {name(roster, rating.player)} {figures}"
    return " · ".join(filter(None, [line, placing(rating.season_games)]))


def _why(report: RatingReport, rating: RatingChange, roster: Roster) -> str:
    who, won = name(roster, rating.player), rating.player in report.result.winners
    did = "beating" if won else "losing to"
    if rating.change == 0:
        return (
            f"{who} stays on **{rating.before}**, because {did} teams rated {WALKOVER_LEAD} or "
            f"more {'lower' if won else 'higher'} doesn't count after "
            f"{WALKOVERS_COUNTED} such games in a row."
        )
    lead = report.lead if won else -report.lead
    gap = f"{abs(lead)} {'lower' if lead > 0 else 'higher'}" if lead else "the same"
    reason = f"for {did} a team rated {gap}"
    if nudge := nudge_in(rating.change, report.lead):
        base = rating.change - nudge
        reason = (
            f"in all: {signed(base)} {reason}, and {signed(nudge)} because {who}'s earlier score "
            f"margins were {'better' if nudge > 0 else 'worse'} than a {rating.before} player's"
        )
    return f"{who} gets **{signed(rating.change)}** {reason}."
