"""The phrases and buttons that a tournament's messages share."""

from bot.core.prompts import action_id
from bot.tournament.event import Event
from bot.tournament.logic.matches import Match
from bot.tournament.logic.wording import match_text
from cogs.kit.screens import GREEN, Control, button
from cogs.kit.text import plain


def outcome(event: Event, match: Match) -> str:
    """Who plays, or what came of it."""
    return plain(match_text(event.bracket, match, event.names))


def match_line(event: Event, match: Match) -> str:
    return f"`{match.number}` {match.fixture.name}: {outcome(event, match)}"


def whereabouts(event: Event, match: Match) -> str | None:
    """For a match that is called, being played or disputed."""
    call, live = event.call_of(match), event.draw.live_game(match)
    if live:
        return f"Playing in <#{live.channel_id}>"
    if game_id := event.draw.disputed().get(match.number):
        return f"Disputed. A commissioner rules on it, from `/game show game:{game_id}`"
    if call is None:
        return None
    if call.channel_id in (None, event.tournament.channel_id):
        return f"Called to table {call.table}"
    return f"Called to <#{call.channel_id}>"


def terms(event: Event, match: Match) -> str:
    """Such as "Final, best of 3, to 11"."""
    target = event.tournament.format.final_target if match.fixture.is_final else None
    series = f", best of {match.best_of}" if match.best_of > 1 else ""
    return match.fixture.name + series + (f", to {target}" if target else "")


def play_button(event: Event, match: Match, route: str = "match") -> Control:
    target = action_id(route, event.tournament.id, match.number, *match.teams)
    game = f", game {len(match.games) + 1}" if match.games else ""
    return button(f"Play match {match.number}{game}", target, GREEN)


def next_match_button(event: Event) -> Control:
    return button("My next match", action_id("my-match", event.tournament.id))


def bracket_button(event: Event) -> Control:
    return button("Bracket", action_id("bracket-page", None, event.tournament.id))
