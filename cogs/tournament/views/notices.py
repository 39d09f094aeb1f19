"""What a tournament posts by itself: calls to tables, a league's weeks, and offers."""

from collections.abc import Iterable

from bot.core.prompts import action_id
from bot.storage.tournament.table_calls import TableCall
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.event import Event
from bot.tournament.logic.matches import Match
from bot.tournament.ordinary_games import Offer
from cogs.kit.screens import GREEN, Screen, button, card, in_rows
from cogs.kit.text import clip, fit, lines, plain
from cogs.tournament.views import phrases

_MOST_PINGS = 80  # whose mentions fit in one message


def call_screen(event: Event, call: TableCall) -> Screen:
    """Only a match's first card pings. Later ones start the further games of its series."""
    t, match = event.tournament, event.bracket.match(call.number)
    members = [] if match.games and call.channel_id else _members(event, [match])
    where = f" at table {call.table}" if t.tables > 1 else ""
    text = lines(
        f"**{plain(t.name)}, match {match.number}{where}**",
        phrases.outcome(event, match),
        f"-# {phrases.terms(event, match)}",
    )
    row = [phrases.play_button(event, match, "called-match")]
    row += [] if match.games else [button("Not here", action_id("call-skip", t.id, call.id))]
    greeting = f"{_mentions(members)}: you're up{where}." if members else ""
    return Screen(greeting, card(text), rows=[row], pings=[] if call.channel_id else members)


def old_call(call: TableCall) -> Screen:
    return Screen(f"-# The call for match {call.number} is over.")


def week_heading(t: Tournament, week: int) -> str:
    weeks = t.format.weeks or 0
    return f"### {plain(t.name)}: {'playoffs' if week > weeks else f'week {week} of {weeks}'}"


def week_screen(event: Event, week: int) -> Screen:
    t, bracket, names = event.tournament, event.bracket, event.names
    playoffs = week > (t.format.weeks or 0)
    due = [match for match in bracket.ready if event.is_due(match)]
    new = [match for match in due if playoffs or match.fixture.round == week]
    late = [
        phrases.match_line(event, match)
        for match in due
        if match.fixture.round < week and not playoffs
    ]
    fixtures = [f"`{match.number}` {phrases.outcome(event, match)}" for match in new]
    weeks_fixtures = (m for m in bracket.matches.values() if m.fixture.round == week)
    playing = {team for m in weeks_fixtures if m.fixture.pool is not None for team in m.teams}
    off = [] if playoffs else [names[team] for team in t.still_in if team not in playing]
    text = lines(
        week_heading(t, week),
        fit(fixtures, 2500) or "No new matches this week.",
        clip(f"-# Off this week: {plain(', '.join(off))}", 300) if off else None,
        f"**Still to play**\n{fit(late, 1100)}" if late else None,
    )
    members = _members(event, new)
    members = members if len(members) <= _MOST_PINGS else []
    return Screen(
        _mentions(members),
        card(text, "Play when it suits you: start from My next match, or log the game as usual"),
        rows=[[phrases.next_match_button(event), phrases.bracket_button(event)]],
        pings=members,
    )


def offer_screen(offers: list[Offer]) -> Screen:
    game_id = offers[0].result.game_id
    asked = [
        f"Was game #{game_id} match {match.number} of **{plain(event.tournament.name)}** "
        f"({match.fixture.name}: {phrases.outcome(event, match)})?"
        for event, match, _ in offers
    ]
    buttons = [
        button(
            f"Count it for {event.tournament.name}",
            action_id("count-game", event.tournament.id, match.number, game_id),
            GREEN,
        )
        for event, match, _ in offers
    ]
    return Screen(fit(asked, 2000), rows=in_rows(buttons, 4))


def _members(event: Event, matches: Iterable[Match]) -> list[int]:
    teams = (event.tournament.entrants[team] for match in matches for team in match.known_teams)
    user_ids = (event.roster[player].user_id for team in teams for player in team.players)
    return list(dict.fromkeys(filter(None, user_ids)))


def _mentions(user_ids: list[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
