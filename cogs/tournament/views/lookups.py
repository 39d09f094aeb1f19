"""What one person looks up in private: their next match, every picture, and every match."""

from bot.core.prompts import action_id
from bot.pictures import Picture
from bot.tournament.event import Event
from bot.tournament.logic.pages import pages
from cogs.kit.screens import MAX_OPTIONS, Screen, button, card, option, pager, select
from cogs.kit.text import fit, lines, page_of, plain
from cogs.tournament.views import phrases

_LATER_MATCHES = 5
_MATCHES_A_PAGE = 15


def next_match_screen(event: Event, team: int | None) -> Screen:
    name = plain(event.tournament.name)
    if team is None:
        return Screen(f"You aren't on a team in {name}.")
    to_play = event.bracket.to_play(team)
    to_play.sort(key=lambda match: not (match.live_game or event.call_of(match)))
    if not to_play:
        return Screen(_nothing_to_play(event, team))
    match, *later = to_play
    status = phrases.whereabouts(event, match)
    if status is None and event.tournament.tables and event.is_due(match):
        status = "You'll be pinged when it is your turn."
    then = [phrases.match_line(event, match) for match in later[:_LATER_MATCHES]]
    text = lines(
        f"### Match {match.number} of {name}",
        phrases.outcome(event, match),
        f"-# {phrases.terms(event, match)}",
        status,
        f"**After that**\n{fit(then, 2500)}" if then else None,
    )
    call = event.call_of(match)
    startable = match in event.draw.playable() and (call is None or call.table == 1)
    return Screen(embed=card(text), rows=[[phrases.play_button(event, match)] if startable else []])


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
    menu = select("Go to…", action_id("bracket-pick", tournament_id), choices)
    as_list = button("All matches", action_id("match-list", None, tournament_id))
    row = [*pager(page, len(titles), "bracket-page", tournament_id), as_list]
    return Screen(picture=picture, rows=[[menu] if len(titles) > 2 else [], row])


def match_list_screen(event: Event, page: int | None) -> Screen:
    """With no `page`, the one where the undecided matches begin."""
    matches = list(event.bracket.matches.values())
    if page is None:
        page = next((at for at, m in enumerate(matches) if not m.settled), 0) // _MATCHES_A_PAGE
    shown, page, page_count = page_of(matches, page, _MATCHES_A_PAGE)
    told = [f"### {plain(event.tournament.name)}", *(phrases.match_line(event, m) for m in shown)]
    row = [
        *pager(page, page_count, "match-list", event.tournament.id),
        phrases.bracket_button(event),
    ]
    return Screen(embed=card(fit(told, 4000), f"Page {page + 1} of {page_count}"), rows=[row])
