"""The options that /tournament's commands share, with their suggestions."""

import discord

from bot.container import Services
from bot.tournament.event import Event, full_name
from bot.tournament.logic.wording import match_text
from bot.tournament.lookup import Stage, label
from cogs.kit.autocomplete import list_choices, matching, several_players
from cogs.kit.feature import Suggested, Suggestions
from cogs.kit.requests import request_of


async def _event(
    services: Services, interaction: discord.Interaction, stage: Stage | None = None
) -> Event:
    which = interaction.namespace.event or None
    return await services.tournaments.show(request_of(interaction), which, stage)


async def _events(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    listed = await services.tournaments.listed(request_of(interaction))
    return matching(typed, [(label(t), label(t)) for t in listed])


async def _matches(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    """The asker's own first, among those that are still open."""
    event = await _event(services, interaction, "started")
    asker = event.roster.member(interaction.user.id)
    own, bracket, names = asker and event.team_of(asker.id), event.bracket, event.names
    known = [match for match in bracket.matches.values() if match.known_teams]
    known.sort(key=lambda m: (m.settled, m.status == "waiting", own not in m.known_teams))
    return matching(
        typed, [(f"{m.number}: {match_text(bracket, m, names)}", m.number) for m in known]
    )


async def sides(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    event, number = await _event(services, interaction, "started"), interaction.namespace.match
    teams = event.bracket.match(number).known_teams if isinstance(number, int) else ()
    return matching(typed, [(event.names[team],) * 2 for team in teams])


async def teams(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    event = await _event(services, interaction)
    labels = (full_name(event.roster, entrant) for entrant in event.tournament.entrants)
    return matching(typed, zip(labels, event.names, strict=True))


async def entered_players(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    event = await _event(services, interaction)
    return list_choices(typed, (event.roster[p] for p in event.tournament.players), event.roster)


EVENT = Suggested("Which tournament, if not this channel's", _events)
MATCH = Suggested("The match's number on the bracket", _matches)
TEAMS = Suggested(
    "Like: Ann & Bo, Die Hard: Sully & Fitz, Eve. Singles get a drawn partner", several_players
)
