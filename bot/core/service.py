"""The state that all use cases share, and the base class that hands it to them."""

from bot.core.hooks import Hooks
from bot.core.house_rules import House
from bot.core.live_games import Tables
from bot.core.result_writer import ResultWriter
from bot.core.seating import Seating
from bot.core.time_zones import TimeZones
from bot.core.unit_of_work import Store
from bot.storage.database import Database


class Core:
    def __init__(self, database: Database) -> None:
        self.hooks: list[Hooks] = []
        self.store = Store(database, self.hooks)
        self.house = House(self.store)
        self.results = ResultWriter(self.house)
        self.tables = Tables(self.results, self.hooks)
        self.seating = Seating(self.tables, self.house, self.results, self.hooks)
        self.zones = TimeZones(self.store)


class Service:
    """A group of use cases. Each public method is one of them, and checks its own rights."""

    def __init__(self, core: Core) -> None:
        self._store, self._results, self._tables = core.store, core.results, core.tables
        self._seating, self._house, self._zones = core.seating, core.house, core.zones
