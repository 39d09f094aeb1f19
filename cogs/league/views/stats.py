"""A player's or a pair's stats, and two of them head to head."""

from bot.common.wording import counted, listed
from bot.core.play_words import result_text
from bot.league.logic.player_records import Rivalry
from bot.league.logic.running_totals import PlayerTotals, Side
from bot.league.stats import Stats, Versus
from bot.pictures import Picture, signed
from bot.story.logic.rates import Rate, Rates
from bot.story.logic.story_lines import BELT
from cogs.kit import words
from cogs.kit.screens import Screen, card
from cogs.kit.text import day, lines, plain
from cogs.story.views import rate_line, rate_lines

_MEETINGS_SHOWN = 5
_TITLES_SHOWN = 10


def stats_screen(stats: Stats, rates: Rates, belt: Side, chart: Picture | None) -> Screen:
    profile, roster, line = stats.profile, stats.roster, stats.profile.line

    def rival(title: str, found: Rivalry | None, relation: str) -> str | None:
        if found is None:
            return None
        return f"{title}: **{words.team(roster, found[0])}** ({found[1]} {relation})"

    place = plain(stats.place)
    text = lines(
        f"### {words.team(roster, profile.side)}",
        _titles_line("👑 Champion of", stats.seasons_won),
        _titles_line("🏆 Won", stats.tournaments_won),
        f"{BELT} Belt: held by {words.team(roster, belt)}"
        if set(profile.side) <= set(belt)
        else None,
        f"Rating **{line.rating}** · {place}" if stats.ratings else f"As partners: {place}",
        _rating_sum(line) if stats.ratings else None,
        f"Record **{line}** ({line.rate:.0%}) · best streak {line.best_streak}",
        f"Form, oldest first: {' '.join('**W**' if won else 'L' for won in profile.form)}",
        rival("Best partner", profile.partner, "together"),
        rival("Nemesis", profile.nemesis, "against"),
        *_plays(stats),
        *rate_lines(rates),
    )
    return Screen(embed=card(text, "All-time"), picture=chart)


def _rating_sum(line: PlayerTotals) -> str:
    parts = [
        (line.for_record, f"for {line}"),
        (line.for_matchups, f"for {'hard' if line.for_matchups > 0 else 'easy'} matchups"),
        (line.nudges, "for score margins"),
    ]
    sums = [f"{line.start} to start", *(f"{signed(part)} {why}" for part, why in parts if part)]
    return f"-# {', '.join(sums)}"


def _plays(stats: Stats) -> list[str]:
    if (tally := stats.tally) is None:
        return []
    plays = [
        (tally.points, counted(tally.points, "point")),
        (tally.sinks, counted(tally.sinks, "sink")),
        (tally.catches, counted(tally.catches, "catch", "catches")),
    ]
    counts = [text for count, text in plays if count]
    told = [f"Logged plays: {' · '.join(counts)}"] if counts else []
    scoring = Rate(tally.scoring_tosses, tally.tosses, tally.tracked_games)
    return told + rate_line("Scoring rate", scoring, "tosses")


def _titles_line(lead: str, titles: list[str]) -> str | None:
    if not titles:
        return None
    shown = [f"**{plain(title)}**" for title in titles[-_TITLES_SHOWN:]]
    more = len(titles) - len(shown)
    return f"{lead} {listed([*shown, f'{more} more'] if more else shown)}"


def versus_screen(versus: Versus) -> Screen:
    record, roster = versus.record, versus.roster
    one, other = (words.team(roster, side) for side in versus.sides)
    meetings = [
        f"-# {day(r.ended) if r.dated else f'#{r.game_id}'} {plain(result_text(r, roster))}"
        for r in reversed(record.meetings[-_MEETINGS_SHOWN:])
    ]
    text = lines(
        f"### {one} {record.against.wins}–{record.against.losses} {other}",
        None if meetings else "They haven't played against each other yet.",
        f"As partners: **{record.together}**" if record.together.games else None,
        f"If they played now — {plain(versus.odds)}" if versus.odds else None,
        *meetings,
    )
    return Screen(embed=card(text, "Wins against each other, all-time"))
