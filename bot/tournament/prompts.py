"""What a player can do about a tournament's matches."""

from collections.abc import Sequence

from bot.core.prompts import Choice, Prominence, Prompt, Tone, action_id
from bot.tournament.event import Event
from bot.tournament.logic.matches import Match
from bot.tournament.logic.wording import button_names, match_text, side_names

_A_PAGE = 12  # choices


def at_free_table(events: Sequence[Event], channel_id: int) -> list[Choice]:
    """The match that is called there. Failing that, a way to pick one that nobody will call."""
    drawn = [event for event in events if event.drawn]
    called = [play(event, match) for event in drawn if (match := event.called_to(channel_id))]
    return called or [choice for event in drawn for choice in pick_a_match(event)]


def play(event: Event, match: Match, does: str = "match") -> Choice:
    game = f", game {len(match.games) + 1}" if match.games else ""
    return Choice(
        f"Play match {match.number}{game}",
        action_id(does, event.tournament.id, match.number, *match.teams),
        Tone.GO,
        hint=match_text(event.bracket, match, event.full_names),
    )


def pick_a_match(event: Event) -> list[Choice]:
    t = event.tournament
    if t.tables or not event.up_next():
        return []
    label = "League match" if t.format.weeks else "Play a match"
    return [Choice(label, action_id("match-pick", t.id, 0), Tone.GO, hint=t.name)]


def matches_to_play(event: Event, page: int) -> Prompt:
    names = button_names(event.names)
    choices = [
        play(event, match)._replace(label=match_label(event, match, names))
        for match in event.up_next()
    ]
    asked = "Which match?" if choices else "No match can start just now."
    return Prompt(asked, paged(choices, page, action_id("match-pick", event.tournament.id)))


def match_label(event: Event, match: Match, names: Sequence[str]) -> str:
    return f"{match.number}: {' v '.join(side_names(event.bracket, match, names))}"


def paged(choices: Sequence[Choice], page: int, does: str) -> list[Choice]:
    """One page of them. `does` is the menu's own action, whose last argument is the page."""
    start = page * _A_PAGE if 0 <= page * _A_PAGE < len(choices) else 0
    shown = [c._replace(group=at // 3) for at, c in enumerate(choices[start : start + _A_PAGE])]
    more = Choice("More…", action_id(does, start // _A_PAGE + 1), prominence=Prominence.FOOT)
    return [*shown, more] if len(choices) > _A_PAGE else shown
