"""A tournament's messages: its card, what it posts by itself, and what is looked up in private."""

from collections.abc import Iterable

from bot.common.wording import counted
from bot.core.play_words import rules_line
from bot.core.prompts import Choice, Tone, action_id
from bot.pictures import Picture
from bot.storage.tournament.table_calls import MatchCall
from bot.storage.tournament.tournaments import Tournament
from bot.tournament import prompts
from bot.tournament.game_offers import Offer
from bot.tournament.logic.fixtures import Match, pool_name
from bot.tournament.logic.pages import TablePage, pages
from bot.tournament.logic.plan import plan
from bot.tournament.logic.wording import tie_lines
from bot.tournament.service import News
from bot.tournament.state import Event, full_name
from cogs.kit import words
from cogs.kit.screens import (
    BLUE,
    GREEN,
    MAX_OPTIONS,
    Control,
    Screen,
    button,
    card,
    choice_rows,
    member_select,
    option,
    pager,
    select,
)
from cogs.kit.text import clip, fit, lines, page_of, plain

_ON_THE_CARD = 2  # matches or ties, unless more matches are at tables
_LATER_MATCHES = 5
_MATCHES_A_PAGE = 15
_BESIDE_THE_CARD = 260  # characters of fixtures, when the first week shares the draw's screen
_MOST_PINGS = 80  # whose mentions fit in one message


def news_screen(news: News) -> Screen:
    return Screen(plain(news.note), rows=[_buttons(Choice("Undo", news.undo))] if news.undo else [])


def event_card(event: Event, *, away: bool = False) -> Screen:
    """Without its picture. `away` is for a copy outside the tournament's channel."""
    t = event.tournament
    if t.state == "cancelled":
        by = words.name(event.roster, t.cancelled_by) if t.cancelled_by else "The organizer"
        return Screen(f"-# {by} called off {plain(t.name)}.")
    return _bracket(event, away) if event.drawn else _sign_up(event)


def has_picture(event: Event) -> bool:
    """Until the first result, standings are all zeros, and the card shares a screen with the first
    call, which leaves room for either a bracket or a list of tables."""
    bracket = event.drawn
    return bool(bracket and (bracket.settled or not (bracket.standings or event.at_tables()[1:])))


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
        button("Join", action_id("entry", t.id), BLUE),
        button("Withdraw", action_id("entry-leave", t.id)),
        button("Add teams", action_id("entry-ask", t.id)),
        button("Start", action_id("tournament-start", t.id), GREEN),
        *_buttons(prompts.to_manage(event)),
    ]
    partner = member_select("Join with a partner…", action_id("entry-pair", t.id))
    rows = [buttons, [partner] if t.team_size > 1 else []]
    return Screen(embed=card(text, rules_line(t.rules)), rows=rows)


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


def _bracket(event: Event, away: bool) -> Screen:
    t, bracket = event.tournament, event.bracket
    decided, total = bracket.progress
    week = f" · week {event.week} of {t.format.weeks}" if event.week and not bracket.over else ""
    told = [f"**{plain(t.name)}**{week} · {decided} of {total} matches decided"]
    if bracket.champion is not None:
        team = t.entrants[bracket.champion]
        told.append(f"## 👑 {plain(event.names[bracket.champion])}")
        told += [words.team(event.roster, team.players)] if team.name else []
    elif bracket.over:
        told.append("It ended with no champion, since nobody was left to play.")
    ties = [
        plain(line)
        for pool in (() if bracket.in_knockout else bracket.finished_pools)
        for line in tie_lines(bracket.standings[pool], event.names, range(t.format.advance or 1))
    ]
    told += [f"-# {line}" for line in ties[:_ON_THE_CARD]]

    placed = [*event.at_tables(), *map(bracket.match, event.disputed())]
    listed = [
        *placed,
        *([] if event.week else event.up_next()),
    ]  # a league's are in its week's post
    for match in listed[: max(len(placed), _ON_THE_CARD if bracket.settled or not placed else 1)]:
        where = _whereabouts(event, match, away)
        told.append(_match_line(event, match) + (f" · {where}" if where else ""))
    if bracket.standings and not bracket.settled and len(placed) < 2:
        told += _pool_lines(event)

    first = prompts.pick_a_match(event) or ([] if bracket.over else [_my_match(event)])
    return Screen(
        embed=card(fit(told, 4000)),
        rows=[
            _buttons(*prompts.deciders(event)[:_ON_THE_CARD]),
            _buttons(*first, _pictures(event), prompts.to_manage(event)),
        ],
    )


def _pool_lines(event: Event) -> list[str]:
    pools, names = event.bracket.standings, event.full_names
    if len(pools) == 1:
        return [f"-# {len(names)} teams · {event.tournament.format.describe()}"]
    return [
        f"**{pool_name(at)}:** {plain(', '.join(names[row.team] for row in pool))}"
        for at, pool in enumerate(pools)
    ]


def call_screen(event: Event, call: MatchCall) -> Screen:
    """Only a match's first card pings. Later ones start the further games of its series."""
    t, match = event.tournament, event.bracket.match(call.number)
    members = [] if match.games and call.channel_id else _members(event, [match])
    where = f" at table {call.table}" if max(t.tables, call.table) > 1 else ""
    heading = f"**{plain(t.name)}, match {match.number}{where}** · {event.terms(match)}"
    text = lines(heading, plain(event.outcome(match)))
    row = _buttons(prompts.play(event, match, "called-match"))
    row += [] if match.games else [button("Not here", action_id("call-skip", t.id, call.id))]
    greeting = f"{_mentions(members)}: you're up{where}." if members else ""
    return Screen(greeting, card(text), rows=[row], pings=[] if call.channel_id else members)


def week_screen(event: Event, week: int) -> Screen:
    t, bracket, names = event.tournament, event.bracket, event.full_names
    playoffs = week > (t.format.weeks or 0)
    due = [match for match in bracket.ready if event.is_due(match)]
    new = [match for match in due if playoffs or match.fixture.round == week]
    late = [
        _match_line(event, match) for match in due if match.fixture.round < week and not playoffs
    ]
    fixtures = [f"`{match.number}` {plain(event.outcome(match))}" for match in new]
    weeks_fixtures = (m for m in bracket.matches.values() if m.fixture.round == week)
    playing = {
        team for m in weeks_fixtures if m.fixture.section == "round-robin" for team in m.teams
    }
    off = [] if playoffs else [names[team] for team in t.still_in if team not in playing]
    text = lines(
        f"### {plain(t.name)}: {'playoffs' if playoffs else f'week {week} of {t.format.weeks}'}",
        fit(fixtures, _BESIDE_THE_CARD if week == 1 else 2500) or "No new matches this week.",
        clip(f"-# Off this week: {plain(', '.join(off))}", 300) if off else None,
        f"**Still to play**\n{fit(late, 1100)}" if late else None,
    )
    members = _members(event, new)
    members = members if len(members) <= _MOST_PINGS else []
    return Screen(
        _mentions(members),
        card(text, "Play when it suits you, and log it as usual"),
        rows=[_buttons(_my_match(event), _as_list(event))],
        pings=members,
    )


def offer_screen(offers: list[Offer]) -> Screen:
    asked, choices = [], []
    for event, match, game_id in offers:
        t = event.tournament
        asked.append(
            f"Was game #{game_id} match {match.number} of **{plain(t.name)}** "
            f"({match.fixture.name}: {plain(event.outcome(match))})?"
        )
        does = action_id("count-game", t.id, match.number, game_id)
        choices.append(Choice(f"Count it for {t.name}", does, Tone.GO))
    return Screen(fit(asked, 2000), rows=choice_rows(choices))


def next_match_screen(event: Event, team: int | None, *, away: bool) -> Screen:
    name = plain(event.tournament.name)
    if team is None:
        return Screen(f"You aren't on a team in {name}.")
    to_play = event.bracket.to_play(team)
    to_play.sort(key=lambda match: not (match.live_game or event.call_of(match)))
    if not to_play:
        return Screen(_nothing_to_play(event, team))
    match, *later = to_play
    status = _whereabouts(event, match, away)
    if status is None and event.tournament.tables and event.is_due(match):
        status = "You'll be pinged when it is your turn."
    then = [_match_line(event, match) for match in later[:_LATER_MATCHES]]
    text = lines(
        f"### Match {match.number} of {name}",
        plain(event.outcome(match)),
        f"-# {event.terms(match)}",
        status,
        f"**After that**\n{fit(then, 2500)}" if then else None,
    )
    call = event.call_of(match)
    startable = match in event.playable() and (call is None or call.table == 1)
    menu = Choice("Result or forfeit", action_id("match-menu", event.tournament.id, match.number))
    row = _buttons(*([prompts.play(event, match)] if startable else []), menu)
    return Screen(embed=card(text), rows=[row])


def _nothing_to_play(event: Event, team: int) -> str:
    bracket, name = event.bracket, plain(event.tournament.name)
    if team == bracket.champion:
        return f"You won {name}."
    if team in bracket.record.withdrawn:
        return f"Your team has withdrawn from {name}."
    own_pool = next((pool for pool in bracket.standings if team in [row.team for row in pool]), ())
    if any(
        match.fixture.pool is not None for row in own_pool for match in bracket.to_play(row.team)
    ):
        return (
            "You have played all your matches. Your place depends on those that others have left."
        )
    return f"You have no more matches in {name}."


def picture_screen(event: Event, page: int, picture: Picture) -> Screen:
    tournament_id, titles = event.tournament.id, [page.title for page in pages(event.bracket)]
    first = max(0, min(page - MAX_OPTIONS // 2, len(titles) - MAX_OPTIONS))
    choices = [option(title, at, chosen=at == page) for at, title in enumerate(titles)][first:]
    menu = select("Go to…", action_id("bracket-page", page, tournament_id), choices)
    row = [*pager(page, len(titles), "bracket-page", tournament_id), *_buttons(_as_list(event))]
    shown, bracket = pages(event.bracket)[page], event.bracket
    ties = [
        f"-# {plain(line)}"
        for pool, places in (shown.parts if isinstance(shown, TablePage) else ())
        for line in tie_lines(bracket.standings[pool], event.names, places)
    ]
    return Screen(fit(ties, 1000), picture=picture, rows=[[menu] if len(titles) > 2 else [], row])


def all_matches_screen(event: Event, page: int | None) -> Screen:
    """With no `page`, the one where the undecided matches begin."""
    matches = list(event.bracket.matches.values())
    if page is None:
        page = next((at for at, m in enumerate(matches) if not m.settled), 0) // _MATCHES_A_PAGE
    shown, page, page_count = page_of(matches, page, _MATCHES_A_PAGE)
    told = [f"### {plain(event.tournament.name)}", *(_match_line(event, m) for m in shown)]
    row = [
        *pager(page, page_count, "all-matches", event.tournament.id),
        *_buttons(_pictures(event)),
    ]
    return Screen(embed=card(fit(told, 4000), f"Page {page + 1} of {page_count}"), rows=[row])


def _match_line(event: Event, match: Match) -> str:
    return f"`{match.number}` {match.fixture.name}: {plain(event.outcome(match))}"


def _whereabouts(event: Event, match: Match, away: bool) -> str | None:
    """For a match that is called, being played or disputed. It names only the tournament's own
    tables, and only in its own channel, since any channel may be private."""
    call, channel_id = event.call_of(match), event.channel_of(match)
    in_a_thread = not away and call and channel_id == call.channel_id != event.tournament.channel_id
    if match.live_game:
        return f"Playing in <#{channel_id}>" if in_a_thread else "Playing now"
    if match.number in event.disputed():
        return "Disputed, until a commissioner rules"
    if call is None:
        return None
    return (
        f"Called to <#{channel_id}>"
        if in_a_thread and channel_id
        else f"Called to table {call.table}"
    )


def _my_match(event: Event) -> Choice:
    return Choice("My next match", action_id("my-match", event.tournament.id))


def _pictures(event: Event) -> Choice:
    return Choice("Bracket", action_id("bracket-page", None, event.tournament.id))


def _as_list(event: Event) -> Choice:
    return Choice("All matches", action_id("all-matches", None, event.tournament.id))


def _buttons(*choices: Choice) -> list[Control]:
    return [control for row in choice_rows(choices) for control in row]


def _members(event: Event, matches: Iterable[Match]) -> list[int]:
    teams = (event.tournament.entrants[team] for match in matches for team in match.known_teams)
    user_ids = (event.roster[player].user_id for team in teams for player in team.players)
    return list(dict.fromkeys(filter(None, user_ids)))


def _mentions(user_ids: list[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
