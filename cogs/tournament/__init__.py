"""/tournament, in cogs that share one keeper of its cards."""

import discord

from bot.container import Services
from cogs.kit.feature import Feature
from cogs.kit.questions import Questions
from cogs.play.board_messages import BoardKeeper
from cogs.tournament.cards import Cards
from cogs.tournament.matches import MatchCommands
from cogs.tournament.notices import Announcer
from cogs.tournament.setup import SetupCommands
from cogs.tournament.showing import ShowCommands
from cogs.tournament.teams import TeamCommands


def tournament_features(
    services: Services, boards: BoardKeeper, questions: Questions, client: discord.Client
) -> list[Feature]:
    cards = Cards(services, boards.messages)
    return [
        SetupCommands(services, cards),
        TeamCommands(services, cards),
        ShowCommands(services, cards, questions),
        MatchCommands(services, boards),
        Announcer(services, cards, client),
    ]
