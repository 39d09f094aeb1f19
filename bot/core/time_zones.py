"""Each server's time zone, held in memory."""

from datetime import tzinfo
from zoneinfo import ZoneInfo

from dateutil import tz
from tzlocal import get_localzone

from bot.common.when import find_zone
from bot.core.request import Request
from bot.core.unit_of_work import Store
from bot.storage import settings
from bot.storage.connection import Tx


def _host_zone() -> tzinfo:
    try:
        return get_localzone()
    except (KeyError, ValueError, OSError):  # it has no name, as with TZ=CST-8
        return tz.tzlocal()


class TimeZones:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._names: dict[int, str] = {}

    async def load(self, tx: Tx) -> None:
        self._names = await settings.time_zones(tx)

    def of(self, guild_id: int) -> tzinfo:
        """The host's, until a commissioner sets one."""
        name = self._names.get(guild_id)
        return ZoneInfo(name) if name else _host_zone()

    async def set(self, request: Request, name: str) -> ZoneInfo:
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("set the time zone")
            zone = find_zone(name)
            await settings.set_time_zone(work.tx, work.guild_id, zone.key)
            work.tx.on_commit.append(lambda: self._names.update({work.guild_id: zone.key}))
            return zone
