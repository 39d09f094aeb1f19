"""The state that all use cases share, and the base class that hands it to them."""

from bot.core.house_rules import House
from bot.core.live_games import Tables
from bot.core.result_writer import ResultWriter
from bot.core.time_zones import TimeZones
from bot.core.unit_of_work import Store
from bot.league.cache import LeagueCache
from bot.queue.lineups import Lineups
from bot.queue.queues import Queues
from bot.storage.database import Database


class Core:
    def __init__(self, database: Database) -> None:
        self.store = Store(database)
        self.leagues = LeagueCache(database)
        self.house = House(self.store)
        self.queues = Queues(self.store)
        self.results = ResultWriter(self.leagues, self.house, self.queues)
        self.tables = Tables(self.results)
        self.lineups = Lineups(self.tables, self.house, self.queues)
        self.zones = TimeZones(self.store)


class Service:
    """A group of use cases. Each public method is one of them, and checks its own rights."""

    def __init__(self, core: Core) -> None:
        self._store, self._leagues, self._results = core.store, core.leagues, core.results
        self._tables, self._house, self._queues = core.tables, core.house, core.queues
        self._lineups, self._zones = core.lineups, core.zones
