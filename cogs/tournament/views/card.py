"""A tournament's one card: its sign-up sheet, and then its bracket."""

from bot.common.wording import counted
from bot.core.prompts import action_id
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.event import Event, full_name
from bot.tournament.logic.plan import plan
from cogs.kit import words
from cogs.kit.screens import BLUE, GREEN, Screen, button, card, in_rows, member_select
from cogs.kit.text import clip, fit, lines, plain
from cogs.tournament.views import phrases

_OFFERED = 6  # matches, besides those at tables


def event_card(event: Event) -> Screen:
    """Without its picture."""
    t = event.tournament
    if t.state == "cancelled":
        by = words.name(event.roster, t.cancelled_by) if t.cancelled_by else "The organizer"
        return Screen(f"-# {by} called off {plain(t.name)}.")
    return _bracket(event) if event.drawn else _sign_up(event)


def moved_down(event: Event) -> Screen:
    return Screen(f"-# {plain(event.tournament.name)} has moved down.")


def _sign_up(event: Event) -> Screen:
    t, roster = event.tournament, event.roster
    whole = [entrant for entrant in t.entrants if len(entrant.players) == t.team_size]
    whole.sort(key=lambda entrant: (entrant.hand_seed is None, entrant.hand_seed))
    teams = [
        f"`{place}` {plain(full_name(roster, entrant))}{' (seeded)' if entrant.hand_seed else ''}"
        for place, entrant in enumerate(whole, start=1)
    ]
    singles = [words.name(roster, e.players[0]) for e in t.entrants if e not in whole]
    text = lines(
        f"### {plain(t.name)}",
        f"{t.format.describe()}, run by {words.name(roster, t.organizer)}",
        _lengths(t),
        _size(t, len(whole) + len(singles) // 2),
        fit(teams, 2200) or (None if singles else "Nobody has signed up yet."),
        f"**Partners to be drawn:** {clip(', '.join(singles), 1300)}" if singles else None,
    )
    buttons = [
        button("Join", action_id("entry-join", t.id), BLUE),
        button("Withdraw", action_id("entry-leave", t.id)),
        button("Add teams", action_id("entry-ask", t.id)),
        button("Start", action_id("tournament-start", t.id), GREEN),
    ]
    partner = member_select("Join with a partner…", action_id("entry-pair", t.id))
    rows = [buttons, [partner] if t.team_size > 1 else []]
    return Screen(embed=card(text, words.rules_line(t.rules)), rows=rows)


def _lengths(t: Tournament) -> str | None:
    format_ = t.format
    final = [f"best of {format_.final_best_of}"] if format_.final_best_of else []
    final += [f"to {format_.final_target}"] if format_.final_target else []
    said = [f"Matches are best of {format_.best_of}."] if format_.best_of > 1 else []
    said += [f"The final is {', '.join(final)}."] if final else []
    return " ".join(said) or None


def _size(t: Tournament, teams: int) -> str:
    tables = f" on {counted(t.tables, 'table')}" if t.tables else ""
    if teams < t.format.fewest_teams:
        teams = t.format.fewest_teams
        opening = f"It takes at least {teams} teams, who would play"
    else:
        opening = f"{teams} teams will play"
    fewest, most = plan(t.format, teams).match_count
    count = counted(most, "match", "matches")
    return f"{opening} **{count if fewest == most else f'{fewest} or {count}'}**{tables}."


def _bracket(event: Event) -> Screen:
    t, bracket = event.tournament, event.bracket
    told = [f"### {plain(t.name)}"]
    if bracket.champion is not None:
        team = t.entrants[bracket.champion]
        told.append(f"## 👑 {plain(event.names[bracket.champion])}")
        told += [words.team(event.roster, team.players)] if team.name else []
    elif bracket.over:
        told.append("It ended with no champion, since nobody was left to play.")

    at_tables, waiting = event.at_tables(), event.up_next()
    told += [
        f"{phrases.match_line(event, match)}\n↳ {phrases.whereabouts(event, match)}"
        for match in (*at_tables, *map(bracket.match, event.draw.disputed()))
    ]
    told += [phrases.match_line(event, match) for match in waiting[:_OFFERED]]
    if len(waiting) > _OFFERED:
        told.append(f"…and {len(waiting) - _OFFERED} more ready to play")

    called_here = [
        match
        for match in at_tables
        if (call := event.call_of(match)) and call.table == 1 and not match.live_game
    ]
    plays = [phrases.play_button(event, match) for match in (called_here + waiting)[:_OFFERED]]
    asks = [] if bracket.over else [phrases.next_match_button(event)]
    decided, total = bracket.progress
    week = f"Week {event.week} of {t.format.weeks} · " if event.week and not bracket.over else ""
    hint = "" if bracket.over else " · /tournament result enters or corrects one"
    return Screen(
        embed=card(fit(told, 4000), f"{week}{decided} of {total} matches decided{hint}"),
        rows=[*in_rows(plays, 2), [*asks, phrases.bracket_button(event)]],
    )
