"""Changing the rules of a server, a channel or a game that hasn't begun, and undoing that."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.house_rules import Scope
from bot.core.live_games import check_scorer
from bot.core.request import Request
from bot.core.service import Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.plays import added_plays
from bot.game.rules import HouseRules, Setting, in_order, resolve
from bot.house.logic.changes import RuleChange, Wish, only_touched, put_back, settings_after
from bot.house.logic.editing import check_room
from bot.storage import drafts, games, house

_KIND = "rules"


class Changed(NamedTuple):
    change: RuleChange
    scope: Scope
    undo_id: int
    joined: bool  # its Undo takes back the change before it too
    overridden: bool  # it is the server's, and this channel has a setting of its own
    with_game: bool
    unchanged_game: Table | None  # in progress here, under the rules that it began with


class Undone(NamedTuple):
    changer: str  # a name
    scope: Scope
    rules: HouseRules
    unchanged_game: Table | None


class _Undo(NamedTuple):
    """What is kept of a change, as JSON."""

    changer: int
    scope: Scope
    channel_id: int
    game_id: int | None
    needs_commissioner: bool
    touched: list[str]
    before: Sequence[Sequence[str]]  # the scope's own settings
    after: Sequence[Sequence[str]]
    game_before: dict[str, str | int]


def rules_can_change(table: Table) -> bool:
    return table.live and not table.begun and not table.part_of


class RuleChanges(Service):
    """`joining` is the undo id of the same person's last change, to share one Undo with."""

    async def change(
        self, request: Request, wish: Wish, scope: Scope | None, joining: int | None = None
    ) -> Changed:
        """With no scope, a commissioner changes the server and anyone else the channel."""
        async with self._store.once_per_event(request) as work:
            scope = scope or ("server" if await work.is_commissioner() else "channel")
            await self._check_rights(work, scope)
            change = wish(self._house.rules_of(request, scope))
            changed = await self._record(work, change, scope, None, joining)
        differing = self._house.rules_here(request).changes_from(change.after)
        overridden = scope == "server" and bool(only_touched(differing, change.touched))
        return changed._replace(overridden=overridden)

    async def change_game(
        self, request: Request, wish: Wish, game_id: int, joining: int | None = None
    ) -> Changed:
        """Changes the channel's rules, and with them those of a game that has had no play yet."""
        async with self._store.once_per_event(request) as work:
            table = await self._tables.by_id(work, game_id)
            if not rules_can_change(table):
                raise Refusal("This game's rules are set now. /house set changes the next game's.")
            await self._check_rights(work, "channel")
            change = wish(table.state.rules)
            await self._set_game_rules(work, table, change.after)
            return await self._record(work, change, "channel", game_id, joining)

    async def undo(self, request: Request, undo_id: int) -> Undone:
        async with self._store.once_per_event(request) as work:
            undo, table = await self.undo_within(work, undo_id)
        rules = self._house.rules_of(request, undo.scope)
        keeps_others = table and table.state.rules.settings() != rules.settings()
        changer = work.roster.name(undo.changer)
        return Undone(changer, undo.scope, rules, table if keeps_others else None)

    async def change_within(self, work: Work, wish: Wish, scope: Scope) -> int:
        """As part of another use case. Gives the id that undoes it."""
        await self._check_rights(work, scope)
        change = wish(self._house.rules_of(work.request, scope))
        return (await self._record(work, change, scope, None, None)).undo_id

    async def undo_within(self, work: Work, undo_id: int) -> tuple[_Undo, Table | None]:
        """Also gives the game in progress here, if it keeps its rules."""
        request = work.request
        undo = await _saved(work, undo_id)
        if undo is None:
            raise Refusal("That change is undone already, or over a day old. See /house show.")
        await self._check_rights(work, undo.scope)
        if undo.needs_commissioner:
            await work.require_commissioner("undo that change")
        now = _by_rule(self._house.own_settings(request, undo.scope))
        since = only_touched(now, undo.touched)
        if since != only_touched(_by_rule(undo.after), undo.touched):
            question = "These rules have been changed again since. Undo that as well?"
            request.check_sure(question, undo_id, sorted(since.values()), yes="Undo both")
        restored = put_back(now, _by_rule(undo.before), undo.touched)
        await self._save(work, undo.scope, in_order(restored.values()))
        await drafts.remove(work.tx, undo_id)

        table = await self._tables.in_channel(work.tx, request.channel_id)
        if table and table.game.id == undo.game_id and rules_can_change(table):
            settings = put_back(table.state.rules.settings(), undo.game_before, undo.touched)
            await self._set_game_rules(work, table, HouseRules.from_dict(settings))
            table = None
        return undo, table

    async def _record(
        self, work: Work, change: RuleChange, scope: Scope, game_id: int | None, joining: int | None
    ) -> Changed:
        request = work.request
        if change.needs_commissioner:
            await work.require_commissioner(f"set {change.setting} to {change.value}")
        before = self._house.own_settings(request, scope)
        after = settings_after(change, before, self._house.inherited(request, scope))
        await self._save(work, scope, after)
        undo = _Undo(
            changer=work.actor,
            scope=scope,
            channel_id=request.channel_id,
            game_id=game_id,
            needs_commissioner=change.needs_commissioner,
            touched=sorted(change.touched),
            before=before,
            after=after,
            game_before=change.before.settings() if game_id else {},
        )
        both = _joined(await _saved(work, joining), undo) if joining else None
        if joining and both:
            await drafts.remove(work.tx, joining)
        undo_id = await drafts.add(work.tx, work.guild_id, _KIND, None, both or undo, request.at)
        live = None if game_id else await self._tables.in_channel(work.tx, request.channel_id)
        return Changed(
            change=change,
            scope=scope,
            undo_id=undo_id,
            joined=both is not None,
            overridden=False,
            with_game=game_id is not None,
            unchanged_game=live,
        )

    async def check_may_change(self, request: Request, table: Table | None) -> None:
        """For the rules screen, which should refuse before it opens rather than after."""
        async with self._store.transaction(request) as work:
            await self._check_rights(work, "channel")
            if table:
                await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)

    async def _save(self, work: Work, scope: Scope, own: list[Setting]) -> None:
        """A table has the plays of its server and its channel too, so they share one limit."""
        request = work.request
        was = {*added_plays(resolve(self._house.own_settings(request, scope)))}
        now = {*added_plays(resolve(own))}
        tables = await house.tables(work.tx, work.guild_id) if now - was else []
        for channel_id, parent_id in tables:
            if scope == "server" or request.channel_id in (channel_id, parent_id):
                has = added_plays(self._house.rules(work.guild_id, channel_id, parent_id))
                where = "this table" if channel_id == request.channel_id else "another table"
                check_room({*has} - (was - now) | (now - was), where)
        await self._house.save(work, scope, own)

    async def _check_rights(self, work: Work, scope: Scope) -> None:
        if scope == "server":
            await work.require_commissioner("change the server's rules")
        if self._house.rules_here(work.request).locked:
            await work.require_commissioner("change the rules while they are locked")

    async def _set_game_rules(self, work: Work, table: Table, rules: HouseRules) -> None:
        await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
        if rules.fives == "off":  # so there is no longer such a play as being called out
            for _, entry, call in table.story():
                if call.play.what == "said-it":
                    table = await self._tables.append(work, table, "pardon", target=entry.id)
        await games.set_rules(work.tx, table.game.id, rules)
        table = replace(table, game=replace(table.game, rules=rules))
        await self._seating.move(work, table, "rules")


async def _saved(work: Work, undo_id: int) -> _Undo | None:
    saved = await drafts.get(work.tx, work.guild_id, _KIND, undo_id)
    undo = _Undo(*saved) if saved else None
    return undo if undo and undo.channel_id == work.request.channel_id else None


def _joined(first: _Undo | None, second: _Undo) -> _Undo | None:
    """Two changes as one, if one person made both and nothing came between them."""
    if first is None or _by_rule(first.after) != _by_rule(second.before):
        return None
    if any(getattr(first, key) != getattr(second, key) for key in ("changer", "scope", "game_id")):
        return None
    return first._replace(
        needs_commissioner=first.needs_commissioner or second.needs_commissioner,
        touched=sorted({*first.touched, *second.touched}),
        after=second.after,
    )


def _by_rule(settings: Iterable[Sequence[str]]) -> dict[str, Setting]:
    return {setting[0]: Setting(*setting) for setting in settings}
