"""House rules for servers, channels and threads, and who the commissioners are."""

from typing import Literal

from bot.core.changes import RulesChanged
from bot.core.request import Request
from bot.core.unit_of_work import Store, Work
from bot.game.rules import HouseRules, Setting, in_order, resolve
from bot.storage import house, settings
from bot.storage.connection import Tx
from bot.storage.house import SERVER

Scope = Literal["channel", "server"]


class House:
    """Held in memory, so that chat can be checked against the rules with no database call."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._scopes: dict[tuple[int, int], list[Setting]] = {}

    async def load(self, tx: Tx) -> None:
        stored = await house.house_rules(tx)
        self._scopes = {key: in_order(found) for key, found in stored.items()}

    def rules(
        self, guild_id: int, channel_id: int = SERVER, parent_id: int | None = None
    ) -> HouseRules:
        return resolve(self._settings(guild_id, [SERVER, parent_id, channel_id]))

    def rules_here(self, request: Request) -> HouseRules:
        return self.rules(request.guild_id, request.channel_id, request.parent_id)

    def rules_of(self, request: Request, scope: Scope) -> HouseRules:
        return self.rules_here(request) if scope == "channel" else self.rules(request.guild_id)

    def inherited(self, request: Request, scope: Scope) -> HouseRules:
        """The rules that a scope would have with no settings of its own."""
        wider = [SERVER, request.parent_id] if scope == "channel" else []
        return resolve(self._settings(request.guild_id, wider))

    def own_settings(self, request: Request, scope: Scope) -> list[Setting]:
        return self._scopes.get(_key(request, scope), [])

    async def save(self, work: Work, scope: Scope, own: list[Setting]) -> None:
        key = _key(work.request, scope)
        await house.set_house_rules(work.tx, *key, own)
        work.tx.on_commit.append(lambda: self._scopes.update({key: own}))
        work.changed(RulesChanged())

    async def commissioner_role(self, request: Request) -> int | None:
        async with self._store.transaction(request) as work:
            return await settings.commissioner_role(work.tx, work.guild_id)

    async def set_commissioner_role(self, request: Request, role_id: int | None) -> None:
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("name the commissioner role")
            await settings.set_commissioner_role(work.tx, work.guild_id, role_id)

    def _settings(self, guild_id: int, scopes: list[int | None]) -> list[Setting]:
        distinct = dict.fromkeys(scope for scope in scopes if scope is not None)
        return [s for scope in distinct for s in self._scopes.get((guild_id, scope), ())]


def _key(request: Request, scope: Scope) -> tuple[int, int]:
    return request.guild_id, request.channel_id if scope == "channel" else SERVER
