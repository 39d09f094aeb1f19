"""/tournament, in cogs that share one keeper of its cards."""

import discord

from bot.container import Services
from cogs.kit.chores import Chores
from cogs.kit.feature import Feature
from cogs.play.board_messages import BoardKeeper
from cogs.tournament.announcer import Announcer
from cogs.tournament.cards import Cards
from cogs.tournament.commands import TournamentCommands


def tournament_features(
    services: Services, boards: BoardKeeper, client: discord.Client, chores: Chores
) -> list[Feature]:
    cards = Cards(services, boards.messages, client)
    announcer = Announcer(services, cards, client, chores)
    return [cards, TournamentCommands(services, cards, boards), announcer]
