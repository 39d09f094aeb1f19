"""A player's or a pair's stats, and two of them head to head."""

from bot.common.wording import listed
from bot.core.play_words import result_text
from bot.core.roster import Roster
from bot.game.tally import Tally
from bot.league.logic.player_records import HeadToHead, Profile, Rivalry
from bot.league.logic.running_totals import PlayerTotals
from bot.pictures import Picture, signed
from bot.story.logic.rates import Rate, Rates
from bot.story.logic.story_lines import BELT
from bot.story.stories import Honours
from cogs.kit import words
from cogs.kit.screens import Screen, card
from cogs.kit.text import day, lines, plain
from cogs.story.views import any_of, rate_line, rate_lines

_MEETINGS_SHOWN = 5
_TITLES_SHOWN = 10


def stats_screen(
    profile: Profile, honours: Honours, rates: Rates, roster: Roster, chart: Picture | None
) -> Screen:
    def rival(title: str, found: Rivalry | None, relation: str) -> str | None:
        if found is None:
            return None
        return f"{title}: **{words.team(roster, found[0])}** ({found[1]} {relation})"

    place, line, belt = plain(profile.place), profile.line, honours.belt
    text = lines(
        f"### {words.team(roster, profile.side)}",
        _titles_line("👑 Champion of", profile.seasons_won),
        _titles_line("🏆 Won", honours.tournaments),
        f"{BELT} Belt: held by {words.team(roster, belt)}" if belt else None,
        f"Rating **{line.rating}** · {place}" if profile.ratings else f"As partners: {place}",
        _rating_sum(line) if profile.ratings else None,
        f"All-time **{line}** ({line.rate:.0%}) · best streak {line.best_streak}",
        f"Form, oldest first: {' '.join('**W**' if won else 'L' for won in profile.form)}",
        rival("Best partner", profile.partner, "together"),
        rival("Nemesis", profile.nemesis, "against"),
        *_plays(profile.tally or Tally()),
        *rate_lines(rates),
    )
    return Screen(embed=card(text), picture=chart)


def _rating_sum(line: PlayerTotals) -> str:
    parts = [
        (line.for_record, f"for {line}"),
        (line.for_matchups, f"for {'hard' if line.for_matchups > 0 else 'easy'} matchups"),
        (line.nudges, "for score margins"),
    ]
    sums = [f"{line.start} to start", *(f"{signed(part)} {why}" for part, why in parts if part)]
    return f"-# {', '.join(sums)}"


def _plays(tally: Tally) -> list[str]:
    counts = any_of(
        (tally.points, "point", None),
        (tally.sinks, "sink", None),
        (tally.catches, "catch", "catches"),
    )
    told = [f"Logged plays: {' · '.join(counts)}"] if counts else []
    scoring = Rate(tally.scoring_tosses, tally.tosses, tally.tracked_games)
    return told + rate_line("Scoring rate", scoring, "tosses")


def _titles_line(lead: str, titles: list[str]) -> str | None:
    if not titles:
        return None
    shown = [f"**{plain(title)}**" for title in titles[-_TITLES_SHOWN:]]
    more = len(titles) - len(shown)
    return f"{lead} {listed([*shown, f'{more} more'] if more else shown)}"


def versus_screen(record: HeadToHead, odds: str | None, roster: Roster) -> Screen:
    one, other = (words.team(roster, side) for side in record.sides)
    meetings = [
        f"-# {day(r.ended) if r.dated else f'#{r.game_id}'} {plain(result_text(r, roster))}"
        for r in reversed(record.meetings[-_MEETINGS_SHOWN:])
    ]
    text = lines(
        f"### {one} {record.against.wins}–{record.against.losses} {other}",
        None if meetings else "They haven't played against each other yet.",
        f"As partners: **{record.together}**" if record.together.games else None,
        f"If they played now — {plain(odds)}" if odds else None,
        *meetings,
    )
    return Screen(embed=card(text, "Wins against each other, all-time"))
