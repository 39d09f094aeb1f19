"""A night's recap: a headline over its picture, and its games for whoever asks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.common.wording import counted, verb
from bot.core.prompts import action_id
from bot.core.record.words import result_text
from bot.core.roster import Roster
from bot.pictures import Picture
from bot.story.logic.recap import Night, Recap
from bot.story.pictures import Highlight, RecapCard, RecapLine
from cogs.kit.screens import Screen, button, card, pager
from cogs.kit.text import lines, page_of, plain

_NAMED_IN_A_TIE = 3
_TOURNAMENTS_SHOWN = 4
_GAMES_A_PAGE = 20


def recap_card(recap: Recap, roster: Roster) -> RecapCard:
    return RecapCard(
        title="Beer Die night",
        subtitle=_date_and_games(recap.night),
        champions=list(_champions(recap, roster)),
        highlights=list(_highlights(recap, roster)),
        players=[
            RecapLine(roster.name(player), record.wins, record.losses, change)
            for player, record, change in recap.players
        ],
    )


def recap_screen(night: Night, summary: RecapCard, picture: Picture) -> Screen:
    """Not an embed, which would shrink the picture."""
    headline = [plain(f"🏆 {told.heading}: {told.text}") for told in summary.champions[:1]]
    games = button("Games", action_id("recap-games", 0, night.day.toordinal()))
    text = lines(*(f"**{line}**" for line in headline), f"-# {summary.subtitle}")
    return Screen(text, picture=picture, rows=[[games]])


def games_screen(night: Night, roster: Roster, page: int) -> Screen:
    shown, page, pages = page_of(night.games, page, _GAMES_A_PAGE)
    games = [f"`#{result.game_id}` {plain(result_text(result, roster))}" for result in shown]
    return Screen(
        embed=card(lines(*games), _date_and_games(night)),
        rows=[pager(page, pages, "recap-games", night.day.toordinal())],
    )


def _date_and_games(night: Night) -> str:
    day = night.day
    return f"{day:%A} {day.day} {day:%B %Y} · {counted(len(night.games), 'game')}"


def _champions(recap: Recap, roster: Roster) -> Iterator[Highlight]:
    for tournament, players in recap.champions[:_TOURNAMENTS_SHOWN]:
        heading = f"{verb(players, 'Champions', 'Champion')} of {tournament}"
        yield Highlight(heading, _names(players, roster))
    if best := recap.best:
        names = _names([line.player for line in best], roster)
        yield Highlight("Best of the night", names, f", {best[0].record}")


def _highlights(recap: Recap, roster: Roster) -> Iterator[Highlight]:
    if recap.upset:
        result, chance = recap.upset
        yield Highlight("Biggest upset", _names(result.winners, roster), f", given {chance:.0%}")
    if recap.comeback:
        result, (ours, theirs) = recap.comeback
        story = f", from {ours}–{theirs} down"
        yield Highlight("Best comeback", _names(result.winners, roster), story)
    for heading, counts in (("Most sinks", recap.sinks), ("Fives offender", recap.fives)):
        if counts:
            yield _most(heading, counts, roster)


def _most(heading: str, counts: Counter[int], roster: Roster) -> Highlight:
    most = max(counts.values())
    leaders = sorted(player for player, count in counts.items() if count == most)
    each = " each" if len(leaders) > 1 else ""
    return Highlight(heading, _names(leaders, roster), f" with {most}{each}")


def _names(players: Sequence[int], roster: Roster) -> list[str]:
    names = [roster.name(player) for player in players]
    return names if len(names) <= _NAMED_IN_A_TIE else [*names[:2], f"{len(names) - 2} others"]
