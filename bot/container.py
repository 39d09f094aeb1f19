"""All the services, built on one database."""

from datetime import datetime
from pathlib import Path

from bot.core.double_taps import DoubleTaps
from bot.core.pending_commands import PendingCommands
from bot.core.service import Core
from bot.fives.callouts import Callouts
from bot.house.rule_changes import RuleChanges
from bot.league.seasons import Seasons
from bot.league.standings import LeagueQueries
from bot.play.boards import Boards
from bot.play.lobbies import Lobbies
from bot.play.scoring import Scoring
from bot.play.starting import Starting
from bot.players.merging import Merging
from bot.players.player_data import PlayerData
from bot.queue.next_game import NextGame
from bot.results.history import History
from bot.rulings.rulings import Rulings
from bot.server.upkeep import Upkeep
from bot.server.welcomes import Welcomes
from bot.sheets.importing import Importing
from bot.storage.database import Database
from bot.story.recaps import Recaps
from bot.tournament.matches import Matches
from bot.tournament.notices import Notices
from bot.tournament.overview import Overviews
from bot.tournament.setup import Tournaments
from bot.tournament.teams import Teams
from bot.web.links import ScreenLinks
from bot.web.scenes import Scenes


class Services:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        core = Core(self.database)
        self.house, self.queues, self.zones = core.house, core.queues, core.zones
        self.listeners = core.store.listeners
        self.double_taps = DoubleTaps()
        self.starting = Starting(core)
        self.importing = Importing(core)
        self.boards = Boards(core)
        self.callouts = Callouts(core)
        self.history = History(core)
        self.league = LeagueQueries(core)
        self.links = ScreenLinks(core)
        self.lobbies = Lobbies(core, self.starting)
        self.matches = Matches(core, self.starting)
        self.merging = Merging(core)
        self.next_game = NextGame(core, self.starting)
        self.pending = PendingCommands(core)
        self.people = PlayerData(core)
        self.recaps = Recaps(core)
        self.rule_changes = RuleChanges(core)
        self.rulings = Rulings(core)
        self.scoring = Scoring(core)
        self.seasons = Seasons(core)
        self.tournament_notices = Notices(core)
        self.tournament_overviews = Overviews(core)
        self.scenes = Scenes(core, self.boards, self.tournament_overviews)
        self.tournament_teams = Teams(core)
        self.tournaments = Tournaments(core, self.starting)
        self.welcomes = Welcomes(core)
        self.upkeep = Upkeep(core, self.importing, self.links)

    async def open(self, now: datetime) -> None:
        await self.database.open(now)
        await self.upkeep.load()

    async def close(self) -> None:
        await self.database.close()
