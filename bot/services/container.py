"""All the services, built on one database."""

from datetime import datetime
from pathlib import Path

from bot.runtime import tune_runtime
from bot.services.boards import Boards
from bot.services.callouts import Callouts
from bot.services.history import History
from bot.services.house import House
from bot.services.importing import Importing
from bot.services.leagues import Leagues
from bot.services.ledger import Ledger
from bot.services.lobbies import Lobbies
from bot.services.matches import Matches
from bot.services.merging import Merging
from bot.services.next_up import NextUp
from bot.services.pending import Pending
from bot.services.people import People
from bot.services.queues import Queues
from bot.services.recaps import Recaps
from bot.services.rulings import Rulings
from bot.services.scoring import Scoring
from bot.services.standings import LeagueDesk
from bot.services.starting import Starting
from bot.services.tables import Tables
from bot.services.tournaments import Tournaments
from bot.services.upkeep import Upkeep
from bot.services.work import Store
from bot.storage.database import Database


class Services:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        store, leagues = Store(self.database), Leagues(self.database)
        ledger = Ledger(leagues)
        tables = Tables(ledger)
        self.house = house = House(store)
        self.queues = queues = Queues(store)
        self.starting = starting = Starting(store, tables, house, leagues, queues)
        self.importing = Importing(store, leagues)
        self.boards = Boards(store, tables, queues, leagues)
        self.callouts = Callouts(store, tables, house)
        self.history = History(store, tables, ledger, leagues)
        self.league = LeagueDesk(store, leagues)
        self.lobbies = Lobbies(store, starting, leagues)
        self.matches = Matches(store, tables, ledger, leagues, starting)
        self.merging = Merging(store, leagues)
        self.next_up = NextUp(store, tables, house, leagues, queues, starting)
        self.pending = Pending(store)
        self.people = People(store, tables)
        self.recaps = Recaps(store, tables, leagues)
        self.rulings = Rulings(store, tables, house)
        self.scoring = Scoring(store, tables, ledger, queues)
        self.tournaments = Tournaments(store, house, leagues)
        self.upkeep = Upkeep(store, tables, house, queues, leagues, self.importing)

    async def open(self, now: datetime) -> None:
        tune_runtime()
        await self.database.open(now)
        await self.upkeep.load()

    async def close(self) -> None:
        await self.database.close()
