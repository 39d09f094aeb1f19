"""Rules questions, answered for the table that asks, and a server's own rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.common.errors import Refusal
from bot.common.names import name_key, tidy
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.game.rules import PRESETS, HouseRules
from bot.house.rule_changes import RuleChanges
from bot.rulings.logic.answers import Answer, explain_finding
from bot.rulings.logic.finder import MAX_QUESTION, Finder
from bot.rulings.logic.finding import Finding, HouseRuling
from bot.storage import rulings

MAX_HOUSE_RULINGS = 100
MAX_HOUSE_ANSWER = 1000


@dataclass(frozen=True)
class Ruling:
    question: str
    finding: Finding
    answers: dict[str, Answer]  # for each of the finding's ids
    rules: HouseRules
    for_live_game: bool

    @property
    def shown(self) -> list[Answer]:
        return [self.answers[id_] for id_ in self.finding.sure_of]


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
    ) -> Ruling:
        """Stores nothing. To answer a question back, ask again with that option's replies."""
        rules, house = self.rules(request, rulebook), await self.house_rulings(request)
        finding = self._finder.find(question, rules, house, replies)
        live = request is not None and self._tables.live_rules(request.channel_id) == rules
        return Ruling(question, finding, explain_finding(finding, rules, house), rules, live)

    async def suggest(self, request: Request | None, typed: str, rulebook: str | None) -> list[str]:
        return self._finder.suggest(
            typed, self.rules(request, rulebook), await self.house_rulings(request)
        )

    async def house_rulings(self, request: Request | None) -> list[HouseRuling]:
        if request is None:
            return []
        async with self._store.transaction(request) as work:
            return await rulings.of_guild(work.tx, work.guild_id)

    async def check_may_rule(self, request: Request) -> None:
        """For asking before someone types a ruling that `add` would then refuse."""
        async with self._store.transaction(request) as work:
            await work.require_commissioner("give a house ruling")

    async def add(self, request: Request, question: str, answer: str) -> HouseRuling:
        async with self._store.once_per_event(request) as work:
            existing = await _as_commissioner(work)
            if len(existing) >= MAX_HOUSE_RULINGS:
                raise Refusal(
                    f"A server can keep {MAX_HOUSE_RULINGS} house rulings. Remove one first."
                )
            ruling = _checked(HouseRuling(0, question, answer), existing)
            return await rulings.add(work.tx, work.guild_id, ruling.question, ruling.answer)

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
