"""Rules questions, answered for the table that asks, and a server's own rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key, tidy
from bot.core.house_rules import Scope
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.edits import PlayEdit
from bot.game.plays import PLAYS
from bot.game.rules import PLAY_PREFIX, PRESETS, HouseRules
from bot.house.logic.changes import RuleChange, Wish, play_edited, rule_set_to
from bot.house.logic.editing import check_winnable
from bot.house.rule_changes import RuleChanges
from bot.rulings.logic.answers import Answer, explain_finding
from bot.rulings.logic.customs import Custom, find_custom
from bot.rulings.logic.search import MAX_QUESTION, Finder
from bot.rulings.logic.search_result import Finding, HouseRuling
from bot.rulings.logic.toss.people import Named, named_in, with_partners_cup
from bot.storage import rulings

MAX_HOUSE_RULINGS = 100
MAX_HOUSE_ANSWER = 1000


@dataclass(frozen=True)
class Ruling:
    question: str
    finding: Finding
    answers: dict[str, Answer]  # for each of the finding's ids
    rules: HouseRules
    replies: Sequence[str] = ()
    roster: Roster | None = None  # none outside a server
    table: Table | None = None  # the game in progress there
    teller: int | None = None  # the player there whom "I" stands for
    named: Named = field(default_factory=Named)


class Adopted(NamedTuple):
    ruling: HouseRuling
    undo_ids: tuple[int, ...]  # of the changes that it made to the rules
    game_keeps_rules: bool


@cache
def _finder() -> Finder:
    """It holds nothing of any server's, and is slow to build."""
    return Finder()


class Rulings(Service):
    """With no request, as in a DM, the answers are the book's own."""

    def __init__(self, core: Core, rule_changes: RuleChanges) -> None:
        super().__init__(core)
        self._finder, self._rule_changes = _finder(), rule_changes

    def rules(self, request: Request | None, rulebook: str | None) -> HouseRules:
        rules = HouseRules()
        if request:
            rules = self._tables.live_rules(request.channel_id) or self._house.rules_here(request)
        return rules if rulebook in (None, rules.rulebook) else PRESETS[rulebook or ""]

    async def ask(
        self,
        request: Request | None,
        question: str,
        rulebook: str | None = None,
        replies: Sequence[str] = (),
        teller: int | None = None,
    ) -> Ruling:
        """Stores nothing. To answer a question back, ask again with that option's replies, and
        with the first ruling's `teller`, or 0 for none: whoever taps may be someone else."""
        rules, house = self.rules(request, rulebook), await self.house_rulings(request)
        roster, table, named, told = None, None, Named(), question
        if request:
            async with self._store.transaction(request) as work:
                roster = work.roster
                table = await self._tables.in_channel(work.tx, request.channel_id)
        if request and roster and table:
            seats, asker = table.state.players, roster.member(request.user_id)
            teller = roster.known_as(asker.id, seats) if asker and teller is None else teller
            teller = teller if teller in seats else None
            called = _by_name(roster, seats, teller)
            named = named_in(self._finder.signs, question[:MAX_QUESTION], called)
            if any({named.thrower, named.defender} <= {*team} for team in table.state.teams):
                told = with_partners_cup(question, named, called)
        finding = self._finder.find(told, rules, house, replies)
        answers, teller = explain_finding(finding, rules, house), teller if table else None
        return Ruling(question, finding, answers, rules, replies, roster, table, teller, named)

    async def suggest(self, request: Request | None, typed: str, rulebook: str | None) -> list[str]:
        return self._finder.suggest(
            typed, self.rules(request, rulebook), await self.house_rulings(request)
        )

    async def house_rulings(self, request: Request | None) -> list[HouseRuling]:
        if request is None:
            return []
        async with self._store.transaction(request) as work:
            return await rulings.of_guild(work.tx, work.guild_id)

    async def may_rule(self, request: Request) -> bool:
        async with self._store.transaction(request) as work:
            return await work.is_commissioner()

    async def check_may_rule(self, request: Request) -> None:
        """For asking before someone types a ruling that `add` would then refuse."""
        async with self._store.transaction(request) as work:
            await _as_commissioner(work)

    async def add(self, request: Request, question: str, answer: str) -> HouseRuling:
        async with self._store.once_per_event(request) as work:
            return await _add(work, question, answer)

    async def adopt(self, request: Request, custom_id: str) -> Adopted:
        """Makes a custom a house ruling, and has the scoreboard follow it."""
        custom = find_custom(custom_id)
        async with self._store.once_per_event(request) as work:
            ruling = await _add(work, custom.question, custom.usual)
            if ruled := custom.ruled.get(self._house.rules_here(request).rulebook):
                raise Refusal(f"This table's book settles that. {ruled}")
            undo_ids = [
                await self._rule_changes.change_within(work, _wish(*custom.sets), scope)
                for scope in self._scopes_to_change(request, custom)
                if custom.sets
            ]
        live = self._tables.live_rules(request.channel_id)
        return Adopted(ruling, tuple(undo_ids), bool(live and not custom.is_scored_by(live)))

    async def undo_adoption(
        self, request: Request, custom_id: str, ruling_id: int, undo_ids: Sequence[int]
    ) -> str:
        """Gives the question that is open again."""
        custom = find_custom(custom_id)
        async with self._store.once_per_event(request) as work:
            ruling = next((r for r in await _as_commissioner(work) if r.id == ruling_id), None)
            if ruling is None and not undo_ids:
                raise Refusal("That ruling has been removed already.")
            if ruling and ruling.answer != custom.usual:
                question = "That ruling has been reworded since. Remove it anyway?"
                request.check_sure(question, ruling, yes="Remove it")
            for undo_id in undo_ids:
                await self._rule_changes.undo_within(work, undo_id)
            if ruling:
                await rulings.remove(work.tx, ruling.id)
        return custom.question

    def _scopes_to_change(self, request: Request, custom: Custom) -> list[Scope]:
        """The server, as a ruling is the server's, and this channel if its own rules hide those."""
        own = {
            setting.rule
            for place in (request, request.in_room(request.room_id))
            for setting in self._house.own_settings(place, "channel")
        }
        server = self._house.rules_of(request, "server")
        stays = custom.is_scored_by(server) or server.rulebook in custom.ruled
        scopes: list[Scope] = [] if stays else ["server"]
        hidden = stays or own & {"rulebook", *(custom.sets or ())[:1]}
        if hidden and not custom.is_scored_by(self._house.rules_here(request)):
            scopes.append("channel")
        return scopes

    async def edit(
        self, request: Request, which: str, question: str | None, answer: str | None
    ) -> HouseRuling:
        async with self._store.once_per_event(request) as work:
            existing = await _as_commissioner(work)
            old = _find(existing, which)
            if not question and not answer:
                raise Refusal("Give a new question or a new answer, or there is nothing to change.")
            changed = replace(old, question=question or old.question, answer=answer or old.answer)
            ruling = _checked(changed, existing)
            await rulings.save(work.tx, ruling)
            return ruling

    async def remove(self, request: Request, which: str) -> HouseRuling:
        async with self._store.once_per_event(request) as work:
            ruling = _find(await _as_commissioner(work), which)
            await rulings.remove(work.tx, ruling.id)
            return ruling


def _by_name(roster: Roster, seats: Sequence[int], teller: int | None) -> dict[str, int]:
    """By a mention, a whole name, or a first name that no other of them has."""
    whole = {name_key(roster.name(seat)): seat for seat in seats}
    firsts = [name.partition(" ")[0] for name in whole]
    called = {
        n: seat for n, seat in zip(firsts, whole.values(), strict=True) if firsts.count(n) == 1
    }
    called |= whole | {f"<@{roster[seat].user_id}>": seat for seat in seats}
    return called | {word: teller for word in ("i", "me", "my") if teller}


def _wish(rule: str, value: str) -> Wish:
    if (what := rule.removeprefix(PLAY_PREFIX)) == rule:
        return rule_set_to(rule, value)
    edit = PlayEdit.from_text(value)
    if what not in PLAYS:
        return play_edited(what, edit)

    def change(rules: HouseRules) -> RuleChange:
        """Unlike `play_edited`, this doesn't switch on a play that the table has off."""
        edited = rules.edit_of(what)._replace(**edit.given())
        return RuleChange(rule, rules, check_winnable(rules.with_edit(what, edited)))

    return change


async def _add(work: Work, question: str, answer: str) -> HouseRuling:
    existing = await _as_commissioner(work)
    if len(existing) >= MAX_HOUSE_RULINGS:
        raise Refusal(f"A server can keep {MAX_HOUSE_RULINGS} house rulings. Remove one first.")
    ruling = _checked(HouseRuling(0, question, answer), existing)
    return await rulings.add(work.tx, work.guild_id, ruling.question, ruling.answer)


async def _as_commissioner(work: Work) -> list[HouseRuling]:
    await work.require_commissioner("change house rulings")
    return await rulings.of_guild(work.tx, work.guild_id)


def _key(question: str) -> str:
    return name_key(question).rstrip("?")


def _find(existing: list[HouseRuling], which: str) -> HouseRuling:
    found = [ruling for ruling in existing if _key(ruling.question) == _key(which)]
    found = found or [ruling for ruling in existing if _key(which) in _key(ruling.question)]
    if len(found) != 1:
        raise Refusal(f"“{which[:60]}” isn't one of this server's rulings. Pick one from the list.")
    return found[0]


def _checked(ruling: HouseRuling, existing: list[HouseRuling]) -> HouseRuling:
    question, answer = tidy(ruling.question), tidy(ruling.answer)
    if not any(map(str.isalnum, question)) or len(question) > MAX_QUESTION:
        raise Refusal(f"Put the question in words, in at most {MAX_QUESTION} characters.")
    if not 0 < len(answer) <= MAX_HOUSE_ANSWER:
        raise Refusal(f"Give an answer of at most {MAX_HOUSE_ANSWER} characters.")
    if any(other.id != ruling.id and _key(other.question) == _key(question) for other in existing):
        raise Refusal("That question has a house ruling. Change it with /commissioner ruling edit.")
    return HouseRuling(ruling.id, question, answer)
