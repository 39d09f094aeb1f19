"""All the services, built on one database."""

from datetime import datetime
from pathlib import Path

from bot.core.actions import table_of_actions
from bot.core.double_taps import DoubleTaps
from bot.core.pending_commands import PendingCommands
from bot.core.service import Core
from bot.fives.callouts import Callouts
from bot.house.rule_changes import RuleChanges
from bot.league.kept_in_memory import LeagueCache
from bot.league.leaderboard_pages import Leaderboards
from bot.league.season_changes import Seasons
from bot.league.stats import LeagueStats
from bot.play.actions import PlayActions
from bot.play.boards import Boards
from bot.play.lobbies import Lobbies
from bot.play.scoring import Scoring
from bot.play.starting import Starting
from bot.players.merging import Merging
from bot.players.player_data import PlayerData
from bot.players.rosters import Rosters
from bot.queue.actions import QueueActions
from bot.queue.joining import Joining
from bot.queue.lineups import Lineups
from bot.queue.next_game import NextGame
from bot.queue.queues import Queues
from bot.results.actions import ResultActions
from bot.results.history import History
from bot.results.mending import Mending
from bot.results.rights import ResultRights
from bot.rulings.rulings import Rulings
from bot.screen.links import ScreenLinks
from bot.screen.room import Scenes
from bot.screen.taps import Tapping
from bot.server.upkeep import Upkeep
from bot.server.welcomes import Welcomes
from bot.sheets.downloads import Downloads
from bot.sheets.importing import Importing
from bot.storage.database import Database
from bot.story.recaps import Recaps
from bot.story.shown_figures import ShownFigures
from bot.story.stories import Stories
from bot.talk.actions import TalkActions
from bot.talk.sentences import Sentences
from bot.tournament.actions import TournamentActions
from bot.tournament.announcements import Announcements
from bot.tournament.hooks import TournamentHooks
from bot.tournament.matches import Matches
from bot.tournament.setup import Tournaments
from bot.tournament.teams import Entrants


class Services:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        core = Core(self.database)
        leagues, queues = LeagueCache(self.database), Queues()
        lineups = Lineups(core.tables, core.house, queues)
        core.hooks += [leagues, queues, ResultRights(), TournamentHooks()]
        self.house, self.zones = core.house, core.zones
        self.listeners = core.store.listeners
        self.double_taps = DoubleTaps()
        self.starting = Starting(core, leagues)
        self.importing = Importing(core, leagues)
        self.downloads = Downloads(core)
        self.stories = Stories(core, leagues)
        self.shown_figures = ShownFigures(core, leagues, self.stories)
        self.boards = Boards(core, leagues, queues, lineups, self.stories)
        self.callouts = Callouts(core)
        self.history = History(core, leagues, self.stories)
        core.hooks.append(self.history)
        self.mending = Mending(core, self.history)
        self.leaderboards = Leaderboards(core, leagues)
        self.links = ScreenLinks(core, lineups)
        self.lobbies = Lobbies(core, leagues)
        self.matches = Matches(core, leagues)
        self.merging = Merging(core)
        self.next_game = NextGame(core, leagues, queues, lineups)
        self.pending = PendingCommands(core)
        self.player_data = PlayerData(core)
        self.rosters = Rosters(core)
        self.recaps = Recaps(core, self.stories)
        self.rule_changes = RuleChanges(core)
        self.rulings = Rulings(core, self.rule_changes)
        self.scoring = Scoring(core)
        self.play_actions = PlayActions(self.boards, self.scoring)
        self.seasons = Seasons(core, leagues)
        core.hooks.append(self.seasons)
        self.stats = LeagueStats(core, leagues)
        self.tournament_notices = Announcements(core, leagues)
        self.entrants = Entrants(core, leagues)
        self.tournaments = Tournaments(core, leagues)
        self.welcomes = Welcomes(core)
        self.upkeep = Upkeep(core, self.importing, [queues, self.links])
        self.queues = Joining(core, queues, lineups)
        self.queue_actions = QueueActions(self.queues)
        self.sentences = Sentences(core, self.mending)
        self.actions = table_of_actions(
            [
                ResultActions(self.mending),
                self.entrants,
                self.lobbies,
                self.matches,
                self.next_game,
                self.play_actions,
                self.queue_actions,
                self.scoring,
                self.seasons,
                self.starting,
                self.tournaments,
                TalkActions(core, self.starting, self.scoring, self.mending, self.queue_actions),
                TournamentActions(self.tournaments, self.entrants, self.matches),
            ]
        )
        self.scenes = Scenes(core, leagues, self.links, lineups, self.boards, self.tournaments)
        self.tapping = Tapping(core, self.links, self.scenes, self.actions)

    async def open(self, now: datetime) -> None:
        await self.database.open(now)
        await self.upkeep.load()
        await self.player_data.erase_again(now)

    async def close(self) -> None:
        await self.database.close()
